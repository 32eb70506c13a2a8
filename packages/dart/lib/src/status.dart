import 'core.dart' as core;
import 'exceptions.dart';
import 'memory.dart';

/// The exception for a status that is a failure, with the core's usual message unless there is a better one.
SodaException failure(int status, [String? better]) {
  final message = better ?? textAt(core.statusMessage(status));
  return switch (textAt(core.errorName(status))) {
    'ModelError' => ModelException(message),
    'DamagedModelError' => DamagedModelException(message),
    'NewerModelError' => NewerModelException(message),
    'TextError' => TextException(message),
    'SettingError' => SettingException(message),
    _ => SodaException(message),
  };
}

void check(int status) {
  if (status != core.ok) throw failure(status);
}

/// No character is less than a byte, so this refuses a huge text without converting it.
void checkLength(String text) {
  if (text.length > core.maxTextBytes) throw failure(core.textTooLong);
}

/// UTF-8 would hide half of a surrogate pair behind a replacement character.
void checkUnicode(String text) {
  if (text.runes.any((rune) => rune >= 0xD800 && rune <= 0xDFFF)) throw failure(core.invalidText);
}
