import 'results.dart';

/// This device's contacts, playlists or rooms, for `Parser.withValues`. Case and accents do not matter.
final class ValueList {
  /// From what users say to what [Slot.value] then gives. Of two texts that match alike, the first counts.
  ValueList(this.slot, Map<String, String> values, {this.closed = false}) : values = Map.unmodifiable(values);

  /// Each text is its own value.
  ValueList.texts(String slot, Iterable<String> texts, {bool closed = false})
    : this(slot, {for (final text in texts) text: text}, closed: closed);

  final String slot;
  final Map<String, String> values;

  /// Whether the slot is only ever one of these values.
  final bool closed;
}

/// What soda_host_read_lists takes.
Fields requestOf(ValueList list) => {'slot': list.slot, 'closed': list.closed, 'values': list.values};
