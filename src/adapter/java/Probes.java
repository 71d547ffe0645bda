// What the probes in the fuzzer's copy of a handler call. Each tells a thing only once.

package millicoreprobes;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

public final class Probes {
    // An operand is no longer looked at after so many visits, or so many different values.
    private static final int MOST_VISITS = 128;
    private static final int MOST_VALUES = 8;
    private static final int LONGEST_TEXT = 2000;

    private static final BitSet MARKED = new BitSet();
    private static final Map<Integer, Integer> VISITS = new HashMap<>();
    private static final Map<Integer, Set<String>> TOLD = new HashMap<>();

    private Probes() {}

    public static synchronized void mark(int number) {
        if (!MARKED.get(number)) {
            MARKED.set(number);
            say("{\"millicore_mark\":" + number + "}");
        }
    }

    public static boolean test(int number, boolean condition) {
        mark(condition ? number : number + 1);
        return condition;
    }

    // A primitive must come back as one, or == would compare two boxes.
    public static boolean operand(int number, boolean value) {
        return value;
    }

    public static int operand(int number, int value) {
        return operand(number, Integer.valueOf(value));
    }

    public static long operand(int number, long value) {
        return operand(number, Long.valueOf(value));
    }

    public static float operand(int number, float value) {
        return operand(number, Float.valueOf(value));
    }

    public static double operand(int number, double value) {
        return operand(number, Double.valueOf(value));
    }

    public static synchronized <T> T operand(int number, T value) {
        Set<String> told = TOLD.computeIfAbsent(number, unused -> new HashSet<>());
        if (told.size() < MOST_VALUES && VISITS.getOrDefault(number, 0) < MOST_VISITS) {
            VISITS.merge(number, 1, Integer::sum);
            String text = textOf(value);
            String words = text.substring(0, Math.min(text.length(), LONGEST_TEXT)).replaceAll("[^A-Za-z0-9.+-]", " ");
            if (told.add(words)) {
                say("{\"millicore_operand\":" + number + ",\"words\":\"" + words + "\"}");
            }
        }
        return value;
    }

    private static String textOf(Object value) {
        if (value instanceof Map) {
            return ((Map<?, ?>) value).keySet().toString();
        }
        boolean isPlain = value instanceof Number || value instanceof CharSequence || value instanceof Collection;
        return isPlain ? value.toString() : "";
    }

    private static void say(String line) {
        try (OutputStream replies = new FileOutputStream("/dev/fd/4", true)) {
            replies.write((line + "\n").getBytes(StandardCharsets.UTF_8));
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }
}
