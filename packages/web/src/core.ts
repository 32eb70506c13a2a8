// One model in one instance of the WebAssembly module, whose side is core.c. Its memory holds, in this order:
//
//   the core's own data | the model | the index of value lists that was last used | what the current call has taken
//
// Nothing there has to be freed. JavaScript keeps each index, and copies it in when it is needed. So the garbage
// collector takes an index with its parser, and the instance with the last parser.

import { checkedText, type Option, optionValues } from "./arguments.js";
import { DamagedModelError, ModelError, NewerModelError, SettingError, SodaError, TextError } from "./errors.js";

/** A string in the module's memory: its address, and its length in UTF-8. */
type Text = [address: number, length: number];

interface Exports {
  memory: WebAssembly.Memory;
  release(address: number): void;
  take(size: number): number;
  takeUnaligned(size: number): number;
  open(file: number, size: number): void;
  clearOptions(): void;
  findOption(...name: Text): number;
  setOption(...textNumberAndMoment: number[]): void;
  beginLists(listCount: number, valueCount: number): void;
  addList(...slotCountAndClosed: [...Text, number, boolean]): void;
  addValue(...textAndValue: [...Text, ...Text]): void;
  buildIndex(): number;
  parse(...textAndIndex: [...Text, number]): void;
  resolve(...textKindAndInModelsLanguage: [...Text, number, boolean]): void;
  split(...text: Text): void;
}

export interface List {
  slot: string;
  closed: boolean;
  values: [text: string, value: string][];
}

/** Value lists as the core has indexed them. They hold addresses, so they work only where they were built. */
export interface Index {
  /** The soda_values, which lies among the bytes. */
  values: number;
  address: number;
  bytes: Uint8Array;
}

/** A start and an end in UTF-8. */
export type ByteRange = [number, number];

/** A list or a record that the core is writing. */
interface Unfinished {
  name: string;
  isList: number;
  entries: [string, unknown][];
}

const ERRORS: Record<string, typeof SodaError> = {
  TextError,
  SettingError,
  ModelError,
  DamagedModelError,
  NewerModelError,
};

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export class Core {
  #wasm!: Exports;
  #view = new Uint8Array();
  #afterModel = 0;
  #indexInPlace: Index | undefined;

  // What the core has written, or why it could not.
  readonly #fields = new Map<number, string>(); // by address
  #unfinished: Unfinished[] = [];
  #key = "";
  #written: unknown;
  #error: SodaError | undefined;

  static async start(module: WebAssembly.Module): Promise<Core> {
    const core = new Core();
    const instance = await WebAssembly.instantiate(module, { js: core.#imports() });
    core.#wasm = instance.exports as unknown as Exports;
    return core;
  }

  /** Gives the model's description. */
  open(file: Uint8Array): unknown {
    const address = this.#wasm.take(file.length);
    this.#memory.set(file, address);
    this.#afterModel = address + file.length;
    return this.#check(this.#wasm.open(address, file.length));
  }

  buildIndex(lists: List[]): Index {
    const wasm = this.#wasm;
    this.#indexInPlace = undefined;
    this.#begin([]);
    wasm.beginLists(lists.length, lists.flatMap((list) => list.values).length);
    for (const { slot, closed, values } of lists) {
      this.#check(wasm.addList(...this.#write(slot), values.length, closed));
      for (const [text, value] of values) wasm.addValue(...this.#write(text), ...this.#write(value));
    }
    const [address, values, end] = [wasm.take(0), wasm.buildIndex(), wasm.take(0)];
    this.#check();
    return { values, address, bytes: this.#memory.slice(address, end) };
  }

  parse(text: string, options: Option[], index: Index | undefined): unknown {
    if (index && index !== this.#indexInPlace) {
      this.#memory.set(index.bytes, index.address);
      this.#indexInPlace = index;
    }
    this.#begin(options);
    return this.#check(this.#wasm.parse(...this.#write(checkedText(text)), index?.values ?? 0));
  }

  /** `kind` is a soda_kind. */
  resolve(text: string, options: Option[], kind: number, inModelsLanguage: boolean): unknown {
    this.#begin(options);
    return this.#check(this.#wasm.resolve(...this.#write(checkedText(text)), kind, inModelsLanguage));
  }

  split(text: string): [tokens: ByteRange[], commands: ByteRange[]] {
    this.#begin([]);
    return this.#check(this.#wasm.split(...this.#write(checkedText(text)))) as [ByteRange[], ByteRange[]];
  }

  /** Gives up what the last call took, and sets this one's options. */
  #begin(options: Option[]): void {
    const wasm = this.#wasm;
    const index = this.#indexInPlace;
    wasm.release(index ? index.address + index.bytes.length : this.#afterModel);
    wasm.clearOptions();
    for (const [name, given] of options) {
      const type = wasm.findOption(...this.#write(name));
      this.#check();
      for (const [text, ...numbers] of optionValues(name, type, given)) {
        this.#check(wasm.setOption(...(text === null ? [0, 0] : this.#write(text)), ...numbers));
      }
    }
  }

  /** Follows a call of the module. It throws that call's error, or gives what it wrote. */
  #check(_call?: unknown): unknown {
    const [error, written] = [this.#error, this.#written];
    this.#error = this.#written = undefined;
    if (error) throw error;
    return written;
  }

  #imports(): WebAssembly.ModuleImports {
    const nameOf = (field: number): string => {
      if (field && !this.#fields.has(field)) this.#fields.set(field, this.#read(field));
      return this.#fields.get(field) ?? this.#key;
    };
    const add = (name: string, value: unknown): void => {
      this.#unfinished.at(-1)?.entries.push([name, value]);
      this.#written = value;
    };
    return {
      fail: (name: number, message: number) => {
        this.#error = new (ERRORS[this.#read(name)] ?? SodaError)(this.#read(message));
      },
      open: (field: number, isList: number) => this.#unfinished.push({ name: nameOf(field), isList, entries: [] }),
      close: () => {
        const { name, isList, entries } = this.#unfinished.pop() as Unfinished;
        add(name, isList ? entries.map((entry) => entry[1]) : Object.fromEntries(entries));
      },
      key: (name: number, nameLength: number, role: number, roleLength: number) => {
        this.#key = this.#read(name, nameLength) + (role ? `:${this.#read(role, roleLength)}` : "");
      },
      string: (field: number, text: number, length: number) =>
        add(nameOf(field), text ? this.#read(text, length) : null),
      boolean: (field: number, value: number) => add(nameOf(field), value !== 0),
      number: (field: number, value: number) => add(nameOf(field), value),
    };
  }

  /** A view is emptied when the memory grows. */
  get #memory(): Uint8Array {
    if (!this.#view.length) this.#view = new Uint8Array(this.#wasm.memory.buffer);
    return this.#view;
  }

  /** Without a length, the text ends in NUL. */
  #read(address: number, length = this.#memory.indexOf(0, address) - address): string {
    return decoder.decode(this.#memory.subarray(address, address + length));
  }

  #write(text: string): Text {
    // The encoder would hide half of a surrogate pair by replacing it.
    if (/\p{Surrogate}/u.test(text)) throw new TextError("The text is not valid Unicode.");
    const address = this.#wasm.takeUnaligned(3 * text.length); // the most that a unit of UTF-16 takes
    return [address, encoder.encodeInto(text, this.#memory.subarray(address)).written];
  }
}
