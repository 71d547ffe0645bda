// Serves one method on the JVM: requests on descriptor 3, replies on 4.
// Usage: MillicoreDriver CLASSES METHOD INPUTS whole|short
//
// CLASSES are the names that its class may have, between commas.

import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.StringJoiner;

final class MillicoreDriver {
    private static final int STATUS_MISSING = 3;
    private static final int LONGEST_ANSWER = 4096;
    private static final int MOST_BITS = 13600;
    private static final int MOST_FIELDS = 8;
    private static final String TOO_LONG = "{\"too_long\":true}";

    private static final String UNCONSTRUCTED = "its class has no constructor without arguments, so every field is"
            + " null or zero; if it reads one, make the instance in --expr";

    private static Method method;
    private static Object receiver;
    /** Whether the receiver was made without a constructor, so that its fields are all null. */
    private static boolean isUnconstructed;
    private static boolean isSentWhole;

    private MillicoreDriver() {}

    public static void main(String[] settings) throws IOException {
        isSentWhole = settings[3].equals("whole");
        try {
            load(settings[0].split(","), settings[1], Integer.parseInt(settings[2]));
        } catch (NoClassDefFoundError | ClassNotFoundException error) {
            giveUp(lacking(error), 1);
        } catch (ReflectiveOperationException | LinkageError error) {
            giveUp(String.valueOf(error.getCause() == null ? error : error.getCause()), 1);
        }
        try (BufferedReader requests = new BufferedReader(
                        new InputStreamReader(new FileInputStream("/dev/fd/3"), StandardCharsets.UTF_8));
                OutputStream replies = new FileOutputStream("/dev/fd/4", true)) {
            String reply = "{\"millicore\":1,\"millicore_repeats\":true,\"pairs\":true,\"millicore_doubts\":["
                    + (isUnconstructed ? quoted(UNCONSTRUCTED) : "") + "]}";
            while (true) {
                replies.write((reply + "\n").getBytes(StandardCharsets.UTF_8));
                String line = requests.readLine();
                if (line == null) {
                    Runtime.getRuntime().halt(0);
                }
                reply = answer(line);
            }
        }
    }

    /** The class is initialised here, so that no call is charged for it. */
    private static void load(String[] classNames, String name, int count) throws ReflectiveOperationException {
        List<String> found = new ArrayList<>();
        for (String className : classNames) {
            Class<?> owner;
            try {
                owner = Class.forName(className);
            } catch (ClassNotFoundException absent) {
                continue;
            }
            for (Class<?> type = owner; type != null && method == null; type = type.getSuperclass()) {
                for (Method candidate : type.getDeclaredMethods()) {
                    if (candidate.getName().equals(name) && !candidate.isBridge()) {
                        found.add(candidate.toString());
                        if (candidate.getParameterCount() == count && isBetter(candidate)) {
                            method = candidate;
                        }
                    }
                }
            }
            if (method != null) {
                method.setAccessible(true);
                receiver = Modifier.isStatic(method.getModifiers()) ? null : instanceOf(owner);
                return;
            }
        }
        if (found.isEmpty()) {
            giveUp("there is no method " + name + " in a class " + classNames[0], STATUS_MISSING);
        }
        giveUp("it is " + found.get(0) + ", and must take the input and one --arg for each other parameter", 1);
    }

    /** Of overloads, one that takes a text comes first. The JVM lists them in no fixed order. */
    private static boolean isBetter(Method candidate) {
        return method == null || rank(candidate).compareTo(rank(method)) < 0;
    }

    private static String rank(Method overload) {
        String first = overload.getParameterTypes()[0].getSimpleName();
        int place = Arrays.asList("String", "CharSequence", "long", "double").indexOf(first);
        return (place < 0 ? "9" : String.valueOf(place)) + overload;
    }

    private static Object instanceOf(Class<?> owner) throws ReflectiveOperationException {
        // Kotlin's objects and companions, and Scala's objects, have their one instance in a field.
        for (Class<?> holder : Arrays.asList(owner, owner.getEnclosingClass())) {
            for (Field field : holder == null ? new Field[0] : holder.getDeclaredFields()) {
                boolean isNamedSo = Arrays.asList("INSTANCE", "MODULE$", "Companion").contains(field.getName());
                if (isNamedSo && field.getType() == owner && Modifier.isStatic(field.getModifiers())) {
                    field.setAccessible(true);
                    return field.get(null);
                }
            }
        }
        if (owner.isEnum() || Modifier.isAbstract(owner.getModifiers())) {
            giveUp(owner.getSimpleName() + " has no one instance to call it on; name one with --expr", 1);
        }
        try {
            Constructor<?> constructor = owner.getDeclaredConstructor();
            constructor.setAccessible(true);
            return constructor.newInstance();
        } catch (NoSuchMethodException absent) {
            isUnconstructed = true;
            Field field = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
            field.setAccessible(true);
            return field.getType().getMethod("allocateInstance", Class.class).invoke(field.get(null), owner);
        }
    }

