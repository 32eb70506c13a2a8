// Sentences with their slots marked. A slot has one colour all over the page.

import { element } from "./elements.js";
import type { Range } from "./model.js";

export interface Label {
  name: string;
  role: string | null;
}

export interface Mark extends Label, Range {
  negated?: boolean;
}

const FIRST_HUE = 250;
const GOLDEN_ANGLE = 137.5; // each next hue falls into the widest gap

const hues = new Map<string, number>();

export function labelOf({ name, role }: Label): string {
  return role ? `${name}:${role}` : name;
}

/** Slots that come first differ most in colour. */
export function tinted<Made extends HTMLElement>(made: Made, label: string): Made {
  if (!hues.has(label)) hues.set(label, (FIRST_HUE + hues.size * GOLDEN_ANGLE) % 360);
  made.style.setProperty("--hue", String(hues.get(label)));
  made.classList.add("tinted");
  return made;
}

export function tag(label: string): HTMLElement {
  return tinted(element("span", "tag", label), label);
}

/** `marks` are in order, and do not overlap. */
export function markedText(text: string, marks: Mark[]): HTMLElement {
  const sentence = element("p", { className: "sentence", dir: "auto" });
  let end = 0;
  for (const mark of marks) {
    const words = element("span", "", text.slice(mark.start, mark.end));
    const made = tinted(element("mark", mark.negated ? "negated" : "", words), labelOf(mark));
    // The style sheet draws the label, so that copying a sentence gives just the sentence.
    made.dataset.label = (mark.negated ? "not " : "") + labelOf(mark);
    sentence.append(text.slice(end, mark.start), made);
    end = mark.end;
  }
  sentence.append(text.slice(end));
  return sentence;
}
