// The dialog in which one command's intent and slots are corrected. It needs only taps, or the keyboard.

import type { Parse } from "../src/types.js";
import { addCorrection, type CorrectedSlot, REJECT } from "./corrections.js";
import { button, byId, element, removeButton } from "./elements.js";
import { type Label, labelOf, tag, tinted } from "./marks.js";
import type { Model, Range } from "./model.js";
import { commandsOf } from "./result.js";

const overlap = (one: Range, other: Range): boolean => one.start < other.end && other.start < one.end;

export class Editor {
  readonly #model: Model;
  readonly #dialog = byId<HTMLDialogElement>("editor");
  readonly #intent = byId<HTMLSelectElement>("intent");
  #text = "";
  #tokens: Range[] = [];
  #slots: CorrectedSlot[] = [];
  #selection: Range | null = null;

  constructor(model: Model) {
    this.#model = model;
    const { intents } = model.parser;
    const choices = intents.filter((intent) => intent !== REJECT).map((intent) => new Option(intent, intent));
    this.#intent.append(new Option("None: reject this sentence", REJECT), ...choices);
    this.#intent.onchange = () => this.#draw();
    byId("intent-field").hidden = !intents.length;
    byId("cancel").onclick = () => this.#dialog.close();
    byId("keep").onclick = () => this.#keep();
  }

  /** A model learns from single commands, so each of a sentence's is corrected as a sentence by itself. */
  open(parse: Parse, command: number): void {
    const commands = commandsOf(parse);
    const chosen = commands[command] ?? parse;
    const whole = { start: 0, end: parse.text.length };
    const guess = chosen.intent ?? chosen.ranking[0]?.intent;
    this.#intent.value = guess ?? REJECT;
    byId("whole").hidden = !parse.then.length;
    byId("whole").onclick = () => {
      byId("whole").hidden = true;
      this.#start(parse.text, whole, commands);
    };
    const ranges = parse.then.length ? this.#rangesOfCommands(parse.text) : [];
    this.#start(parse.text, ranges[command] ?? whole, [chosen]);
    this.#dialog.showModal();
  }

