import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import soda.nlu.Parse;
import soda.nlu.Soda;

/** Overhead MODEL SENTENCES: prints the nanoseconds of parses from Java, then from C. They take turns in one process. */
public final class Overhead {
  private static final int TURN = 25;
  private static final int WARM_UP = 10_000; // calls that are left out, while the JVM compiles
  private static final int CALLS = 10_000;

  // Fields, or the collector could free the model that C reads, and the compiler could leave the results out.
  private static ByteBuffer file;
  private static volatile Parse last;

  private static native boolean open(ByteBuffer file);

  private static native long timeInC(ByteBuffer utf8);

  public static void main(String[] arguments) throws IOException {
    System.loadLibrary("timer");
    file = direct(Files.readAllBytes(Path.of(arguments[0])));
    if (!open(file)) throw new IOException("C cannot open " + arguments[0]);
    List<String> texts = Files.readAllLines(Path.of(arguments[1]));
    List<ByteBuffer> utf8 = texts.stream().map(text -> direct(text.getBytes(StandardCharsets.UTF_8))).toList();
    long[] java = new long[WARM_UP + CALLS];
    long[] c = new long[WARM_UP + CALLS];
    try (Soda soda = Soda.fromFile(new File(arguments[0]))) {
      for (int first = 0; first < java.length; first += TURN) {
        for (int call = first; call < first + TURN; call++) {
          String text = texts.get(call % texts.size());
          long started = System.nanoTime();
          last = soda.parse(text);
          java[call] = System.nanoTime() - started;
        }
        for (int call = first; call < first + TURN; call++) {
          c[call] = timeInC(utf8.get(call % texts.size()));
          if (c[call] < 0) throw new IOException("C cannot parse: " + texts.get(call % texts.size()));
        }
      }
    }
    for (long[] times : List.of(java, c)) System.out.println(Arrays.toString(Arrays.copyOfRange(times, WARM_UP, times.length)));
  }

  /** Aligned as the library aligns its own copy of a model. */
  private static ByteBuffer direct(byte[] bytes) {
    return ByteBuffer.allocateDirect(bytes.length + 128).alignedSlice(64).put(bytes).flip().slice();
  }
}
