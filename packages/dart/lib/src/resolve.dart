import 'dart:ffi';

import 'core.dart' as core;
import 'exceptions.dart';
import 'memory.dart';
import 'results.dart';
import 'status.dart';

/// The value that all of an English [text] has, with no model. Null if it has no certain one.
///
/// Other languages and the names of currencies come with a model: see `Parser.resolve`.
Resolved? resolve(Kind kind, String text, {DateTime? now, Prefer prefer = Prefer.future}) {
  if (kind == Kind.money) {
    throw const SettingException("Only a model with a slot for money knows the currencies. Call its parser's resolve.");
  }
  return resolveIn(Struct.create<core.SodaString>(), kind, text, now, prefer);
}

Resolved? resolveIn(core.SodaString language, Kind kind, String text, DateTime? now, Prefer prefer) {
  checkLength(text);
  checkUnicode(text);
  return Scratch.use((scratch) {
    final local = (now ?? DateTime.now()).toLocal();
    final moment = scratch.take<core.SodaDatetime>(sizeOf<core.SodaDatetime>());
    moment.ref
      ..year = local.year
      ..month = local.month
      ..day = local.day
      ..hour = local.hour
      ..minute = local.minute
      ..second = local.second;
    final value = scratch.take<core.SodaTypedValue>(sizeOf<core.SodaTypedValue>());
    value.ref.size = sizeOf<core.SodaTypedValue>();
    final words = scratch.copy(text);
    final preference = prefer == Prefer.past ? core.preferPast : core.preferFuture;
    check(core.resolve(language, kind.index + 1, words.start, words.length, moment, preference, value));

    final found = value.ref;
    if (found.kind == 0) return null;
    final iso = String.fromCharCodes([for (var i = 0; found.text[i] != 0; i++) found.text[i]]);
    return Resolved.fromJson({
      'kind': kind.name,
      'value': iso.isEmpty ? _asInJson(found.number) : iso,
      'unit': found.unit == nullptr ? null : textAt(found.unit),
    });
  });
}

/// A whole number is an int, as in a parse.
num _asInJson(double number) => number == number.toInt() ? number.toInt() : number;
