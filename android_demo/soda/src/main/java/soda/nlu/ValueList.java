package soda.nlu;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** This device's contacts, playlists or rooms, for {@link Soda#withValues}. Case and accents do not matter. */
public final class ValueList {
  final String slot;
  private final Map<String, String> values; // from each text, in the caller's order
  private final boolean closed;

  private ValueList(String slot, Map<String, String> values, boolean closed) {
    this.slot = Objects.requireNonNull(slot, "slot");
    this.values = values;
    this.closed = closed;
    if (values.containsKey(null) || values.containsValue(null)) {
      throw new NullPointerException("The values of '" + slot + "' include null.");
    }
  }

  /** From what users say to what {@link Slot#getValue} then gives. Of two texts that match alike, the first counts. */
  public static ValueList of(String slot, Map<String, String> values) {
    return new ValueList(slot, new LinkedHashMap<>(values), false);
  }

  /** Each text is its own value. */
  public static ValueList of(String slot, Collection<String> texts) {
    Map<String, String> values = new LinkedHashMap<>();
    for (String text : texts) values.put(text, text);
    return new ValueList(slot, values, false);
  }

  /** A copy with which the slot is only ever one of these values. */
  public ValueList closed() {
    return new ValueList(slot, values, true);
  }

  /** What soda_host_read_lists takes. */
  static byte[] request(Collection<ValueList> lists) {
    List<Map<String, Object>> request = new ArrayList<>();
    for (ValueList list : lists) {
      Map<String, Object> fields = new LinkedHashMap<>();
      fields.put("slot", list.slot);
      fields.put("closed", list.closed);
      fields.put("values", list.values);
      request.add(fields);
    }
    return JsonWriter.utf8(request);
  }
}
