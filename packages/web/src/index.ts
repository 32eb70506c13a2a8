// The package for browsers, their workers and bundlers. Its types serve node.ts and script.ts too.

import { loadWith } from "./loading.js";
import type { LoadOptions, Parser, Source } from "./types.js";

export * from "./errors.js";
export type * from "./types.js";

/**
 * Opens a .soda file from `soda export`.
 *
 *     const parser = await load("model.soda");
 *     parser.parse("turn off the kitchen lights").intent; // "turn_off"
 *
 * @throws {ModelError | MissingRuntimeError}
 */
export function load(model: Source | PromiseLike<Source>, options?: LoadOptions): Promise<Parser> {
  // Bundlers know this form, and copy the file.
  return loadWith(fetch, () => new URL("./soda.wasm", import.meta.url), model, options);
}
