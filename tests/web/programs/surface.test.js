// What the vectors do not ask: JavaScript's own forms of each argument, and its mistakes. Run by test_node.py.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { runInNewContext } from "node:vm";
import * as soda from "soda-nlu";

const MODEL = "public/model.soda";
const bytes = readFileSync(MODEL);
const wasm = readFileSync(createRequire(import.meta.url).resolve("soda-nlu/soda.wasm"));
const parser = await soda.load(MODEL);
const contactOf = (listing, text) => listing.parse(text).slots.find((slot) => slot.name === "contact")?.value;

test("a model loads from bytes in any form, from a path and from an address", async () => {
  const padded = new Uint8Array(bytes.length + 7);
  padded.set(bytes, 3);
  const foreign = runInNewContext(`new ArrayBuffer(${bytes.length})`);
  new Uint8Array(foreign).set(bytes);
  const sources = [
    bytes,
    padded.subarray(3, -4),
    new DataView(padded.buffer, 3, bytes.length),
    foreign,
    new Blob([bytes]),
    new Response(bytes),
    Promise.resolve(new Response(bytes)),
    pathToFileURL(MODEL),
    pathToFileURL(MODEL).href,
    `data:application/octet-stream;base64,${bytes.toString("base64")}`,
  ];
  for (const source of sources) assert.equal((await soda.load(source)).fingerprint, parser.fingerprint);
});

test("a parser has its own copy of the bytes", async () => {
  const mine = Uint8Array.from(bytes);
  const loaded = await soda.load(mine);
  mine.fill(0);
  assert.deepEqual(loaded.parse("call Anna"), parser.parse("call Anna"));
});

test("a model that cannot be used is named, with the cause", async () => {
  const refused = (source, message) => assert.rejects(soda.load(source), { name: "ModelError", message });
  await refused("nowhere.soda", /^nowhere\.soda: .*no such file/);
  await refused("public/model.tflite", /^public\/model\.tflite: .*--native/);
  await refused("public/model.json", /^public\/model\.json: This is not a SoDA model/);
  await refused(new Response("gone", { status: 404 }), /HTTP 404/);
  for (const nonsense of [undefined, null, 7, {}]) await refused(nonsense, /neither bytes nor an address/);
});

test("the WebAssembly may be given, and a wrong one spoils no later load", async () => {
  await assert.rejects(soda.load(MODEL, { wasm: "package.json" }), soda.MissingRuntimeError);
  for (const given of [wasm, new WebAssembly.Module(wasm), undefined]) {
    assert.equal((await soda.load(MODEL, { wasm: given })).parse("call Anna").intent, "call");
  }
});

test("a parse is plain data, which survives await and postMessage although it has a field 'then'", async () => {
  const parse = parser.parse("🙂 call Anna");
  assert.deepEqual(structuredClone(await Promise.resolve(parse)), parse);
  assert.deepEqual(parse.slots.map(({ start, end }) => parse.text.slice(start, end)), ["Anna"]);
  assert.equal(parser.parse("\ufeffcall Anna").text, "\ufeffcall Anna");
});

test("a Date is read on the local clock, and the clock is the default", () => {
  const now = new Date("2030-12-31T20:00:00Z"); // already New Year's Day in the test's time zone
  assert.equal(parser.resolve("date", "today", { now }).value, "2031-01-01");
  const dayOf = (options) => parser.parse("what is the weather tomorrow", options).slots[0].resolved.value;
  assert.equal(dayOf({ now }), "2031-01-02");
  const [before, unsaid, after] = [dayOf({ now: new Date() }), dayOf(), dayOf({ now: new Date() })];
  assert.ok([before, after].includes(unsaid));
});

test("parseMany and a set of intents give what parse and a list do", () => {
  const texts = ["call Anna", "", "stop the music"];
  const expected = texts.map((text) => parser.parse(text, { intents: ["call"] }));
  assert.deepEqual(parser.parseMany(texts.values(), { intents: new Set(["call"]) }), expected);
  assert.deepEqual(expected.map((parse) => parse.intent), ["call", null, null]);
});

test("an option of the wrong form is refused", () => {
  const wrong = [
    { threshold: Number.NaN },
    { threshold: Infinity },
    { threshold: "0.5" },
    { now: new Date("never") },
    { now: Date.now() },
    { now: "2026-03-11T14:20:05Z" },
    { prefer: "soon" },
    { treshold: 0.5 },
  ];
  for (const options of wrong) {
    assert.throws(() => parser.parse("call Anna", options), soda.SettingError);
    assert.throws(() => parser.resolve("date", "today", options), soda.SettingError);
  }
  assert.throws(() => parser.resolve("colour", "red"), /The kinds are number/);
  assert.throws(() => parser.resolve("number", "7\ud83d"), soda.TextError);
  assert.throws(() => parser.withValues({}, { closed: ["contact"] }), /closed, but has no values/);
  assert.throws(() => parser.withValues({ contact: [] }, { close: ["contact"] }), /no option 'close'/);
});

test("a wrong type is a TypeError", () => {
  const mistakes = [
    () => parser.parse(),
    () => parser.parse(["call Anna"]),
    () => parser.parse("call Anna", { intents: "call" }),
    () => parser.parseMany("call Anna"),
    () => parser.withValues({ contact: "Mum" }),
    () => parser.withValues({ contact: { Mum: 17 } }),
    () => parser.withValues({ contact: [undefined] }),
    () => parser.withValues({ contact: ["Mum"] }, { closed: "contact" }),
    () => parser.withValues(new Map([["contact", ["Mum"]]])),
  ];
  for (const mistake of mistakes) assert.throws(mistake, TypeError);
});

test("a huge text is refused without being copied", () => {
  const before = process.memoryUsage().external;
  assert.throws(() => parser.parse("a".repeat(50e6)), { name: "TextError", message: /16 KiB/ });
  assert.ok(process.memoryUsage().external - before < 1e6);
});

test("value lists come in every form, add up by slot, and leave their parent alone", () => {
  for (const contact of [{ Zoë: "id-17" }, new Map([["Zoë", "id-17"], ["zoe", "second"]])]) {
    assert.equal(contactOf(parser.withValues({ contact }), "call zoe"), "id-17");
  }
  const mine = parser.withValues({ contact: new Set(["Zoë"]) });
  assert.equal(contactOf(mine.withValues({ room: ["Snug"] }), "call zoe"), "Zoë");
  assert.equal(contactOf(mine.withValues({ contact: ["Will"] }, { closed: ["contact"] }), "call zoe"), undefined);
  assert.notEqual(contactOf(parser, "call zoe"), "Zoë");
});

test("parsers that share a model keep their own lists, whatever happens between their parses", () => {
  let seed = 1;
  const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
  const listed = (id) => {
    const others = Array.from({ length: below(4) ** 7 }, (_, other) => [`person ${other}`, "other"]);
    return parser.withValues({ contact: new Map([...others, ["Anna", `id-${id}`]]) });
  };
  const parsers = [0, 1, 2, 3].map(listed);
  const disturbances = [
    (id) => (parsers[id] = listed(id)),
    (id) => parsers[id].resolve("number", "seven ".repeat(below(500))),
    () => parser.parse("call Anna ".repeat(below(40))),
    () => assert.throws(() => parser.withValues({ contact: ["Anna", "\ud83d"] }), soda.TextError),
    () => {},
  ];
  for (let step = 0; step < 200; step++) {
    disturbances[below(disturbances.length)](below(4));
    const id = below(4);
    assert.equal(contactOf(parsers[id], "call Anna"), `id-${id}`);
  }
});
