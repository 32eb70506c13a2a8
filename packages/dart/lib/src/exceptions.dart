/// All that SoDA throws.
class SodaException implements Exception {
  const SodaException(this.message);

  /// Says what is wrong, and what to do.
  final String message;

  @override
  String toString() => message;
}

/// The file is not a `.soda` export. Its subclasses say more.
class ModelException extends SodaException {
  const ModelException(super.message);
}

/// The file was cut off or changed.
class DamagedModelException extends ModelException {
  const DamagedModelException(super.message);
}

/// The file needs a newer version of this package.
class NewerModelException extends ModelException {
  const NewerModelException(super.message);
}

/// The text is over 16 KiB or 1,024 tokens, or has half of a surrogate pair.
class TextException extends SodaException {
  const TextException(super.message);
}

/// An option names something that the model lacks, or is out of range.
class SettingException extends SodaException {
  const SettingException(super.message);
}
