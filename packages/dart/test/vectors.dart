import 'dart:convert';
import 'dart:typed_data';

import 'package:soda_nlu/soda_nlu.dart';

import 'checks.dart';

typedef Line = Map<String, Object?>;

Future<void> main() async {
  await test('the description', () {
    final parser = load();
    final described = {
      'fingerprint': parser.fingerprint,
      'threshold': parser.threshold,
      'intents': parser.intents,
      'slots': [
        for (final slot in parser.slots) {'name': slot.name, 'role': slot.role, 'kind': slot.kind?.name},
      ],
    };
    expect(described, jsonDecode(vectorFile('model.json').readAsStringSync()));
  });

  await test('every parse, to the last bit', () {
    final parser = load();
    final lines = linesOf('parses.jsonl');
    expect(lines.length > 80, true);
    for (final line in lines) {
      final about = jsonEncode(line['text']);
      if (line.containsKey('error')) {
        expect(errorOf(() => answer(parser, line)), line['error'], about);
      } else {
        expect(jsonOf(answer(parser, line), textOf(line)), line['parse'], about);
      }
    }
  });

  await test('every spoiled file is refused', () {
    final lines = linesOf('refusals.jsonl');
    expect(lines.length > 10, true);
    for (final line in lines) {
      final whole = line['model'] == null ? <int>[] : vectorFile(line['model'] as String).readAsBytesSync();
      final inserted = RegExp('..').allMatches(line['insert'] as String).map((hex) => int.parse(hex[0]!, radix: 16));
      final file = [...whole.take(line['keep'] as int), ...inserted, ...whole.skip(line['resume'] as int)];
      expect(errorOf(() => Parser.fromBytes(Uint8List.fromList(file))), line['error'], '${line['about']}');
    }
  });
}

List<Line> linesOf(String name) => [for (final line in vectorFile(name).readAsLinesSync()) jsonDecode(line) as Line];

String textOf(Line line) => (line['text'] as String) * (line['repeat'] as int? ?? 1);

List<String>? strings(Object? list) => (list as List<Object?>?)?.cast();

Parse answer(Parser parser, Line line) {
  ValueList listOf(MapEntry<String, Object?> slot) {
    final closed = strings(line['closed'])?.contains(slot.key) ?? false;
    if (slot.value case final Line values) return ValueList(slot.key, values.cast(), closed: closed);
    return ValueList.texts(slot.key, strings(slot.value)!, closed: closed);
  }

  final values = line['values'] as Line?;
  return (values == null ? parser : parser.withValues(values.entries.map(listOf))).parse(
    textOf(line),
    intents: strings(line['intents']),
    expect: line['expect'] as String?,
    threshold: (line['threshold'] as num?)?.toDouble(),
    now: DateTime.parse(line['now'] as String),
    prefer: Prefer.values.asNameMap()[line['prefer']],
  );
}

/// In the form of the vectors, through the getters that an app uses.
Line jsonOf(Parse parse, String text) {
  expect(parse.text, text);
  final call = parse.call;
  return {
    'intent': parse.intent,
    'confidence': parse.confidence,
    'rejected': parse.isRejected,
    'ranking': [
      for (final each in parse.ranking) {'intent': each.intent, 'confidence': each.confidence},
    ],
    'slots': [for (final slot in parse.slots) jsonOfSlot(slot, text)],
    'call': call == null ? null : {'name': call.name, 'arguments': call.arguments, 'missing': call.missing},
    'then': [for (final later in parse.then) jsonOf(later, text)],
  };
}

Line jsonOfSlot(Slot slot, String text) {
  final resolved = slot.resolved;
  final before = [text.substring(0, slot.start), text.substring(0, slot.end)];
  return {
    'name': slot.name,
    'role': slot.role,
    'text': slot.text,
    'value': slot.value,
    'resolved': resolved == null
        ? null
        : {'kind': resolved.kind.name, 'value': resolved.number ?? resolved.iso, 'unit': resolved.unit},
    'confidence': slot.confidence,
    'negated': slot.isNegated,
    'utf16': [slot.start, slot.end],
    'utf8': [for (final part in before) utf8.encode(part).length],
    'code_points': [for (final part in before) part.runes.length],
  };
}
