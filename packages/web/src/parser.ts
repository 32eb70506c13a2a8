import { listOf, optionsOf, pairsOf } from "./arguments.js";
import type { Core, List } from "./core.js";
import { ModelError, SettingError } from "./errors.js";
import type { Kind, Parse, Parser, Resolved, SlotLabel } from "./types.js";

type Description = Pick<Parser, "intents" | "slots" | "threshold" | "fingerprint" | "locale">;

/** In the order of soda_kind, which counts from 1. */
const KINDS = "number ordinal percent duration time date money quantity interval recurrence".split(" ") as Kind[];

/** `core` must be new. */
export function parserOf(core: Core, file: Uint8Array): Parser {
  const { format, intents, slots, threshold, fingerprint } = core.open(file) as Description & { format: string };
  if (format !== "soda") {
    throw new ModelError(`This is a .${format} file. Give a .soda file, from 'soda export --native'.`);
  }
  const description = {
    intents: Object.freeze(intents),
    slots: Object.freeze(slots.map((slot): SlotLabel => Object.freeze(slot))),
    threshold,
    fingerprint,
    locale: localeOf(file),
  };
  return parserWith(core, description, []);
}

function parserWith(core: Core, description: Description, lists: List[]): Parser {
  const index = lists.length ? core.buildIndex(lists) : undefined;

  return {
    ...description,

    parse: (text, options) => core.parse(text, optionsOf(options), index) as Parse,

    parseMany(texts, options) {
      const shared = optionsOf(options);
      return listOf(texts, "The texts").map((text) => core.parse(text, shared, index) as Parse);
    },

    withValues(values, { closed = [], ...others } = {}) {
      refuseOptions(others);
      if (Symbol.iterator in values) throw new TypeError("The values must be an object with a list for each slot.");
      const closedSlots = listOf(closed, "closed");
      const isListed = (slot: string): boolean => Object.hasOwn(values, slot);
      for (const slot of closedSlots) {
        if (!isListed(slot)) throw new SettingError(`The slot '${slot}' is closed, but has no values here. List some.`);
      }
      const added = Object.entries(values).map(([slot, list]) => ({
        slot,
        closed: closedSlots.includes(slot),
        values: pairsOf(slot, list),
      }));
      return parserWith(core, description, [...lists.filter((list) => !isListed(list.slot)), ...added]);
    },

    resolve(kind, text, { now, prefer, ...others } = {}) {
      refuseOptions(others);
      const { slots, locale } = description;
      if (!KINDS.includes(kind)) {
        throw new SettingError(`There is no kind '${kind}'. The kinds are ${KINDS.join(", ")}.`);
      }
      const hasWords = slots.some((slot) => slot.kind === kind);
      // The library's own English would misread another locale's "2.499" or "3/4".
      if (locale && !hasWords) {
        throw new SettingError(`The model has no slot of the kind '${kind}', and so lacks its words in ${locale}.`);
      }
      const found = core.resolve(text, optionsOf({ now, prefer }), KINDS.indexOf(kind) + 1, hasWords);
      return found ? ({ kind, ...found } as Resolved & { kind: typeof kind }) : null;
    },
  };
}

function refuseOptions(unknown: object): void {
  for (const name in unknown) throw new SettingError(`There is no option '${name}'.`);
}

/** The manifest's section LOCL, in a file that the core has checked. docs/file-formats.md describes the bytes. */
function localeOf(file: Uint8Array): string | null {
  const FOOTER_BYTES = 32;
  const ENTRY_BYTES = 16; // name, required, offset, size
  const view = new DataView(file.buffer, file.byteOffset);
  const number = (at: number): number => view.getUint32(at, true);
  const text = (at: number, size: number): string => new TextDecoder().decode(file.slice(at, at + size));
  const manifest = number(file.length - FOOTER_BYTES);
  for (let section = 0; section < number(manifest); section++) {
    const entry = manifest + 4 + section * ENTRY_BYTES;
    if (text(entry, 4) === "LOCL") return text(manifest + number(entry + 8), number(entry + 12));
  }
  return null;
}
