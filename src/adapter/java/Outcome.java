package millicore;

/** Gives the value of an --expr, or null if it has none. The compiler knows which, and picks the overload. */
public final class Outcome {
    private Outcome() {}

    public interface Valued {
        Object get() throws Throwable;
    }

    public interface Valueless {
        void run() throws Throwable;
    }

    public static Object of(Valued expression) throws Throwable {
        return expression.get();
    }

    public static Object of(Valueless expression) throws Throwable {
        expression.run();
        return null;
    }
}
