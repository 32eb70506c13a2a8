package soda.nlu;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads a message from the core, as messages.h describes it. */
final class Reply {
  private final ByteBuffer buffer;

  /** Throws the exception for the reply's status, if that is a failure. */
  Reply(byte @Nullable [] bytes) {
    buffer = ByteBuffer.wrap(Core.orOutOfMemory(bytes)).order(ByteOrder.nativeOrder());
    int status = nextInt();
    if (status != Core.OK) throw Core.failure(status, "");
  }

  int nextInt() {
    return buffer.getInt();
  }

  long nextLong() {
    return buffer.getLong();
  }

  float nextFloat() {
    return buffer.getFloat();
  }

  double nextDouble() {
    return buffer.getDouble();
  }

  String nextString() {
    return Objects.requireNonNull(nextStringOrNull());
  }

  @Nullable String nextStringOrNull() {
    int length = nextInt();
    if (length == Request.NONE) return null;
    String string = new String(buffer.array(), buffer.position(), length, StandardCharsets.UTF_8);
    buffer.position(buffer.position() + length + (-length & 3));
    return string;
  }

  /** A view of the next {@code count} numbers. */
  ByteBuffer nextNumbers(int count) {
    int start = buffer.position();
    buffer.position(start + 4 * count);
    return ByteBuffer.wrap(buffer.array(), start, 4 * count).slice().order(ByteOrder.nativeOrder());
  }
}
