package soda.nlu;

import android.content.res.AssetFileDescriptor;
import android.content.res.AssetManager;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** A model's bytes, at an address where the core and LiteRT can read them in place. */
final class ModelFile {
  private static final int MOST_BYTES = 1 << 30;
  private static final int BLOCK = 1 << 14;
  private static final int CORE_ALIGNMENT = 4;

  /** What messages call it. */
  final String name;

  /** Its capacity is the file's size. */
  final ByteBuffer bytes;

  final boolean mapped;

  private ModelFile(String name, ByteBuffer bytes, boolean mapped) {
    this.name = name;
    this.bytes = bytes;
    this.mapped = mapped;
  }

  static ModelFile ofAsset(AssetManager assets, String name) throws IOException {
    try (AssetFileDescriptor place = assets.openFd(name);
        FileInputStream apk = new FileInputStream(place.getFileDescriptor())) {
      checkSize(name, place.getLength());
      if (place.getStartOffset() % CORE_ALIGNMENT == 0) {
        FileChannel channel = apk.getChannel();
        return new ModelFile(
            name, channel.map(FileChannel.MapMode.READ_ONLY, place.getStartOffset(), place.getLength()), true);
      }
    } catch (FileNotFoundException compressedOrMissing) {
      // Opening it as a stream tells which.
    }
    try (InputStream stream = assets.open(name)) {
      return read(name, stream, stream.available());
    }
  }

  /** Copies a stream to its end. {@code likelySize} may be too small, but is never too large. */
  static ModelFile read(String name, InputStream stream, long likelySize) throws IOException {
    checkSize(name, likelySize);
    ByteBuffer memory = allocate(name, (int) likelySize);
    try {
      byte[] block = new byte[BLOCK];
      for (int count; (count = stream.read(block)) >= 0; memory.put(block, 0, count)) {
        if (count <= memory.remaining()) continue;
        checkSize(name, (long) memory.position() + count);
        ByteBuffer smaller = memory;
        memory = allocate(name, (int) Math.min(MOST_BYTES, 2L * smaller.position() + count));
        smaller.flip();
        memory.put(smaller);
        Core.free(smaller);
      }
      memory.flip();
      return new ModelFile(name, memory.slice(), false);
    } catch (IOException | RuntimeException | Error failure) {
      Core.free(memory);
      throw failure;
    }
  }

  /** Java cannot undo a mapping: the collector does, once nothing refers to it. */
  void free() {
    if (!mapped) Core.free(bytes);
  }

  private static ByteBuffer allocate(String name, int size) {
    ByteBuffer memory = Core.allocate(size);
    if (memory == null) throw new ModelException(name + ": The file is too large for this device's memory.", null);
    return memory;
  }

  private static void checkSize(String name, long size) {
    if (size > MOST_BYTES) throw new ModelException(name + ": This is not a SoDA model, which has at most 1 GiB.", null);
  }
}
