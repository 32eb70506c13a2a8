// The package for Node, whose `fetch` reads no files.

import { readFile } from "node:fs/promises";
import { loadWith, type Read } from "./loading.js";
import type { LoadOptions, Parser, Source } from "./types.js";

export * from "./errors.js";

const read: Read = (place) => {
  if (/^(https?|data|blob):/i.test(String(place))) return fetch(place);
  return readFile(/^file:/i.test(String(place)) ? new URL(place) : place);
};

export function load(model: Source | PromiseLike<Source>, options?: LoadOptions): Promise<Parser> {
  return loadWith(read, () => new URL("./soda.wasm", import.meta.url), model, options);
}
