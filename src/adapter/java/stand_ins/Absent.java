package millicore;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;

/** What lifted code has in the place of a package that is not on the class path. */
public final class Absent {
    private Absent() {}

    /** Ends the run, where an exception might be caught or taken for a fault. Callers throw its result. */
    public static RuntimeException halt(String name) {
        String why = "it uses " + name + ", which is not installed; name the jars with --classpath";
        String reply = "{\"millicore_halt\":\"" + why + "\",\"package\":\"" + name + "\"}\n";
        try (OutputStream replies = new FileOutputStream("/dev/fd/4", true)) {
            replies.write(reply.getBytes(StandardCharsets.UTF_8));
        } catch (IOException unheard) {
            System.err.println(why);
        }
        Runtime.getRuntime().halt(1);
        return new IllegalStateException(why);
    }
}
