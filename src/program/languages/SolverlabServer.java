import java.io.*;
import java.lang.reflect.*;
import java.net.*;
import java.nio.*;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.concurrent.*;
import java.util.jar.JarFile;

/** Runs a program again and again in one JVM, with a new class loader, and so new statics, for each run. */
public final class SolverlabServer {
    /** A class that names one of these could reach past its loader, so its program gets fresh processes. */
    private static final String[] SHARED = {
        "java/io/FileDescriptor", "/dev/", "java/lang/Runtime;", "java/lang/ProcessBuilder", "java/lang/reflect/",
        "java/io/Console", "sun/misc/", "setDefault", "setProperty", "setSecurityManager", "ForkJoin", "parallel",
        "CompletableFuture", "java/util/logging/", "java/lang/IO",
    };
    private static final long MOST_BYTES = Long.parseLong(System.getenv("SOLVERLAB_MOST_BYTES"));
    private static final Map<String, byte[]> CLASSES = new ConcurrentHashMap<>();

    private static URLClassLoader files;
    private static volatile boolean isUnsound;
    private static volatile Run current;

    /** Takes the class path, the main class or nothing for a jar's own, and the program's arguments. */
    public static void main(String[] words) throws Exception {
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        PrintStream replies = System.out;
        files = new URLClassLoader(new URL[] {new File(words[0]).toURI().toURL()}, null);
        String mainClass = words[1];
        if (mainClass.isEmpty()) {
            try (JarFile jar = new JarFile(words[0])) {
                mainClass = jar.getManifest().getMainAttributes().getValue("Main-Class");
            }
        }
        requests.readLine();
        replies.println("ready");
        for (String request; !isUnsound && (request = requests.readLine()) != null; ) {
            String[] arguments = Arrays.copyOfRange(words, 2, words.length), own = request.split("\t", -1);
            System.arraycopy(own, 0, arguments, arguments.length - (own.length - 1), own.length - 1);
            long start = System.nanoTime();
            int code = new Run().toTheEnd(mainClass, arguments);
            replies.println(isUnsound ? "unsound" : (code & 255) * 256 + " 0 " + (System.nanoTime() - start) / 1000);
        }
        Runtime.getRuntime().halt(0);
    }

    /** Stands in for `System.exit`: nothing that is written after it counts. */
    public static void exit(int code) {
        current.exit(code);
        throw new Exited();
    }

    private static final class Exited extends Error {}

    private static final class Run extends ThreadGroup {
        private volatile int code;
        private volatile boolean isOver;

        Run() {
            super("main");
        }

        synchronized void exit(int code) {
            if (!isOver) this.code = code;
            isOver = true;
        }

        @Override
        public void uncaughtException(Thread thread, Throwable error) {
            if (!isOver) super.uncaughtException(thread, error);
        }

        int toTheEnd(String mainClass, String[] arguments) throws Exception {
            current = this;
            try (InputStream in = new FileInputStream(System.getenv("SOLVERLAB_STDIN"));
                    OutputStream out = new FileOutputStream(System.getenv("SOLVERLAB_STDOUT"), true);
                    OutputStream err = new FileOutputStream(System.getenv("SOLVERLAB_STDERR"), true)) {
                System.setIn(new BufferedInputStream(in));
                System.setOut(printer(out));
                System.setErr(printer(err));
                Thread main = new Thread(this, () -> callMain(mainClass, arguments), "main");
                main.start();
                main.join();
                for (Thread[] left = new Thread[1]; enumerate(left) > 0 && !isUnsound; ) {
                    boolean wouldBeKilled = isOver || left[0].isDaemon();
                    left[0].join(wouldBeKilled ? 50 : 10);
                    isUnsound |= wouldBeKilled && left[0].isAlive();
                }
                exit(code);
            }
            return code;
        }

        private void callMain(String mainClass, String[] arguments) {
            try {
                Method main = Class.forName(mainClass, false, new Loader()).getMethod("main", String[].class);
                main.setAccessible(true);
                main.invoke(null, (Object) arguments);
            } catch (InvocationTargetException | ExceptionInInitializerError thrown) {
                uncaughtException(Thread.currentThread(), thrown.getCause());
                if (!isOver) code = 1;
            } catch (ReflectiveOperationException | RuntimeException | LinkageError unusual) {
                isUnsound = true;
            }
        }

        /** Built as the JVM builds its own, so that what a program fails to flush is lost here too. */
        private PrintStream printer(OutputStream file) {
            OutputStream gate = new FilterOutputStream(file) {
                private long written;

                @Override
                public void write(byte[] bytes, int start, int length) throws IOException {
                    written += length;
                    if (!isOver && written <= MOST_BYTES) out.write(bytes, start, length);
                }
            };
            return new PrintStream(new BufferedOutputStream(gate, 128), true);
        }
    }

    private static final class Loader extends ClassLoader {
        Loader() {
            super(ClassLoader.getSystemClassLoader().getParent());
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (name.equals(SolverlabServer.class.getName())) return SolverlabServer.class;
            byte[] bytes = CLASSES.computeIfAbsent(name, SolverlabServer::read);
            if (bytes == null) throw new ClassNotFoundException(name);
            return defineClass(name, bytes, 0, bytes.length);
        }
    }

    private static byte[] read(String name) {
        try (InputStream file = files.getResourceAsStream(name.replace('.', '/') + ".class")) {
            if (file == null) return null;
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            for (int next; (next = file.read()) >= 0; ) bytes.write(next);
            String text = bytes.toString("ISO-8859-1");
            if (!name.startsWith("kotlin.")) isUnsound |= Arrays.stream(SHARED).anyMatch(text::contains);
            return withOurExit(bytes.toByteArray());
        } catch (IOException | RuntimeException error) {
            isUnsound = true;
            return null;
        }
    }

    /** Points the class's references to `System.exit` at ours. The layout is that of section 4.4 of the JVM's specification. */
    private static byte[] withOurExit(byte[] bytes) throws IOException {
        final int text = 1, type = 7, method = 10;
        final int[] lengths = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
        ByteBuffer file = ByteBuffer.wrap(bytes);
        int count = file.getChar(8), end = 10;
        int[] places = new int[count];
        String[] texts = new String[count];
        for (int entry = 1; entry < count; entry += lengths[bytes[places[entry]]] == 8 ? 2 : 1) {
            places[entry] = end;
            int length = bytes[end] == text ? 2 + file.getChar(end + 1) : lengths[bytes[end]];
            if (bytes[end] == text) texts[entry] = new String(bytes, end + 3, length - 2, StandardCharsets.ISO_8859_1);
            end += 1 + length;
        }
        for (int at : places) {
            if (at == 0 || bytes[at] != method) continue;
            String owner = texts[file.getChar(places[file.getChar(at + 1)] + 1)];
            String member = texts[file.getChar(places[file.getChar(at + 3)] + 1)];
            if (owner.equals("java/lang/System") && member.equals("exit")) file.putChar(at + 1, (char) (count + 1));
        }
        file.putChar(8, (char) (count + 2));

        ByteArrayOutputStream patched = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(patched);
        out.write(bytes, 0, end);
        out.write(text);
        out.writeUTF(SolverlabServer.class.getName());
        out.write(type);
        out.writeShort(count);
        out.write(bytes, end, bytes.length - end);
        return patched.toByteArray();
    }
}