  /** As `then` does, it leaves out a command that only repeats the intent before it. */
  #rangesOfCommands(text: string): Range[] {
    let lastIntent: string | null = null;
    return this.#model.split(text).commands.filter(({ start, end }) => {
      const { intent, slots } = this.#model.parser.parse(text.slice(start, end));
      const repeats = intent !== null && intent === lastIntent && !slots.length;
      lastIntent = intent;
      return !repeats;
    });
  }

  #start(sentence: string, range: Range, commands: Parse[]): void {
    const words = sentence.slice(range.start, range.end);
    const offset = range.end - words.trimStart().length;
    this.#text = words.trim();
    this.#tokens = this.#model.split(this.#text).tokens;
    this.#selection = null;
    this.#slots = commands
      .flatMap((command) => command.slots)
      .map(({ name, role, start, end, text, value }) => ({
        name,
        role,
        start: start - offset,
        end: end - offset,
        value: value === text ? "" : value,
      }));
    this.#draw();
  }

  get #isRejected(): boolean {
    return this.#model.parser.intents.length > 0 && this.#intent.value === REJECT;
  }

  #keep(): void {
    this.#dialog.close();
    const intent = this.#model.parser.intents.length ? this.#intent.value : null;
    addCorrection({ text: this.#text, intent, slots: this.#isRejected ? [] : this.#slots });
  }

  /** The first tap takes a word, or its slot. A tap outside that extends it, and one inside narrows it. */
  #tap(token: Range): void {
    const selection = this.#selection;
    if (!selection) {
      this.#selection = this.#slots.find((slot) => overlap(slot, token)) ?? token;
    } else if (!overlap(selection, token)) {
      this.#selection = { start: Math.min(selection.start, token.start), end: Math.max(selection.end, token.end) };
    } else {
      const isAlone = selection.start === token.start && selection.end === token.end;
      this.#selection = isAlone ? null : token;
    }
    this.#draw(token);
  }

  /** Gives the selection that label, or none. */
  #mark({ start, end }: Range, label: Label | undefined): void {
    const same = this.#slots.find((slot) => slot.start === start && slot.end === end && slot.name === label?.name);
    this.#slots = this.#slots.filter((slot) => !overlap(slot, { start, end }));
    if (label) this.#slots.push({ name: label.name, role: label.role, start, end, value: same?.value ?? "" });
    this.#slots.sort((one, other) => one.start - other.start);
    this.#selection = null;
    this.#draw({ start, end });
  }

  /** What had the focus may be drawn anew, so the first word of `focused` gets it. */
  #draw(focused?: Range): void {
    byId("slot-field").hidden = this.#isRejected || !this.#model.parser.slots.length;
    const words = this.#drawWords();
    byId("slot-choice").replaceChildren(...(this.#selection ? this.#choicesFor(this.#selection) : []));
    byId("marked").replaceChildren(...this.#slots.map((slot, index) => this.#rowOf(slot, index)));
    if (focused) words[this.#tokens.findIndex((token) => overlap(token, focused))]?.focus({ preventScroll: true });
  }

  #drawWords(): HTMLElement[] {
    const line = byId("words");
    const groups = new Map<CorrectedSlot, HTMLElement>();
    line.replaceChildren();
    return this.#tokens.map((token) => {
      const word = button("word", () => this.#tap(token), this.#text.slice(token.start, token.end));
      word.setAttribute("aria-pressed", String(this.#selection !== null && overlap(this.#selection, token)));
      const slot = this.#slots.find((each) => overlap(each, token));
      if (slot && !groups.has(slot)) {
        const group = tinted(element("span", "group"), labelOf(slot));
        group.dataset.label = labelOf(slot);
        groups.set(slot, line.appendChild(group));
      }
      return ((slot && groups.get(slot)) ?? line).appendChild(word);
    });
  }

  /** The intent's own slots are a tap away, and the model's others are in a menu. */
  #choicesFor(selection: Range): HTMLElement[] {
    const { slots } = this.#model.parser;
    const usual = this.#model.intentSlots.get(this.#intent.value) ?? [];
    const others = slots.filter((slot) => !usual.includes(labelOf(slot)));
    const chips = slots
      .filter((slot) => !others.includes(slot))
      .map((slot) =>
        tinted(
          button("chip", () => this.#mark(selection, slot), labelOf(slot)),
          labelOf(slot),
        ),
      );
    const menu = element("select", { onchange: () => this.#mark(selection, others[menu.selectedIndex - 1]) });
    menu.setAttribute("aria-label", "Other slots");
    menu.append(new Option(chips.length ? "Other…" : "Choose…"), ...others.map((slot) => new Option(labelOf(slot))));
    const words = element("bdi", "", this.#text.slice(selection.start, selection.end));
    const none = button("chip", () => this.#mark(selection, undefined), "No slot");
    return [
      element("p", "small", "“", words, "” is:"),
      element("div", "chips", ...chips, others.length > 0 && menu, none),
    ];
  }

  #rowOf(slot: CorrectedSlot, index: number): HTMLElement {
    const label = labelOf(slot);
    const words = this.#text.slice(slot.start, slot.end);
    const known = this.#model.knownValues.get(slot.name) ?? [];
    const values = element("datalist", { id: `values-${index}` }, ...known.map((value) => new Option(value)));
    const value = element("input", { value: slot.value, placeholder: "as said", dir: "auto", autocapitalize: "off" });
    value.setAttribute("list", values.id);
    value.setAttribute("aria-label", `Value of ${words}`);
    value.oninput = () => {
      slot.value = value.value.trim();
    };
    // The core reads a typed slot's value from its words, and a boolean's is its role.
    const isTyped = this.#model.parser.slots.some((each) => labelOf(each) === label && each.kind);
    const isBoolean = slot.role === "true" || slot.role === "false";
    const meaning = !isTyped && !isBoolean && element("span", "value", element("span", "quiet", "→"), value, values);
    const remove = removeButton(`${label} ${words}`, () => this.#mark(slot, undefined));
    return element("li", "", element("span", "", tag(label), " ", element("bdi", "", words)), meaning, remove);
  }
}
