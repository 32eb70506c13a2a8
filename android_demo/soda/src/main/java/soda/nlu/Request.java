package soda.nlu;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Writes a message to the core, as messages.h describes it. */
final class Request {
  static final int NONE = -1;
  private static final int MOST_BYTES = 1 << 30;

  private ByteBuffer buffer = ByteBuffer.allocate(192).order(ByteOrder.nativeOrder());

  Request put(int number) {
    reserve(4).putInt(number);
    return this;
  }

  Request put(float number) {
    reserve(4).putFloat(number);
    return this;
  }

  Request put(@Nullable String text) {
    if (text == null) return put(NONE);
    // getBytes would turn half of a surrogate pair into a question mark.
    for (int i = 0; i < text.length(); i++) {
      if (!Character.isSurrogate(text.charAt(i))) continue;
      if (!Character.isSupplementaryCodePoint(text.codePointAt(i++))) throw Core.failure(Core.INVALID_TEXT, "");
    }
    byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
    reserve(4L + utf8.length + 3).putInt(utf8.length).put(utf8);
    buffer.position(buffer.position() + (-utf8.length & 3));
    return this;
  }

  Request put(byte[] numbers) {
    reserve(numbers.length).put(numbers);
    return this;
  }

  /** The message is the first {@link #size} bytes of this. */
  byte[] bytes() {
    return buffer.array();
  }

  int size() {
    return buffer.position();
  }

  private ByteBuffer reserve(long more) {
    if (more > buffer.remaining()) {
      long needed = size() + more;
      if (needed > MOST_BYTES) throw new SettingException("The values are over the limit of 1 GiB. List fewer.");
      int capacity = (int) Math.min(MOST_BYTES, Math.max(needed + 64, 2L * size()));
      buffer = ByteBuffer.allocate(capacity).order(ByteOrder.nativeOrder()).put(bytes(), 0, size());
    }
    return buffer;
  }
}
