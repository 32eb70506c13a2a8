// Uses all that release 2's Dart package exports:  program FUNCTIONS.soda GERMAN.soda
// It prints the lines of bindings.txt.
import 'dart:io';
import 'dart:typed_data';

import 'package:soda_nlu/soda_nlu.dart';

int percent(double share) => (100 * share).round();
String line(List<Object?> parts) => parts.map((part) => part ?? '-').join(' ');
String textOf(Resolved? value) => line([value?.kind.name, value?.number ?? value?.iso, value?.unit]);

void show(Parse parse) {
  if (Parse.fromJson(parse.toJson()) != parse) throw StateError('A parse does not survive JSON.');
  final RankedIntent best = parse.ranking.first;
  print(line(['parse', parse.intent, percent(parse.confidence), parse.isRejected, best.intent, percent(best.confidence)]));
  for (final Slot slot in parse.slots) {
    final said = line([slot.text, parse.text.substring(slot.start, slot.end), slot.value]);
    final name = parse.slot(slot.name)?.name;
    print(line(['slot', name, slot.role, said, textOf(slot.resolved), percent(slot.confidence), slot.isNegated]));
  }
  if (parse.call case final Call call) {
    for (final name in call.arguments.keys.toList()..sort()) {
      final value = call.arguments[name];
      print(line(['argument', call.name, name, value is List ? value.join(',') : value]));
    }
    call.missing.map((name) => 'missing $name').forEach(print);
  }
  parse.then.forEach(show);
}

void showError(Object Function() attempt) {
  try {
    attempt();
    print('no error');
  } on SodaException catch (error) {
    final kind = switch (error) {
      DamagedModelException() => 'damaged',
      NewerModelException() => 'newer',
      ModelException() => 'model',
      TextException() => 'text',
      SettingException() => 'setting',
      _ => error.message,
    };
    print('error $kind');
  }
}

void main(List<String> arguments) {
  final functionsFile = File(arguments[0]).readAsBytesSync();
  final functions = Parser.fromBytes(functionsFile);
  final german = Parser.fromBytes(File(arguments[1]).readAsBytesSync());
  final now = DateTime(2026, 3, 11, 14, 20, 5);
  'number ordinal percent duration time date money quantity interval recurrence'.split(' ').forEach(Kind.values.byName);

  print(line(['model', german.fingerprint, percent(german.threshold), ...german.intents]));
  for (final SlotLabel slot in german.slots) {
    print(line(['label', slot.name, slot.role, slot.kind?.name, slot.prefer?.name]));
  }
  show(functions.parse('turn on the kitchen lights and set a timer for ten minutes'));
  show(functions.parse('switch the lights off except in the kitchen'));
  show(functions.parse('put milk and eggs on the shopping list'));
  show(functions.parse("don't turn off the bedroom lights"));
  show(functions.parse('ten minutes', intents: ['set_timer'], expect: 'minutes', threshold: 0.5));
  final earlier = ValueList.texts('person', ['Ida'], closed: true);
  final people = ValueList(earlier.slot, {...earlier.values, 'Udo': 'id-17'}, closed: earlier.closed);
  show(german.withValues([people]).parse('überweise 1.200 Euro an Udo'));
  show(german.parse('was habe ich am Dienstag ausgegeben', now: now, prefer: Prefer.future));
  print('value ${textOf(german.resolve(Kind.money, '2.499 Euro', now: now, prefer: Prefer.future))}');
  print('value ${textOf(resolve(Kind.duration, 'an hour', now: now, prefer: Prefer.past))}');
  showError(() => Parser.fromBytes(Uint8List(64)));
  showError(() => Parser.fromBytes(functionsFile..[100] ^= 1));
  showError(() => functions.parse('a ' * 2000));
  showError(() => functions.parse('yes', intents: ['unknown']));
}
