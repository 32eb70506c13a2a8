// What an app's type checker makes of the package. Nothing here runs.
import { load, type Parse, SodaError } from "soda-nlu";

const parser = await load(new Uint8Array());
const parse: Parse = parser.withValues({ room: ["Snug"], contact: new Map([["Mum", "id-17"]]) }).parse("call Mum");
export const negated: boolean | undefined = parse.then[0]?.slots[0]?.negated;
export const seconds: number | undefined = parser.resolve("duration", "an hour")?.value;
export const day: string | undefined = parser.resolve("date", "today", { now: new Date() })?.value;
export const error: Error = new SodaError("");

// @ts-expect-error
parser.parse("call Mum", { intents: "call" });
// @ts-expect-error
parser.resolve("colour", "red");
// @ts-expect-error
export const intent: string = parse.intent;
