// The page that `soda export --web` writes.

import { SodaError } from "../src/errors.js";
import { startCorrections } from "./corrections.js";
import { Editor } from "./editor.js";
import { button, byId, counted, element } from "./elements.js";
import { labelOf, tag } from "./marks.js";
import { type Model, openModel } from "./model.js";
import { resultOf, summaryOf } from "./result.js";
import { startSpeech } from "./speech.js";
import { showTime } from "./timing.js";

const sentence = byId<HTMLInputElement>("sentence");

function show(model: Model, editor: Editor): void {
  const result = byId("result");
  const wasJsonOpen = result.querySelector("details")?.open ?? false;
  result.replaceChildren();
  byId("problem").textContent = byId("announcement").textContent = "";
  try {
    const parse = model.parser.parse(sentence.value);
    if (!model.split(parse.text).tokens.length) return;
    const onCorrect = (command: number): void => editor.open(parse, command);
    const time = element("b", "");
    result.append(...resultOf({ parse, time, threshold: model.parser.threshold, onCorrect }));
    showTime(time, () => model.parser.parse(parse.text));
    result.querySelector("details")?.toggleAttribute("open", wasJsonOpen);
    byId("announcement").textContent = summaryOf(parse);
  } catch (error) {
    if (!(error instanceof SodaError)) throw error;
    byId("problem").textContent = error.message;
  }
}

function describe({ name, bytes, parser, intentSlots }: Model): void {
  const size = bytes < 1e6 ? `${Math.round(bytes / 1e3)} KB` : `${(bytes / 1e6).toFixed(1)} MB`;
  const slots = new Set(parser.slots.map((slot) => slot.name));
  const counts = [counted(parser.intents.length, "intent"), counted(slots.size, "slot")];
  document.title = `${name} · SoDA`;
  byId("name").textContent = name;
  byId("facts").textContent = [...counts, parser.locale, size, "offline"].filter(Boolean).join(" · ");
  byId("footer").textContent = `Made with SoDA. The whole model is in this file. Fingerprint ${parser.fingerprint}.`;
  const rows = intentSlots.size ? [...intentSlots] : [["", parser.slots.map(labelOf)] as const];
  for (const [intent, labels] of rows) {
    byId("labels").append(element("li", "", element("b", "", intent), element("span", "tags", ...labels.map(tag))));
  }
}

function start(model: Model): void {
  const editor = new Editor(model);
  const say = (text: string): void => {
    sentence.value = text;
    show(model, editor);
  };
  sentence.oninput = () => show(model, editor);
  // A phone's keyboard covers the result.
  const hasMouse = matchMedia("(pointer: fine)").matches;
  sentence.onkeydown = (event) => {
    if (event.key === "Enter" && !event.isComposing) hasMouse ? sentence.select() : sentence.blur();
  };
  byId("suggestions").append(...model.suggestions.map((text) => button("chip", () => say(text), text)));
  startSpeech(model.parser.locale ?? "en-US", say);
  say(sentence.value || (model.suggestions[0] ?? ""));
  describe(model);
  startCorrections();
  if (hasMouse) {
    sentence.focus();
    sentence.select();
  }
}

openModel().then(start, (error: Error) => {
  const advice =
    error instanceof SodaError ? "" : " It needs a browser with WebAssembly SIMD, and a whole copy of this file.";
  byId("problem").textContent = `The model cannot be started. ${error.message}${advice}`;
});
