package soda.nlu;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a reply from the core. That is always well formed, so nothing here checks it. */
final class JsonReader {
  private final String json;
  private int at;

  private JsonReader(String json) {
    this.json = json;
  }

  static Fields read(String json) {
    return new JsonReader(json).readObject();
  }

  /** Gives Fields, a List, a String, a Double, a Boolean or null. */
  private @Nullable Object readValue() {
    switch (peek()) {
      case '{':
        return readObject();
      case '[':
        return readArray();
      case '"':
        return readString();
      case 't':
        at += "true".length();
        return true;
      case 'f':
        at += "false".length();
        return false;
      case 'n':
        at += "null".length();
        return null;
      default:
        return readNumber();
    }
  }

  /** Skips what only separates, and gives the next character. */
  private char peek() {
    while (json.charAt(at) == ' ' || json.charAt(at) == ',' || json.charAt(at) == ':') at++;
    return json.charAt(at);
  }

  private Fields readObject() {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    at++;
    while (peek() != '}') {
      String name = readString();
      fields.put(name, readValue());
    }
    at++;
    return new Fields(fields);
  }

  private List<@Nullable Object> readArray() {
    List<@Nullable Object> items = new ArrayList<>();
    at++;
    while (peek() != ']') items.add(readValue());
    at++;
    return items;
  }

  private Double readNumber() {
    int start = at;
    while (json.charAt(at) != ',' && json.charAt(at) != '}' && json.charAt(at) != ']') at++;
    return Double.valueOf(json.substring(start, at));
  }

  private String readString() {
    String plain = readPlainRun(at + 1);
    if (json.charAt(at++) == '"') return plain;
    StringBuilder string = new StringBuilder(plain);
    do {
      string.append(readEscape());
      string.append(readPlainRun(at));
    } while (json.charAt(at++) != '"');
    return string.toString();
  }

  /** Up to the next quote or backslash. */
  private String readPlainRun(int start) {
    at = start;
    while (json.charAt(at) != '"' && json.charAt(at) != '\\') at++;
    return json.substring(start, at);
  }

  /** After a backslash. */
  private char readEscape() {
    char letter = json.charAt(at++);
    if (letter == 'u') {
      at += 4;
      return (char) Integer.parseInt(json.substring(at - 4, at), 16);
    }
    int control = "bfnrt".indexOf(letter);
    return control < 0 ? letter : "\b\f\n\r\t".charAt(control);
  }
}
