package soda.nlu;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * An open model and its native memory. Each open {@link Soda}, and each call in flight, is one of its users. The last
 * to leave frees it, so closing never pulls memory from under another thread.
 */
final class Model {
  // The version that the Gradle build compiles against.
  private static final String LITERT = "com.google.ai.edge.litert:litert:1.4.2";

  final Description description;

  private final ModelFile file;
  private final ByteBuffer core; // a soda_model
  private final @Nullable LiteRt liteRt;
  private int users = 1;

  private Model(ModelFile file, ByteBuffer core, Description description, @Nullable LiteRt liteRt) {
    this.file = file;
    this.core = core;
    this.description = description;
    this.liteRt = liteRt;
  }

  /** Takes over {@code file}. The core checks it before LiteRT sees it, and its footer, not its name, tells its type. */
  static Model open(ModelFile file) {
    ByteBuffer core = null;
    try {
      core = Core.orOutOfMemory(Core.allocate(Core.modelSize()));
      int status = Core.open(core, file.bytes);
      if (status != Core.OK) throw Core.failure(status, file.name + ": ");
      Description description = new Description(JsonReader.read(Core.textOf(Core.describe(core))));
      return new Model(file, core, description, runtimeFor(file, description));
    } catch (RuntimeException | Error failure) {
      if (core != null) Core.free(core);
      file.free();
      throw failure;
    }
  }

  private static @Nullable LiteRt runtimeFor(ModelFile file, Description description) {
    if (description.format.equals("soda")) return null;
    if (!description.format.equals("tflite")) {
      throw new ModelException(
          file.name + ": Java runs only .soda and .tflite exports. Make one with 'soda export --native'.", null);
    }
    try {
      return new LiteRt(file);
    } catch (LinkageError absent) {
      throw new MissingRuntimeException(
          file.name + ": A .tflite model needs LiteRT, which did not load. Add " + LITERT + " to the app's "
              + "dependencies: not every version has the Interpreter class. Or use the .soda export, which needs nothing.",
          absent);
    }
  }

  /** The caller is one of the users. */
  Parse parse(String text, ParseOptions options, @Nullable ValueIndex values) {
    // No character is less than a byte, so this refuses a huge text without converting it.
    if (text.length() > Core.MAX_TEXT_BYTES) throw Core.failure(Core.TEXT_TOO_LONG, "");
    byte[] request = options.request(text, description.needsClock);
    ByteBuffer index = values == null ? null : values.memory;
    byte[] reply = Core.parse(core, index, values == null ? 0 : values.offset, request, liteRt);
    return new Parse(JsonReader.read(Core.textOf(reply)));
  }

  /** The caller is one of the users. */
  ValueIndex index(byte[] lists) {
    int[] size = new int[1];
    Core.textOf(Core.index(core, lists, null, size));
    ByteBuffer memory = ByteBuffer.allocateDirect(size[0]);
    int[] offset = new int[1];
    Core.textOf(Core.index(core, lists, memory, offset));
    return new ValueIndex(memory, offset[0]);
  }

  /** Only one of the users may add another. */
  synchronized void join() {
    users++;
  }

  synchronized void leave() {
    if (--users == 0) free();
  }

  /** For an app that never closes. It takes the lock, so it cannot run before the last call's {@link #leave}. */
  @Override
  @SuppressWarnings({"deprecation", "removal"}) // Cleaner, which replaces this, needs Android 13
  protected synchronized void finalize() {
    if (users > 0) free();
  }

  private void free() {
    if (liteRt != null) liteRt.close();
    Core.free(core);
    file.free();
  }

  /** A soda_values. The collector frees it. */
  static final class ValueIndex {
    final ByteBuffer memory;
    final int offset;

    ValueIndex(ByteBuffer memory, int offset) {
      this.memory = memory;
      this.offset = offset;
    }
  }
}
