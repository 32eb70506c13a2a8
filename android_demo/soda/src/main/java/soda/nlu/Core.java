package soda.nlu;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** The C core, through jni.c. Requests are JSON in UTF-8. A method gives null if memory ran out. */
final class Core {
  // From soda.h.
  static final int OK = 0;
  static final int TEXT_TOO_LONG = 6;
  static final int MAX_TEXT_BYTES = 16384;

  static {
    System.loadLibrary("soda_jni");
  }

  /** Runs a graph for the core, which calls this by name. The buffers are the core's, and valid only in the call. */
  interface Backend {
    void run(int tokens, ByteBuffer projection, ByteBuffer characters, ByteBuffer tagScores, ByteBuffer intentScores);
  }

  private Core() {}

  /** Memory outside the collector's care, which must be given to {@link #free}. */
  static native @Nullable ByteBuffer allocate(int size);

  static native void free(ByteBuffer memory);

  static native int modelSize();

  static native int open(ByteBuffer model, ByteBuffer file);

  static native byte @Nullable [] describe(ByteBuffer model);

  /** Without {@code memory}, {@code answer[0]} becomes the size that it needs. With it, the index's offset in it. */
  static native byte @Nullable [] index(ByteBuffer model, byte[] lists, @Nullable ByteBuffer memory, int[] answer);

  static native byte @Nullable [] parse(
      ByteBuffer model, @Nullable ByteBuffer index, int indexOffset, byte[] request, @Nullable Backend backend);

  static native String instructionSet();

  private static native String statusMessage(int status);

  private static native String errorName(int status);

  static <T> T orOutOfMemory(@Nullable T result) {
    if (result == null) throw new OutOfMemoryError("SoDA's core is out of native memory.");
    return result;
  }

  /** The text of a reply, whose first byte is its status. If that is a failure, this throws it. */
  static String textOf(byte @Nullable [] replyOrNull) {
    byte[] reply = orOutOfMemory(replyOrNull);
    int status = reply[0];
    String text = new String(reply, 1, reply.length - 1, StandardCharsets.UTF_8);
    if (status == OK) return text;
    throw text.isEmpty() ? failure(status, "") : exception(status, text);
  }

  /** The exception for a status. {@code prefix} goes before the core's message. */
  static SodaException failure(int status, String prefix) {
    return exception(status, prefix + statusMessage(status));
  }

  private static SodaException exception(int status, String message) {
    switch (errorName(status)) {
      case "ModelError":
        return new ModelException(message, null);
      case "DamagedModelError":
        return new DamagedModelException(message, null);
      case "NewerModelError":
        return new NewerModelException(message);
      case "TextError":
        return new TextException(message);
      case "SettingError":
        return new SettingException(message);
      default:
        return new SodaException(message, null);
    }
  }
}
