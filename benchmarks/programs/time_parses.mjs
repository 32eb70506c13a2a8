// For each line of its input, prints the nanoseconds of that sentence's parse:  node time_parses.mjs MODEL SENTENCES.json
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { load } from "soda-nlu";

const [model, sentences] = process.argv.slice(2);
const texts = JSON.parse(readFileSync(sentences, "utf8"));
const parser = await load(model);
const WARM_UP = 20_000; // parses, after which V8 has optimized all that it will

for (let count = 0; count < WARM_UP; count++) parser.parse(texts[count % texts.length]);

for await (const line of createInterface({ input: process.stdin })) {
  const index = Number(line);
  parser.parse(texts.at(index - 1)); // waiting for the line has cooled the caches
  const start = process.hrtime.bigint();
  parser.parse(texts.at(index));
  console.log(String(process.hrtime.bigint() - start));
}
