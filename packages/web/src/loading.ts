import { Core } from "./core.js";
import { MissingRuntimeError, ModelError, SodaError } from "./errors.js";
import { parserOf } from "./parser.js";
import type { LoadOptions, Parser, Source } from "./types.js";

/** Finds a file by its path or address. */
export type Read = (place: string | URL) => Promise<Response | Uint8Array>;

/** Compiling takes longer than all else in a load, so it is done once for each soda.wasm. */
const modules = new Map<string, Promise<WebAssembly.Module>>();

const WASM_ADVICE =
  "It needs WebAssembly SIMD, and a content security policy must allow 'wasm-unsafe-eval' and fetching it. " +
  "If it lies elsewhere, give load() the option 'wasm'.";

/** A data: address holds a whole file. */
const shortened = (place: string | URL): string => String(place).slice(0, 200);

const isPlace = (source: unknown): source is string | URL => typeof source === "string" || source instanceof URL;

/** `ownWasm` is where this package's soda.wasm lies. */
export async function loadWith(
  read: Read,
  ownWasm: () => string | URL,
  model: Source | PromiseLike<Source>,
  options: LoadOptions | undefined,
): Promise<Parser> {
  const source = await model;
  const prefix = isPlace(source) ? `${shortened(source)}: ` : "";
  const reading = bytesOf(source, read).catch((cause: Error) => {
    throw new ModelError(`${prefix}The model cannot be read (${cause.message}).`, { cause });
  });
  const [file, core] = await Promise.all([reading, start(options?.wasm ?? ownWasm(), read)]);
  try {
    return parserOf(core, file);
  } catch (error) {
    throw error instanceof SodaError ? new (error.constructor as typeof SodaError)(prefix + error.message) : error;
  }
}

async function start(wasm: Source | object, read: Read): Promise<Core> {
  const compile = async (): Promise<WebAssembly.Module> =>
    wasm instanceof WebAssembly.Module
      ? wasm
      : WebAssembly.compile((await bytesOf(wasm as Source, read)) as BufferSource);
  const place = isPlace(wasm) ? String(wasm) : "";
  try {
    const module = modules.get(place) ?? compile();
    if (place) modules.set(place, module);
    return await Core.start(await module);
  } catch (cause) {
    modules.delete(place);
    const problem = `${shortened(place) || "soda.wasm"} cannot be started (${(cause as Error).message}).`;
    throw new MissingRuntimeError(`${problem} ${WASM_ADVICE}`, { cause });
  }
}

/** It goes by shape, because `instanceof` fails for what comes from a frame or a test runner's sandbox. */
async function bytesOf(source: Source, read: Read): Promise<Uint8Array> {
  const file = isPlace(source) ? await read(source) : source;
  if (ArrayBuffer.isView(file)) return new Uint8Array(file.buffer, file.byteOffset, file.byteLength);
  const { ok, status, arrayBuffer, byteLength } = (file ?? {}) as Partial<Response & ArrayBuffer>;
  if (ok === false) throw new Error(`HTTP ${status}`);
  if (arrayBuffer) return new Uint8Array(await (file as Blob).arrayBuffer());
  if (byteLength === undefined) throw new TypeError("it is neither bytes nor an address");
  return new Uint8Array(file as ArrayBuffer);
}
