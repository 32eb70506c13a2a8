// Parses in Node, and prints the memory after each tenth:  node --expose-gc web.mjs MODEL SENTENCES.json PARSES
import { readFileSync } from "node:fs";
import { load, TextError } from "soda-nlu";

const [model, sentences, parses] = process.argv.slice(2);
const texts = JSON.parse(readFileSync(sentences, "utf8"));
const parser = await load(model);
const ROUND = 1000; // parses with one value list

function parseRound(round) {
  const mine = parser.withValues({ contact: { Mum: `id-${round}` } });
  for (let count = 0; count < ROUND / 2; count++) {
    const text = texts[(round + count) % texts.length];
    parser.parse(text);
    mine.parse(text, { intents: ["call", "set_timer"], expect: "duration" });
  }
  try {
    parser.parse("go ".repeat(2000));
  } catch (error) {
    if (!(error instanceof TextError)) throw error;
  }
}

/** Of processor time, which a busy machine changes little. */
function microsecondsOfAParse() {
  const start = process.cpuUsage();
  for (const text of texts) parser.parse(text);
  const { user, system } = process.cpuUsage(start);
  return (user + system) / texts.length;
}

const tenths = [];
for (let round = 1; round <= parses / ROUND; round++) {
  parseRound(round);
  if (round % (parses / ROUND / 10)) continue;
  globalThis.gc();
  globalThis.gc(); // the first leaves the buffers that it has found to a later sweep
  const { rss, heapUsed, external } = process.memoryUsage();
  tenths.push({ resident: rss, held: heapUsed + external });
}
const microseconds = Array.from({ length: 21 }, microsecondsOfAParse).sort((one, other) => one - other)[10];
console.log(JSON.stringify({ node: process.version, microseconds, tenths }));
