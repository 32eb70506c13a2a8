import 'dart:typed_data';

import 'exceptions.dart';
import 'model.dart';
import 'resolve.dart';
import 'results.dart';
import 'status.dart';
import 'value_list.dart';

/// Finds the intent and slots of sentences, with a model from `soda export --native`.
///
/// There is nothing to close: the collector frees the model. A parser stays in its isolate, and results may leave it.
final class Parser {
  /// Copies the bytes of a `.soda` file. Throws a [ModelException], whose subclass says what is wrong.
  factory Parser.fromBytes(TypedData file) {
    final model = Model(Uint8List.sublistView(file));
    final description = model.describe();
    if (description['format'] != 'soda') {
      throw const ModelException("Dart runs only .soda exports. Make one with 'soda export --native'.");
    }
    return Parser._(model, description, const {}, null);
  }

  Parser._(this._model, this._description, this._lists, this._index);

  final Model _model;
  final Fields _description;
  final Map<String, ValueList> _lists; // by slot
  final ValueIndex? _index;

  List<String> get intents => List.unmodifiable(_description['intents'] as List<Object?>);

  /// A slot with two roles is here twice.
  List<SlotLabel> get slots => listOf(_description['slots'], SlotLabel.fromJson);

  /// A sentence whose best intent has less confidence than this is rejected.
  double get threshold => (_description['threshold'] as num).toDouble();

  /// The same for a training folder and all of its exports, as `soda inspect` shows it.
  String get fingerprint => _description['fingerprint'] as String;

  /// Parses one sentence. Throws a [TextException] or a [SettingException].
  ///
  /// [intents] limits the choice of intent. [expect] is the slot, or "slot:role", that the app has just asked for.
  /// [threshold] takes the place of the model's own. Dates and times are relative to [now] on the device's own clock,
  /// or else to this moment. [prefer] says which "Friday" is meant, in place of each slot's own choice.
  Parse parse(
    String text, {
    Iterable<String>? intents,
    String? expect,
    double? threshold,
    DateTime? now,
    Prefer? prefer,
  }) {
    checkLength(text);
    if (threshold != null && !threshold.isFinite) {
      throw SettingException('The threshold must lie between 0 and 1, not $threshold.'); // which JSON cannot say
    }
    final local = (now ?? DateTime.now()).toLocal();
    final request = {
      'text': text,
      'offsets': 'utf16',
      'intents': intents?.toList(),
      'expect': expect,
      'threshold': threshold,
      'now': '${local.year}-${local.month}-${local.day}T${local.hour}:${local.minute}:${local.second}',
      'prefer': prefer?.name,
    };
    return Parse.fromJson(_model.parse(request, _index));
  }

  /// A new parser that also knows these values, in place of any that this one has for the same slots. The two share
  /// one model. Throws a [SettingException] if a list is for a slot that the model lacks.
  Parser withValues(Iterable<ValueList> added) {
    final lists = {..._lists, for (final list in added) list.slot: list};
    return Parser._(_model, _description, lists, _model.index([...lists.values.map(requestOf)]));
  }

  /// The value that all of [text] has in the model's language, or null if it has no certain one.
  ///
  /// A model carries words only for the kinds that its slots have, so another kind is a [SettingException].
  Resolved? resolve(Kind kind, String text, {DateTime? now, Prefer prefer = Prefer.future}) {
    if (!slots.any((slot) => slot.kind == kind)) {
      throw SettingException("The model has no slot of the kind '${kind.name}', and so no words for it.");
    }
    return _model.withLanguage((language) => resolveIn(language, kind, text, now, prefer));
  }
}
