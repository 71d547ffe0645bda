import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A worker for the exec: adapter. Run it with: millicore test 'exec:java Worker.java'. */
public final class Worker {
    private static final Pattern CPU = Pattern.compile("([0-9]{1,12}(?:\\.[0-9]{1,9})?)(m?)");

    private Worker() {}

    /** The handler under test. */
    static long millicores(String text) {
        Matcher match = CPU.matcher(text);
        if (!match.matches()) {
            throw new IllegalArgumentException("not a CPU value");
        }
        BigDecimal number = new BigDecimal(match.group(1));
        int places = match.group(2).isEmpty() ? 3 : 0;
        return number.movePointRight(places).setScale(0, RoundingMode.CEILING).longValueExact();
    }

    public static void main(String[] arguments) throws IOException {
        PrintStream replies = System.out;
        // Whatever the handler prints must stay out of the protocol.
        System.setOut(System.err);
        var requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        replies.println("{\"millicore\":1}");
        replies.flush();
        for (String request; (request = requests.readLine()) != null; ) {
            replies.println(reply(value(request)));
            replies.flush();
        }
    }

    private static String reply(String input) {
        try {
            return "{\"type\":\"integer\",\"value\":\"" + millicores(input) + "\"}";
        } catch (RuntimeException error) {
            var classes = new StringJoiner("\",\"", "[\"", "\"]");
            for (Class<?> type = error.getClass(); type != Object.class; type = type.getSuperclass()) {
                classes.add(type.getSimpleName());
            }
            String message = String.valueOf(error.getMessage()).replaceAll("[^ !#-\\[\\]-~]", "?");
            return "{\"error\":\"" + message + "\",\"classes\":" + classes + "}";
        }
    }

    /** The request's "value". With a JSON library at hand, use that instead. */
    private static String value(String request) {
        var text = new StringBuilder();
        for (int at = request.indexOf("\"value\":\"") + 9; request.charAt(at) != '"'; at++) {
            if (request.charAt(at) != '\\') {
                text.append(request.charAt(at));
            } else if (request.charAt(++at) == 'u') {
                text.append((char) Integer.parseInt(request, at + 1, at + 5, 16));
                at += 4;
            } else {
                text.append("\"\\/\b\f\n\r\t".charAt("\"\\/bfnrt".indexOf(request.charAt(at))));
            }
        }
        return text.toString();
    }
}
