// Uses all that release 2's npm package exports. With the bytes of models/functions and models/german, `run` gives the
// lines of bindings.txt.
import * as soda from "soda-nlu";

const now = new Date(2026, 2, 11, 14, 20, 5);
const percent = (share: number): number => Math.round(100 * share);
const line = (...parts: unknown[]): string => parts.map((part) => String(part ?? "-")).join(" ");
const ofValue = (value: soda.Resolved | null): string => line(value?.kind, value?.value, value?.unit);

function ofParse(parse: soda.Parse): string[] {
  const best: soda.RankedIntent = parse.ranking[0];
  const call: soda.Call | null = parse.call;
  const given: [string, soda.Argument][] = Object.entries(call?.arguments ?? {}).sort();
  return [
    line("parse", parse.intent, percent(parse.confidence), parse.rejected, best.intent, percent(best.confidence)),
    ...parse.slots.map((slot: soda.Slot) => {
      const said = line(slot.text, parse.text.slice(slot.start, slot.end), slot.value);
      return line("slot", slot.name, slot.role, said, ofValue(slot.resolved), percent(slot.confidence), slot.negated);
    }),
    ...given.map(([name, value]) => line("argument", call?.name, name, value)),
    ...(call?.missing ?? []).map((name) => line("missing", name)),
    ...parse.then.flatMap(ofParse),
  ];
}

async function errorOf(attempt: () => unknown): Promise<string> {
  const kinds = {
    damaged: soda.DamagedModelError,
    newer: soda.NewerModelError,
    model: soda.ModelError,
    text: soda.TextError,
    setting: soda.SettingError,
    runtime: soda.MissingRuntimeError,
  };
  try {
    await attempt();
  } catch (error) {
    if (error instanceof soda.SodaError && error.message)
      return line("error", Object.entries(kinds).find(([, kind]) => error instanceof kind)?.[0]);
  }
  return "no error";
}

export async function run(functionsFile: Uint8Array, germanFile: soda.Source): Promise<string[]> {
  const loading: soda.LoadOptions = { wasm: undefined };
  const functions: soda.Parser = await soda.load(functionsFile, loading);
  const german = await soda.load(Promise.resolve(germanFile));
  if (german.locale !== "de-DE") throw new Error(`The locale is ${german.locale}.`);
  const people: soda.ValueList = { Udo: "id-17" };
  const closed: soda.ValueOptions = { closed: ["person"] };
  const prefer: soda.Prefer = "future";
  const ahead: soda.ResolveOptions = { now, prefer };
  const answer: soda.ParseOptions = { intents: ["set_timer"], expect: "minutes", threshold: 0.5, offsets: "utf16" };
  const money: soda.Kind = "money";
  const commands = [
    "turn on the kitchen lights and set a timer for ten minutes",
    "switch the lights off except in the kitchen",
    "put milk and eggs on the shopping list",
    "don't turn off the bedroom lights",
  ];
  return [
    line("model", german.fingerprint, percent(german.threshold), ...german.intents),
    ...german.slots.map((slot: soda.SlotLabel) => line("label", slot.name, slot.role, slot.kind, slot.prefer)),
    ...functions.parseMany(commands).flatMap(ofParse),
    ...ofParse(functions.parse("ten minutes", answer)),
    ...ofParse(german.withValues({ person: people }, closed).parse("überweise 1.200 Euro an Udo")),
    ...ofParse(german.parse("was habe ich am Dienstag ausgegeben", ahead)),
    line("value", ofValue(german.resolve(money, "2.499 Euro", ahead))),
    line("value", ofValue(functions.resolve("duration", "an hour"))),
    await errorOf(() => soda.load(new Uint8Array(64))),
    await errorOf(() => soda.load(functionsFile.map((byte, at) => (at === 100 ? byte ^ 1 : byte)))),
    await errorOf(() => functions.parse("a ".repeat(2000))),
    await errorOf(() => functions.parse("yes", { intents: ["unknown"] })),
  ];
}
