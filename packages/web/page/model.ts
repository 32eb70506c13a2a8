// The model that `soda export --web` has put into the page.

import { type ByteRange, Core } from "../src/core.js";
import { parserOf } from "../src/parser.js";
import type { Parser } from "../src/types.js";
import { byId } from "./elements.js";

/** As export/web/page.py writes it. */
interface Export {
  name: string;
  suggestions: string[];
  /** For each of the parser's intents, the slots that it has, as "name" or "name:role". */
  intentSlots: string[][];
  /** A slot's name, and its canonical values. */
  knownValues: [string, string[]][];
  /** These two are in Base64. */
  model: string;
  wasm: string;
}

/** In UTF-16. */
export interface Range {
  start: number;
  end: number;
}

export interface Model {
  name: string;
  bytes: number;
  parser: Parser;
  suggestions: string[];
  intentSlots: Map<string, string[]>;
  knownValues: Map<string, string[]>;
  split(text: string): { tokens: Range[]; commands: Range[] };
}

export async function openModel(): Promise<Model> {
  const exported: Export = JSON.parse(byId("export").textContent);
  const file = fromBase64(exported.model);
  const core = await Core.start(await WebAssembly.compile(fromBase64(exported.wasm)));
  const parser = parserOf(core, file);
  return {
    name: exported.name,
    bytes: file.length,
    parser,
    suggestions: exported.suggestions,
    intentSlots: new Map(parser.intents.map((intent, index) => [intent, exported.intentSlots[index] ?? []])),
    knownValues: new Map(exported.knownValues),
    split(text) {
      const [tokens, commands] = core.split(text);
      return { tokens: inUtf16(text, tokens), commands: inUtf16(text, commands) };
    },
  };
}

function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
  return bytes;
}

function inUtf16(text: string, ranges: ByteRange[]): Range[] {
  const bytes = new TextEncoder().encode(text);
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  const units = (end: number): number => decoder.decode(bytes.subarray(0, end)).length;
  return ranges.map(([start, end]) => ({ start: units(start), end: units(end) }));
}
