import 'dart:io';
import 'dart:isolate';
import 'dart:math';
import 'dart:typed_data';

import 'package:soda_nlu/soda_nlu.dart';

import 'checks.dart';

final wednesday = DateTime(2026, 3, 11, 23, 30);

Future<void> main() async {
  await test('a model loads from a part of a buffer, as an asset does', () {
    final file = vectorFile('model.soda').readAsBytesSync();
    final buffer = Uint8List.fromList([0, ...file, 0]);
    final parser = Parser.fromBytes(ByteData.sublistView(buffer, 1, 1 + file.length));
    buffer.fillRange(0, buffer.length, 0);
    expect(parser.parse('call Mum'), load().parse('call Mum'));
  });

  await test('another export, a wrong threshold and a huge text are refused', () {
    expect(errorOf(() => Parser.fromBytes(vectorFile('model.tflite').readAsBytesSync())), 'ModelError');
    for (final threshold in [double.nan, double.infinity, -0.1]) {
      expect(errorOf(() => load().parse('call Mum', threshold: threshold)), 'SettingError');
    }
    expect(load().parse('call Mum', threshold: 1e-20).intent, 'call');
    expect(errorOf(() => load().parse('a' * (1 << 26))), 'TextError');
  });

  await test('lists replace only their own slot, and may be long', () {
    final first = load().withValues([
      ValueList('contact', {'Mum': 'id-1'}),
      ValueList('room', {'kitchen': 'id-2'}),
    ]);
    final many = {for (var i = 0; i < 10000; i++) 'Contact $i': '$i', 'Mum': 'id-3', 'MUM': 'id-4'};
    final second = first.withValues([ValueList('contact', many)]);
    expect(first.parse('call mum').slot('contact')?.value, 'id-1');
    expect(second.parse('call mum').slot('contact')?.value, 'id-3');
    expect(second.parse('turn off the kitchen lights').slot('room')?.value, 'id-2');
  });

  await test('offsets fit any text', () {
    const words = ['call ', 'fly to ', 'Boston', 'add ', '5 minutes', ' ', '\x00', '"', r'\', '\u0301', '\uFEFF'];
    final parser = load();
    final random = Random(1);
    String piece() => switch (random.nextInt(4)) {
      0 => String.fromCharCode(random.nextBool() ? random.nextInt(0xD800) : 0x10000 + random.nextInt(0x10000)),
      _ => words[random.nextInt(words.length)],
    };
    var slotCount = 0;
    for (var turn = 0; turn < 1000; turn++) {
      final text = List.generate(random.nextInt(10), (_) => piece()).join();
      final parse = parser.parse(text);
      expect(parse.text, text);
      for (final slot in parse.slots) {
        expect(text.substring(slot.start, slot.end), slot.text);
        slotCount++;
      }
    }
    expect(slotCount > 100, true);
  });

  await test('results are values that nothing changes, and may cross isolates', () async {
    final parse = load().parse('dim the living room lamp');
    parse.call!.arguments.clear();
    parse.toJson().clear();
    final other = await Isolate.run(() => load().parse('dim the living room lamp'));
    expect({parse, other, Parse.fromJson(other.toJson())}.length, 1);
    expect(parse == load().parse('dim the kitchen lamp'), false);
  });

  await test("a moment in UTC is read on the device's clock", () {
    for (final now in [wednesday, DateTime(2026, 3, 11, 0, 30)]) {
      expect(load().parse('what is the weather tomorrow', now: now.toUtc()).slot('date')?.resolved?.iso, '2026-03-12');
      expect(load().resolve(Kind.date, 'tomorrow', now: now.toUtc())?.iso, '2026-03-12');
    }
  });

  await test('each kind resolves with no model', () {
    const cases = [
      (Kind.number, 'minus two', -2, null),
      (Kind.ordinal, 'third', 3, null),
      (Kind.percent, '30%', 30, null),
      (Kind.duration, 'an hour', 3600, null),
      (Kind.time, '7:30 pm', '19:30:00', null),
      (Kind.date, 'tomorrow', '2026-03-12', null),
      (Kind.quantity, '2.5 kg', 2.5, 'kilogram'),
      (Kind.interval, 'until Friday', '../2026-03-13', null),
      (Kind.recurrence, 'every Monday', 'FREQ=WEEKLY;BYDAY=MO', null),
    ];
    for (final (kind, text, value, unit) in cases) {
      expect(resolve(kind, text, now: wednesday), Resolved.fromJson({'kind': kind.name, 'value': value, 'unit': unit}));
    }
    expect(resolve(Kind.date, 'Friday', now: wednesday, prefer: Prefer.past)?.iso, '2026-03-06');
    expect(resolve(Kind.duration, 'a while'), null);
  });

  await test('a value that cannot be read is refused', () {
    final parser = load();
    final lacking = Kind.values.firstWhere((kind) => parser.slots.every((slot) => slot.kind != kind));
    expect(errorOf(() => parser.resolve(lacking, '5')), 'SettingError');
    expect(errorOf(() => resolve(Kind.money, '5 dollars')), 'SettingError');
    expect(errorOf(() => resolve(Kind.number, '5\ud83d')), 'TextError');
  });

  await test('the collector frees each model, and none that is in use', () {
    final file = vectorFile('model.soda').readAsBytesSync();
    final contacts = [
      ValueList('contact', {'Mum': 'id-1'}),
    ];
    final kept = Parser.fromBytes(file).withValues(contacts);
    final before = ProcessInfo.currentRss;
    const loads = 5000;
    for (var turn = 0; turn < loads; turn++) {
      expect(Parser.fromBytes(file).withValues(contacts).parse('call mum'), kept.parse('call mum'));
    }
    final grown = ProcessInfo.currentRss - before;
    expect(grown < loads * file.length / 3, true, 'It grew by $grown bytes');
  });
}
