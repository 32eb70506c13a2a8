package soda.nlu;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The C core, as jni.c and messages.h describe it. A method gives null if memory ran out. */
final class Core {
  // From soda.h.
  static final int OK = 0;
  static final int NOT_A_MODEL = 1;
  static final int DAMAGED_MODEL = 2;
  static final int NEWER_MODEL = 3;
  static final int INVALID_TEXT = 5;
  static final int TEXT_TOO_LONG = 6;
  static final int TOO_MANY_TOKENS = 7;
  static final int INVALID_ARGUMENT = 9;
  static final int MAX_TEXT_BYTES = 16384;

  static {
    System.loadLibrary("soda_jni");
  }

  private Core() {}

  /** Memory outside the collector's care, which must be given to {@link #free}. */
  static native @Nullable ByteBuffer allocate(int size);

  static native void free(ByteBuffer memory);

  static native int modelSize();

  static native int open(ByteBuffer model, ByteBuffer file);

  static native byte @Nullable [] describe(ByteBuffer model);

  static native byte @Nullable [] encode(ByteBuffer model, byte[] request, int size);

  static native byte @Nullable [] index(ByteBuffer model, byte[] request, int size, @Nullable ByteBuffer memory);

  static native byte @Nullable [] parse(
      ByteBuffer model, byte[] request, int size, @Nullable ByteBuffer values, int valuesOffset);

  static native String statusMessage(int status);

  static native String instructionSet();

  static <T> T orOutOfMemory(@Nullable T result) {
    if (result == null) throw new OutOfMemoryError("SoDA's core is out of native memory.");
    return result;
  }

  /** The exception for a status. {@code prefix} goes before the core's message. */
  static SodaException failure(int status, String prefix) {
    String message = prefix + statusMessage(status);
    switch (status) {
      case NOT_A_MODEL:
        return new ModelException(message, null);
      case DAMAGED_MODEL:
        return new DamagedModelException(message, null);
      case NEWER_MODEL:
        return new NewerModelException(message);
      case INVALID_TEXT:
      case TEXT_TOO_LONG:
      case TOO_MANY_TOKENS:
        return new TextException(message);
      case INVALID_ARGUMENT:
        return new SettingException(message);
      default:
        return new SodaException(message, null);
    }
  }
}
