/// The little of package:test that these tests use, so that the package depends on nothing.
library;

import 'dart:async';
import 'dart:io';

import 'package:soda_nlu/soda_nlu.dart';

final vectors = Platform.script.resolve('../../../tests/vectors/');

File vectorFile(String name) => File.fromUri(vectors.resolve(name));

Parser load() => Parser.fromBytes(vectorFile('model.soda').readAsBytesSync());

Future<void> test(String name, FutureOr<void> Function() body) async {
  try {
    await body();
    stdout.writeln('ok      $name');
  } catch (failure, trace) {
    stdout.writeln('FAILED  $name\n$failure\n$trace');
    exitCode = 1;
  }
}

/// Compares lists item by item, and maps field by field.
void expect(Object? actual, Object? expected, [String about = '']) {
  if (actual is Map<String, Object?> && expected is Map<String, Object?>) {
    expect(actual.keys.toList()..sort(), expected.keys.toList()..sort(), about);
    actual.forEach((name, value) => expect(value, expected[name], '$about.$name'));
  } else if (actual is List<Object?> && expected is List<Object?> && actual.length == expected.length) {
    for (final (place, item) in actual.indexed) {
      expect(item, expected[place], '$about[$place]');
    }
  } else if (actual != expected) {
    throw StateError('$about: expected $expected, but got $actual');
  }
}

/// The name that the vectors have for what `body` throws.
String? errorOf(void Function() body) {
  try {
    body();
    return null;
  } on SodaException catch (refusal) {
    return '${refusal.runtimeType}'.replaceFirst('Exception', 'Error');
  }
}
