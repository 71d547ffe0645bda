// Reads Kubernetes quantities, exactly and in bounded time.
// It is free to copy, with no notice needed.

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

public final class Quantities {
    // Every repetition is bounded, so no input can ask for a huge number.
    private static final Pattern QUANTITY = Pattern.compile(
            "([+-]?(?:\\d{1,30}(?:\\.\\d{0,30})?|\\.\\d{1,30})(?:[eE][+-]?\\d{1,2}$)?)([KMGTPE]i|[numkMGTPE]?)");
    private static final Map<String, Integer> EXPONENTS =
            Map.of("n", -9, "u", -6, "m", -3, "k", 3, "M", 6, "G", 9, "T", 12, "P", 15, "E", 18);
    private static final Map<String, Integer> SHIFTS =
            Map.of("Ki", 10, "Mi", 20, "Gi", 30, "Ti", 40, "Pi", 50, "Ei", 60);

    private Quantities() {}

    /** Rounded up, as the API server does. */
    public static long cpuMillicores(String text) {
        return scaled(text, 3);
    }

    /** Rounded up to a whole byte. */
    public static long memoryBytes(String text) {
        return scaled(text, 0);
    }

    /** The quantity times a power of ten. One that is too large is an ArithmeticException. */
    private static long scaled(String text, int exponent) {
        Matcher match = QUANTITY.matcher(text);
        if (!match.matches()) {
            throw new IllegalArgumentException("not a quantity");
        }
        return new BigDecimal(match.group(1))
                .scaleByPowerOfTen(exponent + EXPONENTS.getOrDefault(match.group(2), 0))
                .multiply(BigDecimal.valueOf(1L << SHIFTS.getOrDefault(match.group(2), 0)))
                .setScale(0, RoundingMode.CEILING)
                .longValueExact();
    }
}
