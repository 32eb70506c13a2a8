// From JavaScript's many forms of an argument to the one that the core takes. The core checks names and ranges.

import { SettingError } from "./errors.js";
import type { ParseOptions, ValueList } from "./types.js";

export type Option = [name: string, value: unknown];

/** As soda_option_value: a text, a number, and a moment from its year to its second. */
type OptionValue = [text: string | null, ...numbers: number[]];

// As in soda_option_type.
const TEXTS_OPTION = 1;
const NUMBER_OPTION = 2;
const MOMENT_OPTION = 3;

const LOCAL_TIME = /^(\d{4})-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])T([01]\d|2[0-3]):([0-5]\d):([0-5]\d|60)$/;

/** Matches the start of a text that is past the core's limit of 16 KiB whatever its script. */
const TOO_LONG = /^.{16385}/su;

/** The rest of a text that is too long need not be copied for the core to refuse it. */
export function checkedText(text: string): string {
  if (typeof text !== "string") throw new TypeError(`The text must be a string, not ${typeof text}.`);
  return TOO_LONG.exec(text)?.[0] ?? text;
}

/** Refuses a string, which would pass for a list of letters. */
export function listOf<Item>(items: Iterable<Item>, what: string): Item[] {
  if (typeof items !== "object" || !items?.[Symbol.iterator]) throw new TypeError(`${what} must be a list.`);
  return [...items];
}

/** Those that are given, and JavaScript's defaults. */
export function optionsOf(options: ParseOptions | undefined): Option[] {
  const { now, offsets, intents } = options ?? {};
  const all = {
    ...options,
    now: now ?? new Date(),
    offsets: offsets ?? "utf16",
    intents: intents == null ? null : listOf(intents, "intents"),
  };
  return Object.entries(all).filter(([, value]) => value != null);
}

/** What to set an option of that type to, in turn. A list is begun with no text. */
export function optionValues(name: string, type: number, given: unknown): OptionValue[] {
  const wrong = (wanted: string): never => {
    throw new SettingError(`The option '${name}' must be ${wanted}.`);
  };
  const text = (item: unknown): OptionValue => [typeof item === "string" ? item : wrong("text")];
  if (type === TEXTS_OPTION) return [[null], ...(given as unknown[]).map(text)];
  if (type === NUMBER_OPTION) return [typeof given === "number" ? [`${given}`, given] : wrong("a number")];
  if (type !== MOMENT_OPTION) return [text(given)];
  return [[null, 0, ...(momentOf(given) ?? wrong("a Date, or a local time such as 2026-03-11T14:20:05"))]];
}

/** A time zone in a string is refused: the core knows none. A Date may come from a frame, so it is told by shape. */
function momentOf(given: unknown): number[] | undefined {
  if (typeof given === "string") return LOCAL_TIME.exec(given)?.slice(1).map(Number);
  const date = given as Date;
  const year = date.getFullYear?.();
  if (!(year > 0)) return;
  return [year, date.getMonth() + 1, date.getDate(), date.getHours(), date.getMinutes(), date.getSeconds()];
}

/** Each text with its value. */
export function pairsOf(slot: string, list: ValueList): [string, string][] {
  const what = `The values of '${slot}'`;
  const isRecord = typeof list === "object" && list !== null && !(Symbol.iterator in list);
  return listOf<unknown>(isRecord ? Object.entries(list) : (list as string[]), what).map((item) => {
    const [text, value, ...more] = Array.isArray(item) ? item : [item, item];
    if (typeof text !== "string" || typeof value !== "string" || more.length) {
      throw new TypeError(`${what} must be strings, not ${JSON.stringify(item)}.`);
    }
    return [text, value];
  });
}
