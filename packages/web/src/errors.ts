// Each class spells its name, because a minifier renames classes.

/** The base of every error that SoDA throws on purpose. */
export class SodaError extends Error {
  override name = "SodaError";
}

/** A sentence is over 16 KiB or 1,024 tokens, or has half of a surrogate pair. */
export class TextError extends SodaError {
  override name = "TextError";
}

/** An option is unknown or out of range, or names an intent or a slot that the model lacks. */
export class SettingError extends SodaError {
  override name = "SettingError";
}

/** A model is missing, or is not a .soda file. */
export class ModelError extends SodaError {
  override name = "ModelError";
}

/** A model was cut off or changed after it was written. */
export class DamagedModelError extends ModelError {
  override name = "DamagedModelError";
}

/** A model needs a newer version of this package. */
export class NewerModelError extends ModelError {
  override name = "NewerModelError";
}

/** soda.wasm cannot be fetched, or may not run here. */
export class MissingRuntimeError extends SodaError {
  override name = "MissingRuntimeError";
}
