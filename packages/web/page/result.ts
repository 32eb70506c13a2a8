// Draws a parse: the sentence, and a card for each of its commands.

import type { Argument, Call, Parse, Resolved, Slot } from "../src/types.js";
import { button, counted, element } from "./elements.js";
import { labelOf, markedText, tag, tinted } from "./marks.js";

/** A runner-up that is less likely than this is not worth a line. */
const LEAST_SHOWN = 0.01;

export interface Shown {
  parse: Parse;
  threshold: number;
  /** Where the caller shows how long the parse takes. */
  time: HTMLElement;
  onCorrect(command: number): void;
}

export function commandsOf(parse: Parse): Parse[] {
  return [parse, ...parse.then];
}

export function resultOf({ parse, threshold, time, onCorrect }: Shown): HTMLElement[] {
  const commands = commandsOf(parse);
  const sentence = markedText(
    parse.text,
    commands.flatMap((command) => command.slots),
  );
  const count = parse.then.length > 0 && `${counted(commands.length, "command")}. `;
  const caption = element("p", "time quiet small", count, "Parsed on this device in ", time);
  const cards = commands.map((command, index) =>
    cardOf(command, threshold, parse.then.length ? index + 1 : null, () => onCorrect(index)),
  );
  const json = element("pre", "", JSON.stringify(parse, null, 2));
  return [
    element("div", "said", sentence, caption),
    ...cards,
    element("details", "", element("summary", "", "JSON"), json),
  ];
}

/** For a screen reader. */
export function summaryOf(parse: Parse): string {
  const said = (slot: Slot): string => `${slot.negated ? "not " : ""}${labelOf(slot)} ${slot.text}`;
  return commandsOf(parse)
    .map((command) => [titleOf(command), ...command.slots.map(said)].join(", "))
    .join("; then ");
}

function titleOf(command: Parse): string {
  return command.intent ?? (command.rejected ? "Rejected" : "No intent");
}

function cardOf(command: Parse, threshold: number, number: number | null, onCorrect: () => void): HTMLElement {
  const heading = element(
    "div",
    "heading",
    element("h3", "", number !== null && element("span", "number", String(number)), titleOf(command)),
    button("", onCorrect, "Correct it"),
  );
  return element(
    "article",
    command.rejected ? "rejected" : "",
    heading,
    command.rejected &&
      element("p", "quiet small", "This is no command that the model is sure of, so an app would do nothing."),
    command.call && callOf(command.call),
    command.slots.length > 0 && element("ul", "slots", ...command.slots.map(slotOf)),
    command.ranking.length > 0 && rankingOf(command, threshold),
  );
}

function callOf({ name, arguments: given, missing }: Call): HTMLElement {
  const code = element("code", "", element("b", "", name), "(", ...membersOf(given), ")");
  const lack = missing.length > 0 && element("p", "missing", `Still to ask for: ${missing.join(", ")}`);
  return element("div", "call", code, lack);
}

function membersOf(members: Record<string, Argument>): HTMLElement[] {
  return Object.entries(members).map(([name, value], index, all) => {
    const comma = index + 1 < all.length && ", ";
    return element("span", "member", `${name}: `, element("i", "", JSON.stringify(value)), comma);
  });
}

function slotOf(slot: Slot): HTMLElement {
  const meaning = slot.resolved ? readable(slot.resolved) : slot.value;
  const words = element(
    "span",
    "",
    element(slot.negated ? "s" : "span", {}, element("bdi", "", slot.text)),
    meaning !== slot.text && element("span", "quiet", " → "),
    meaning !== slot.text && element("bdi", "meaning", meaning),
    slot.negated && element("span", "ruled-out", "ruled out"),
  );
  const label = labelOf(slot);
  return tinted(element("li", "", tag(label), words, element("span", "share", percent(slot.confidence))), label);
}

function readable({ kind, value, unit }: Resolved): string {
  if (kind === "duration") return `${value} s`;
  if (kind === "percent") return `${value}%`;
  return unit ? `${value} ${unit}` : String(value);
}

function rankingOf({ ranking }: Parse, threshold: number): HTMLElement {
  const shown = ranking.slice(0, 3).filter((ranked, place) => !place || ranked.confidence >= LEAST_SHOWN);
  const rows = shown.map(({ intent, confidence }) => {
    const bar = element("span", "bar");
    bar.style.setProperty("--share", String(confidence));
    bar.style.setProperty("--threshold", String(threshold));
    return element("li", "", element("span", "", intent), bar, element("span", "share", percent(confidence)));
  });
  const legend = element("p", "quiet small", `Confidence. Under ${percent(threshold)} is rejected.`);
  return element("div", "confidence", legend, element("ol", "ranking", ...rows));
}

function percent(share: number): string {
  return `${Math.round(100 * share)}%`;
}
