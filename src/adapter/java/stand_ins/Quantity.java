package io.fabric8.kubernetes.api.model;

import java.io.Serializable;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** Stands in for fabric8's class: two texts, which are checked only when a number is asked for. */
public class Quantity implements Serializable, Comparable<Quantity> {
    private static final long serialVersionUID = 1;
    /** Each is a thousand times the one before, or 1,024 times. */
    private static final List<String> DECIMAL = Arrays.asList("n", "u", "m", "", "k", "M", "G", "T", "P", "E");
    private static final List<String> BINARY = Arrays.asList("", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei");
    private static final String STARTS_OF_SUFFIXES = "numkKMGTPEei";
    /** fabric8 keeps 16 digits of a factor, so its Ei is not exact. */
    private static final MathContext PRECISION = MathContext.DECIMAL64;

    private String amount;
    private String format;

    public Quantity() {
        this(null, "");
    }

    public Quantity(String text) {
        if (text == null || text.isEmpty()) {
            throw new IllegalArgumentException("a quantity cannot be empty");
        }
        int end = 0;
        while (end < text.length() && STARTS_OF_SUFFIXES.indexOf(text.charAt(end)) < 0) {
            end++;
        }
        amount = text.substring(0, end);
        format = text.substring(end);
        if (hasDigit(format) && Character.isAlphabetic(text.charAt(text.length() - 1))) {
            throw new IllegalArgumentException("a quantity cannot have both an exponent and a suffix");
        }
    }

    public Quantity(String amount, String format) {
        this.amount = amount;
        this.format = Objects.toString(format, "");
    }

    public static Quantity parse(String text) {
        return new Quantity(text);
    }

    public static Quantity fromNumericalAmount(BigDecimal number, String format) {
        boolean isPlain = format == null || format.isEmpty();
        BigDecimal scaled = isPlain ? number : number.divide(factor(format), PRECISION);
        return new Quantity(scaled.stripTrailingZeros().toPlainString(), format);
    }

    public static BigDecimal getAmountInBytes(Quantity quantity) {
        Quantity parsed = parse(quantity.amount == null ? "" : quantity.toString());
        String digits = parsed.amount.startsWith(".") ? "0" + parsed.amount : parsed.amount;
        return new BigDecimal(digits).multiply(factor(parsed.format));
    }

    public BigDecimal getNumericalAmount() {
        return getAmountInBytes(this);
    }

    public String getAmount() {
        return amount;
    }

    public void setAmount(String amount) {
        this.amount = amount;
    }

    public String getFormat() {
        return format;
    }

    public void setFormat(String format) {
        this.format = format;
    }

    public Quantity add(Quantity other) {
        return resultWith(other, getNumericalAmount().add(other.getNumericalAmount()));
    }

    public Quantity subtract(Quantity other) {
        return resultWith(other, getNumericalAmount().subtract(other.getNumericalAmount()));
    }

    public Quantity multiply(int times) {
        return resultWith(this, getNumericalAmount().multiply(new BigDecimal(times)));
    }

    @Override
    public int compareTo(Quantity other) {
        return getNumericalAmount().compareTo(other.getNumericalAmount());
    }

    @Override
    public boolean equals(Object other) {
        return other == this || (other instanceof Quantity && compareTo((Quantity) other) == 0);
    }

    @Override
    public int hashCode() {
        return getNumericalAmount().toBigInteger().hashCode();
    }

    @Override
    public String toString() {
        return Objects.toString(amount, "") + Objects.toString(format, "");
    }

    private Quantity resultWith(Quantity other, BigDecimal result) {
        return fromNumericalAmount(result, result.signum() == 0 ? other.format : format);
    }

    private static BigDecimal factor(String suffix) {
        if (DECIMAL.contains(suffix)) {
            return BigDecimal.TEN.pow(3 * (DECIMAL.indexOf(suffix) - DECIMAL.indexOf("")), PRECISION);
        } else if (BINARY.contains(suffix)) {
            return new BigDecimal(1L << (10 * BINARY.indexOf(suffix)), PRECISION);
        } else if (suffix.length() > 1 && hasDigit(suffix)) {
            return BigDecimal.TEN.pow(Integer.parseInt(suffix.substring(1)), PRECISION);
        }
        throw new IllegalArgumentException("the quantity's suffix is unknown");
    }

    private static boolean hasDigit(String text) {
        for (char letter : text.toCharArray()) {
            if (Character.isDigit(letter)) {
                return true;
            }
        }
        return false;
    }
}
