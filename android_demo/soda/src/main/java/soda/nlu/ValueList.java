package soda.nlu;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** This device's contacts, playlists or rooms, for {@link Soda#withValues}. Case and accents do not matter. */
public final class ValueList {
  final String slot;
  private final List<String> pairs; // a text, its value, the next text, and so on
  private final boolean closed;

  private ValueList(String slot, List<String> pairs, boolean closed) {
    this.slot = Objects.requireNonNull(slot, "slot");
    this.pairs = pairs;
    this.closed = closed;
    if (pairs.contains(null)) throw new NullPointerException("The values of '" + slot + "' include null.");
  }

  /** From what users say to what {@link Slot#getValue} then gives. Of two texts that match alike, the first counts. */
  public static ValueList of(String slot, Map<String, String> values) {
    List<String> pairs = new ArrayList<>();
    for (Map.Entry<String, String> entry : values.entrySet()) {
      pairs.add(entry.getKey());
      pairs.add(entry.getValue());
    }
    return new ValueList(slot, pairs, false);
  }

  /** Each text is its own value. */
  public static ValueList of(String slot, Collection<String> texts) {
    List<String> pairs = new ArrayList<>();
    for (String text : texts) {
      pairs.add(text);
      pairs.add(text);
    }
    return new ValueList(slot, pairs, false);
  }

  /** A copy with which the slot is only ever one of these values. */
  public ValueList closed() {
    return new ValueList(slot, pairs, true);
  }

  void writeTo(Request request) {
    request.put(slot).put(closed ? 1 : 0).put(pairs.size() / 2);
    for (String string : pairs) request.put(string);
  }
}
