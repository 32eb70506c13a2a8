/** What a slot's words are read as. */
export type Kind =
  "number" | "ordinal" | "percent" | "duration" | "time" | "date" | "money" | "quantity" | "interval" | "recurrence";

/** Which "Friday" or "March 3" is meant: the next or the last. */
export type Prefer = "future" | "past";

/** A typed value. Its `kind` tells the type of its `value`. */
export type Resolved =
  | {
      kind: "number" | "ordinal" | "percent" | "duration" | "money" | "quantity";
      /** A duration is in seconds. */
      value: number;
      /** ISO 4217 for money, CLDR's name for a quantity; null if none was said. */
      unit: string | null;
    }
  | {
      kind: "time" | "date" | "interval" | "recurrence";
      /** ISO 8601, or an RFC 5545 rule for a recurrence. */
      value: string;
      unit: null;
    };

export interface Slot {
  name: string;
  /** The `city` may be the `destination`. */
  role: string | null;
  /** Your own `text.slice(start, end)`. */
  text: string;
  /** The canonical form from synonyms or listed values, else the text. */
  value: string;
  resolved: Resolved | null;
  start: number;
  end: number;
  /** That this exact span is this slot. */
  confidence: number;
  /** The user ruled this value out: "except the kitchen". */
  negated: boolean;
}

export interface RankedIntent {
  intent: string;
  confidence: number;
}

export type Argument = string | number | boolean | null | Argument[] | { [member: string]: Argument };

/** A parse as the call of a function. With nothing missing, it is valid under the function's schema. */
export interface Call {
  name: string;
  arguments: Record<string, Argument>;
  /** The required parameters that have no value. Each may be given as `expect`. */
  missing: string[];
}

/** What `soda parse --json` prints, but with offsets in UTF-16. */
export interface Parse {
  text: string;
  /** Null if the sentence is rejected or has no words, or the model has no intents. */
  intent: string | null;
  /** Of the best intent, calibrated: of parses at 0.9, about nine in ten are right. */
  confidence: number;
  /** The confidence is under the threshold. `ranking` and `slots` stay. */
  rejected: boolean;
  /** Up to five, best first. */
  ranking: RankedIntent[];
  /** In order of position. */
  slots: Slot[];
  /** Null if there is no intent. */
  call: Call | null;
  /** The sentence's further commands, usually none. Their offsets count in the whole text too. */
  then: Parse[];
}

/** A slot that the model can find. */
export interface SlotLabel {
  readonly name: string;
  readonly role: string | null;
  readonly kind: Kind | null;
  readonly prefer: "past" | null;
}

export interface ResolveOptions {
  /** What dates and times are relative to: a Date in this device's time zone, or such as "2026-03-11T14:20:05". */
  now?: Date | string | null | undefined;
  /** In place of each slot's own choice. */
  prefer?: Prefer | null | undefined;
}

export interface ParseOptions extends ResolveOptions {
  /** The intents to choose from. Confidences are not rescaled, so a command for another is rejected. */
  intents?: readonly string[] | ReadonlySet<string> | null | undefined;
  /** The slot, or "slot:role", that the app has just asked for. */
  expect?: string | null | undefined;
  /** In place of the model's own. 0 rejects nothing. */
  threshold?: number | null | undefined;
  /** What `start` and `end` count. The default is "utf16", as in JavaScript's strings. */
  offsets?: "utf16" | "code_points" | "utf8" | null | undefined;
}

/** Texts that users say, or a map from each text to what `Slot.value` then holds. */
export type ValueList =
  readonly string[] | ReadonlySet<string> | ReadonlyMap<string, string> | Readonly<Record<string, string>>;

export interface ValueOptions {
  /** The slots that are only ever one of their listed values. */
  closed?: readonly string[] | ReadonlySet<string> | undefined;
}

/** Finds the intent and slots of sentences. There is nothing to close. */
export interface Parser {
  readonly intents: readonly string[];
  /** A slot with two roles is here twice. */
  readonly slots: readonly SlotLabel[];
  /** A sentence whose best intent has less confidence than this is rejected. */
  readonly threshold: number;
  /** The same for a training folder and all of its exports. */
  readonly fingerprint: string;
  /** The BCP 47 tag that the model was trained with, if any. It suits `SpeechRecognition.lang`. */
  readonly locale: string | null;

  /** @throws {TextError | SettingError} */
  parse(text: string, options?: ParseOptions): Parse;

  /** Parses each text in order, all at one `now`. */
  parseMany(texts: Iterable<string>, options?: ParseOptions): Parse[];

  /**
   * A new parser that shares this one's model, and also knows these values, such as `{ contact: { Mum: "id-17" } }`.
   * They replace any that this one has for the same slot. Case and accents do not matter.
   */
  withValues(values: Readonly<Record<string, ValueList>>, options?: ValueOptions): Parser;

  /**
   * The value that all of `text` has as that kind in the model's locale, or null if it has no certain one.
   * A model with a locale has the words only for the kinds of its own slots.
   */
  resolve<Wanted extends Kind>(
    kind: Wanted,
    text: string,
    options?: ResolveOptions,
  ): (Resolved & { kind: Wanted }) | null;
}

/** A file: its bytes, or where they are. In Node, a string is a path unless it starts like an address. */
export type Source = string | URL | Response | Blob | ArrayBuffer | ArrayBufferView;

export interface LoadOptions {
  /** soda.wasm or a `WebAssembly.Module` of it, if it does not lie beside this package's JavaScript. */
  wasm?: Source | object | undefined;
}
