package soda.nlu;

import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes a request to the core. Android and the desktop share no JSON library. */
final class JsonWriter {
  // At three bytes each, these still fit an array.
  private static final int MOST_CHARACTERS = 1 << 29;

  private final StringBuilder json = new StringBuilder();

  private JsonWriter() {}

  /** {@code value} is made of maps, collections, strings, finite numbers, booleans and null. */
  static byte[] utf8(Object value) {
    JsonWriter writer = new JsonWriter();
    writer.write(value);
    return writer.json.toString().getBytes(StandardCharsets.UTF_8);
  }

  private void write(@Nullable Object value) {
    if (value instanceof String) {
      writeString((String) value);
    } else if (value instanceof Map) {
      writeObject((Map<?, ?>) value);
    } else if (value instanceof Collection) {
      writeArray((Collection<?>) value);
    } else {
      json.append(value);
    }
  }

  private void writeObject(Map<?, ?> fields) {
    json.append('{');
    String separator = "";
    for (Map.Entry<?, ?> field : fields.entrySet()) {
      json.append(separator);
      write(field.getKey());
      json.append(':');
      write(field.getValue());
      separator = ",";
    }
    json.append('}');
  }

  private void writeArray(Collection<?> items) {
    json.append('[');
    String separator = "";
    for (Object item : items) {
      json.append(separator);
      write(item);
      separator = ",";
    }
    json.append(']');
  }

  private void writeString(String string) {
    if (string.length() > MOST_CHARACTERS - json.length()) {
      throw new SettingException("The values are over the limit of 512 MiB. List fewer.");
    }
    json.append('"');
    for (int i = 0; i < string.length(); i++) {
      char unit = string.charAt(i);
      // Escaped, half of a surrogate pair reaches the core, which refuses it. getBytes would make it a question mark.
      if (unit < ' ' || unit == '"' || unit == '\\' || Character.isSurrogate(unit)) {
        json.append("\\u");
        for (int shift = 12; shift >= 0; shift -= 4) json.append(Character.forDigit(unit >> shift & 15, 16));
      } else {
        json.append(unit);
      }
    }
    json.append('"');
  }
}
