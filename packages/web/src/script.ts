// The package as the global `soda`, for a plain script tag or a worker's importScripts.

import { loadWith } from "./loading.js";
import type { LoadOptions, Parser, Source } from "./types.js";

export * from "./errors.js";

// A script knows its address only while it first runs. A worker knows just its own.
const ownAddress = (globalThis.document?.currentScript as HTMLScriptElement | undefined)?.src;

export function load(model: Source | PromiseLike<Source>, options?: LoadOptions): Promise<Parser> {
  return loadWith(fetch, () => (ownAddress ? new URL("soda.wasm", ownAddress) : "soda.wasm"), model, options);
}