    private static String answer(String line) {
        // The texts of a request are: type, its value, value, its value, and the same after "other".
        List<String> texts = textsIn(line);
        List<String> given = new ArrayList<>(Arrays.asList(texts.get(1), texts.get(3)));
        if (texts.size() > 8) {
            given.addAll(Arrays.asList(texts.get(6), texts.get(8)));
        }
        try {
            Class<?>[] types = method.getParameterTypes();
            Object[] arguments = new Object[types.length];
            for (int index = 0; index < types.length; index++) {
                arguments[index] = decode(given.get(2 * index), given.get(2 * index + 1), types[index]);
            }
            if (texts.size() == 5 || texts.size() == 10) {
                return encode(cpuNanoseconds(arguments, Long.parseLong(line.replaceAll("(?s).*:|}", ""))));
            }
            return encode(method.invoke(receiver, arguments));
        } catch (InvocationTargetException thrown) {
            return encodeError(thrown.getCause());
        } catch (ReflectiveOperationException | RuntimeException | Error error) {
            return encodeError(error);
        }
    }

    private static long cpuNanoseconds(Object[] arguments, long count) throws IllegalAccessException {
        long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        for (long call = 0; call < count; call++) {
            try {
                method.invoke(receiver, arguments);
            } catch (InvocationTargetException refusal) {
                // A refusal has a cost too.
            }
        }
        return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start;
    }

    /** An input that does not fit its parameter's type is refused, as decoding a manifest would. */
    private static Object decode(String tag, String text, Class<?> type) throws ReflectiveOperationException {
        if (tag.equals("null") && !type.isPrimitive()) {
            return null;
        }
        switch (type.getSimpleName()) {
            case "String": case "CharSequence": return text;
            case "int": case "Integer": return Integer.valueOf(text);
            case "long": case "Long": return Long.valueOf(text);
            case "float": case "Float": return Float.valueOf(text);
            case "double": case "Double": return Double.valueOf(text);
            case "boolean": case "Boolean": return Boolean.valueOf(text);
            case "Object": case "Number":
                return decode(tag, text, tag.equals("integer") ? long.class
                        : tag.equals("float") ? double.class : tag.equals("boolean") ? boolean.class : String.class);
            default:
                break;
        }
        try {
            return type.getConstructor(String.class).newInstance(text);
        } catch (NoSuchMethodException absent) {
            throw new Unfit("a " + type.getSimpleName() + " cannot be made from a text; make one with --expr");
        }
    }

    private static String encode(Object result) throws IllegalAccessException {
        if (result instanceof Optional) {
            return ((Optional<?>) result).isPresent() ? encode(((Optional<?>) result).get()) : refusal("empty");
        } else if (result instanceof OptionalInt) {
            return ((OptionalInt) result).isPresent() ? encode(((OptionalInt) result).getAsInt()) : refusal("empty");
        } else if (result instanceof OptionalLong) {
            return ((OptionalLong) result).isPresent() ? encode(((OptionalLong) result).getAsLong()) : refusal("empty");
        } else if (result instanceof OptionalDouble) {
            OptionalDouble number = (OptionalDouble) result;
            return number.isPresent() ? encode(number.getAsDouble()) : refusal("empty");
        }
        String plain = encodePlain(result);
        if (plain != null) {
            return plain;
        }
        String type = result.getClass().getName();
        // Scala's own ways to refuse, and its big numbers.
        if (type.equals("scala.None$") || type.equals("scala.util.Left") || type.equals("scala.util.Failure")) {
            return refusal(result.toString());
        }
        StringJoiner fields = new StringJoiner(",");
        int count = 0;
        for (Field field : result.getClass().getDeclaredFields()) {
            if (Modifier.isStatic(field.getModifiers()) || !field.trySetAccessible() || count == MOST_FIELDS) {
                continue;
            }
            if (type.matches("scala\\.(Some|util\\.(Right|Success)|math\\.BigDecimal)")) {
                return encode(field.get(result));
            }
            String member = encodePlain(field.get(result));
            if (member != null) {
                fields.add("{\"name\":" + quoted(field.getName()) + "," + member.substring(1));
                count++;
            }
        }
        if (type.equals("scala.math.BigInt")) {
            return tagged("integer", result.toString());
        } else if (isSentWhole) {
            return tagged("string", result.toString());
        }
        String name = quoted(result.getClass().getSimpleName());
        return "{\"type\":\"other\",\"value\":" + name + ",\"millicore_fields\":[" + fields + "]}";
    }

