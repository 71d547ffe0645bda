import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

final class Size {
  private static final Pattern SHAPE =
      Pattern.compile("(\\d{1,19})(?:\\.(\\d{1,9}))?(?:e(\\d{1,2})|([a-zA-Z]{0,2}))");
  private static final Map<String, Long> UNITS =
      Map.of(
          "", 1L, "m", 1L, "k", 1_000L, "M", 1_000_000L, "G", 1_000_000_000L,
          "T", 1_000_000_000_000L, "Ki", 1L << 10, "Mi", 1L << 20, "Gi", 1L << 30, "Ti", 1L << 40);

  static long memoryBytes(String text) {
    Matcher match = SHAPE.matcher(text);
    if (!match.matches()) {
      throw new IllegalArgumentException("not a size");
    }
    String whole = match.group(1);
    String fraction = Objects.requireNonNullElse(match.group(2), "");
    int exponent = Integer.parseInt(Objects.requireNonNullElse(match.group(3), "0"));
    String suffix = Objects.requireNonNullElse(match.group(4), "");
    if (!UNITS.containsKey(suffix)) {
      throw new IllegalArgumentException("unknown suffix");
    }
    int places = fraction.length() + (suffix.equals("m") ? 3 : 0);
    BigDecimal digits = new BigDecimal(whole + fraction);
    BigDecimal top = digits.multiply(BigDecimal.valueOf(UNITS.get(suffix)));
    BigDecimal total = top.scaleByPowerOfTen(exponent - places).setScale(0, RoundingMode.CEILING);
    if (total.compareTo(BigDecimal.valueOf(Long.MAX_VALUE)) > 0) {
      throw new IllegalArgumentException("too large");
    }
    return total.longValue();
  }
}
