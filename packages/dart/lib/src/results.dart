import 'dart:convert';

/// An object of the core's JSON.
typedef Fields = Map<String, Object?>;

List<T> listOf<T>(Object? objects, T Function(Fields) wrap) =>
    List.unmodifiable((objects as List<Object?>).cast<Fields>().map(wrap));

/// The kinds of typed value that a slot can hold, in the order of `soda_kind`.
enum Kind { number, ordinal, percent, duration, time, date, money, quantity, interval, recurrence }

/// Which "Friday" or "March 3" is meant: the next or the last.
enum Prefer { future, past }

/// Each result wraps an object of the core's JSON and compares by it, so a new field needs only a getter.
abstract base class _Result {
  const _Result(this._fields);

  final Fields _fields;

  /// A copy in the form of `soda parse --json`, with offsets in UTF-16.
  Map<String, Object?> toJson() => jsonDecode(toString()) as Fields;

  @override
  String toString() => jsonEncode(_fields);

  @override
  bool operator ==(Object other) => other.runtimeType == runtimeType && other.toString() == toString();

  @override
  int get hashCode => toString().hashCode;

  double _number(String name) => (_fields[name] as num).toDouble();

  T? _objectOrNull<T>(String name, T Function(Fields) wrap) =>
      _fields[name] == null ? null : wrap(_fields[name] as Fields);

  T? _enumOrNull<T extends Enum>(String name, List<T> values) => values.asNameMap()[_fields[name]];
}

/// What a sentence's first command means. [then] has any others.
final class Parse extends _Result {
  const Parse.fromJson(super.json);

  /// The caller's whole text, also for a later command.
  String get text => _fields['text'] as String;

  /// Null for a rejected sentence, a sentence without words, and a model without intents.
  String? get intent => _fields['intent'] as String?;

  /// Of the first intent in the ranking, or 0 if there is none.
  double get confidence => _number('confidence');

  /// Whether the best intent is below the threshold. The ranking and the slots stay.
  bool get isRejected => _fields['rejected'] as bool;

  /// Best first, and at most five.
  List<RankedIntent> get ranking => listOf(_fields['ranking'], RankedIntent.fromJson);

  /// In the sentence's order.
  List<Slot> get slots => listOf(_fields['slots'], Slot.fromJson);

  /// The intent and slots as the call of a function. Null if there is no intent.
  Call? get call => _objectOrNull('call', Call.fromJson);

  /// The sentence's later commands, usually none. Their offsets count in the whole text, and they have no later ones.
  List<Parse> get then => listOf(_fields['then'], Parse.fromJson);

  /// The first slot of this name, in any role.
  Slot? slot(String name) => slots.where((slot) => slot.name == name).firstOrNull;
}

final class RankedIntent extends _Result {
  const RankedIntent.fromJson(super.json);

  String get intent => _fields['intent'] as String;

  double get confidence => _number('confidence');
}

/// A part of a sentence that fills a slot.
final class Slot extends _Result {
  const Slot.fromJson(super.json);

  String get name => _fields['name'] as String;

  /// Such as "destination", for the city that is one.
  String? get role => _fields['role'] as String?;

  /// The caller's own `sentence.substring(start, end)`.
  String get text => _fields['text'] as String;

  /// The canonical form from the synonyms or a value list, or else the text.
  String get value => _fields['value'] as String;

  /// Null if the slot has no kind, or its text could not be resolved.
  Resolved? get resolved => _objectOrNull('resolved', Resolved.fromJson);

  /// In UTF-16 units, as a String and Flutter's TextRange count.
  int get start => _fields['start'] as int;

  int get end => _fields['end'] as int;

  /// That this exact span is this slot.
  double get confidence => _number('confidence');

  /// Whether the user ruled this value out, as in "except the kitchen".
  bool get isNegated => _fields['negated'] as bool;
}

/// A typed value. It has either a number or text, according to its kind.
final class Resolved extends _Result {
  const Resolved.fromJson(super.json);

  Kind get kind => _enumOrNull('kind', Kind.values)!;

  /// For a number, an ordinal, a percentage, money or a quantity; seconds for a duration.
  num? get number => _fields['value'] is num ? _fields['value'] as num : null;

  /// ISO 8601 for a time, a date or an interval; an RFC 5545 rule for a recurrence.
  String? get iso => _fields['value'] is String ? _fields['value'] as String : null;

  /// ISO 4217 for money, and CLDR's name for a quantity's unit. Null if none was said.
  String? get unit => _fields['unit'] as String?;
}

/// A parse as the call of a function. With nothing missing, it is valid under the function's schema.
final class Call extends _Result {
  const Call.fromJson(super.json);

  String get name => _fields['name'] as String;

  /// In the function's order, as `jsonDecode` gives values. It is a copy, which the caller may change.
  Map<String, Object?> get arguments => toJson()['arguments'] as Fields;

  /// The required parameters that have no value. Ask for one, and parse the answer with `expect`.
  List<String> get missing => List.unmodifiable(_fields['missing'] as List<Object?>);
}

/// A slot that a model can find.
final class SlotLabel extends _Result {
  const SlotLabel.fromJson(super.json);

  String get name => _fields['name'] as String;

  String? get role => _fields['role'] as String?;

  Kind? get kind => _enumOrNull('kind', Kind.values);

  /// [Prefer.past] for a slot that was trained to mean the last "Friday", and otherwise null.
  Prefer? get prefer => _enumOrNull('prefer', Prefer.values);
}