    /** Null for an object of any other type. */
    private static String encodePlain(Object result) {
        if (result == null) {
            return tagged("null", "null");
        } else if (result instanceof Double || result instanceof Float) {
            return tagged("float", result.toString());
        } else if (result instanceof BigDecimal) {
            BigDecimal number = (BigDecimal) result;
            return number.unscaledValue().bitLength() > MOST_BITS ? TOO_LONG : tagged("decimal", number.toString());
        } else if (result instanceof BigInteger) {
            return ((BigInteger) result).bitLength() > MOST_BITS ? TOO_LONG : tagged("integer", result.toString());
        } else if (result instanceof Long || result instanceof Integer || result instanceof Short) {
            return tagged("integer", result.toString());
        } else if (result instanceof Boolean) {
            return tagged("boolean", result.toString());
        } else if (result instanceof CharSequence || (result instanceof Map && isSentWhole)) {
            return tagged("string", result.toString());
        } else if (result.getClass().getName().equals("io.fabric8.kubernetes.api.model.Quantity")) {
            return tagged("string", result.toString());
        } else if (result instanceof Collection || result instanceof Object[]) {
            StringJoiner items = new StringJoiner(",", "[", "]");
            for (Object item : result instanceof Collection ? ((Collection<?>) result).toArray() : (Object[]) result) {
                items.add(quoted(String.valueOf(item)));
            }
            return tagged("list", items.toString());
        }
        return null;
    }

    private static String encodeError(Throwable error) {
        String message = error.getMessage() == null ? "" : error.getMessage();
        if (error instanceof NoClassDefFoundError) {
            return "{\"millicore_halt\":" + quoted(lacking(error)) + "}";
        } else if (error instanceof Unfit) {
            return "{\"millicore_halt\":" + quoted(message) + "}";
        } else if (error instanceof NullPointerException && isUnconstructed && message.contains("\"this.")) {
            String advice = "it reads a field that only a constructor sets; use --extract, or make the instance in --expr";
            return "{\"millicore_halt\":" + quoted(advice) + "}";
        }
        StringJoiner classes = new StringJoiner(",");
        StringJoiner inFull = new StringJoiner(",");
        for (Class<?> type = error.getClass(); type != Object.class; type = type.getSuperclass()) {
            classes.add(quoted(type.getSimpleName()));
            inFull.add(quoted(type.getName()));
        }
        // The others of its class come from `longValueExact` and its like, which are meant to refuse.
        if (error instanceof ArithmeticException && message.contains("by zero")) {
            inFull.add("\"panic\"");
        }
        String words = quoted(message.substring(0, Math.min(200, message.length())));
        return "{\"error\":" + words + ",\"classes\":[" + classes + "," + inFull + "]}";
    }

    private static String lacking(Throwable error) {
        String name = String.valueOf(error.getMessage()).replace('/', '.');
        return "it uses " + name + ", which is not on the class path; add its jar or folder to --classpath";
    }

    private static String refusal(String words) {
        return "{\"error\":" + quoted(words.substring(0, Math.min(200, words.length()))) + "}";
    }

    private static String tagged(String tag, String text) {
        boolean isTooLong = text.length() > LONGEST_ANSWER && !isSentWhole;
        return isTooLong ? TOO_LONG : "{\"type\":\"" + tag + "\",\"value\":" + quoted(text) + "}";
    }

    /** Half of a surrogate pair becomes a question mark when the reply is encoded. */
    private static String quoted(String text) {
        StringBuilder json = new StringBuilder("\"");
        for (char letter : text.toCharArray()) {
            if (letter < ' ' || letter == '"' || letter == '\\') {
                json.append("\\u00").append(Character.forDigit(letter >> 4, 16)).append(Character.forDigit(letter & 15, 16));
            } else {
                json.append(letter);
            }
        }
        return json.append('"').toString();
    }

    /** The strings of a line of JSON, keys and values alike. */
    private static List<String> textsIn(String line) {
        List<String> texts = new ArrayList<>();
        for (int at = line.indexOf('"'); at >= 0; at = line.indexOf('"', at + 1)) {
            StringBuilder text = new StringBuilder();
            for (char letter = line.charAt(++at); letter != '"'; letter = line.charAt(++at)) {
                if (letter != '\\') {
                    text.append(letter);
                } else if (line.charAt(++at) == 'u') {
                    text.append((char) Integer.parseInt(line.substring(at + 1, at + 5), 16));
                    at += 4;
                } else {
                    text.append("\b\f\n\r\t\"\\/".charAt("bfnrt\"\\/".indexOf(line.charAt(at))));
                }
            }
            texts.add(text.toString());
        }
        return texts;
    }

    private static void giveUp(String message, int status) {
        System.err.println(message);
        Runtime.getRuntime().halt(status);
    }

    /** A parameter that no input can be given to. */
    private static final class Unfit extends RuntimeException {
        private static final long serialVersionUID = 1;

        Unfit(String message) {
            super(message);
        }
    }
}
