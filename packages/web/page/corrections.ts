// The sentences that the user has corrected: kept by the browser, listed, and saved as SoDA's JSON Lines.

import { byId, counted, element, removeButton } from "./elements.js";
import { type Mark, markedText } from "./marks.js";

/** The intent by which training knows a sentence to reject. */
export const REJECT = "out_of_scope";

export interface CorrectedSlot extends Mark {
  /** The canonical form, or empty. */
  value: string;
}

export interface Correction {
  text: string;
  intent: string | null;
  slots: CorrectedSlot[];
}

// By the page's place and not by the model's fingerprint, so that they outlast a new export.
const KEY = `soda-corrections:${location.pathname}`;

let corrections: Correction[] = [];
let isStored = true;
let isSaved = true;

export function startCorrections(): void {
  byId("download").onclick = save;
  addEventListener("storage", () => change((all) => all, false)); // in another tab
  addEventListener("beforeunload", (event) => {
    if (!isStored && !isSaved) event.preventDefault();
  });
  change((all) => all, false);
}

/** It takes the place of an earlier one for the same sentence. */
export function addCorrection(correction: Correction): void {
  change((all) => [...all.filter((each) => each.text !== correction.text), correction]);
  byId("corrections").scrollIntoView({ behavior: "smooth", block: "nearest" });
}

function change(changed: (all: Correction[]) => Correction[], isEdit = true): void {
  try {
    if (isStored) corrections = JSON.parse(localStorage.getItem(KEY) ?? "[]");
  } catch {
    isStored = false;
  }
  corrections = changed(corrections);
  if (isEdit) {
    isSaved = !corrections.length;
    try {
      localStorage.setItem(KEY, JSON.stringify(corrections));
    } catch {
      isStored = false;
    }
  }
  draw();
}

function draw(): void {
  byId("corrections").hidden = !corrections.length;
  byId("correction-count").textContent = counted(corrections.length, "correction");
  byId("keeping").textContent = isStored
    ? "This browser keeps them until you remove them."
    : "Save them before you leave: this browser cannot keep them.";
  const rows = corrections.map(({ text, intent, slots }) => {
    const remove = removeButton(text, () => change((all) => all.filter((each) => each.text !== text)));
    const meaning = element("p", "quiet small", intent === REJECT ? "to be rejected" : intent);
    return element("li", "", element("div", "", meaning, markedText(text, slots)), remove);
  });
  byId("correction-list").replaceChildren(...rows.reverse());
}

function save(): void {
  const address = URL.createObjectURL(new Blob(corrections.map(lineOf), { type: "application/jsonl" }));
  element("a", { href: address, download: "corrections.jsonl" }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
  isSaved = true;
}

/** Training data counts code points. */
function lineOf({ text, intent, slots }: Correction): string {
  const codePoints = (units: number): number => [...text.slice(0, units)].length;
  const spans = slots.map(({ name, role, start, end, value }) => ({
    name,
    role: role ?? undefined,
    text: text.slice(start, end),
    start: codePoints(start),
    end: codePoints(end),
    value: value || undefined,
  }));
  return `${JSON.stringify({ text, intent: intent ?? undefined, slots: spans })}\n`;
}
