// The microphone's button. The browser does the recognizing, and nothing is recorded until the button is pressed.

import { byId } from "./elements.js";

/** What the page uses of SpeechRecognition, which TypeScript's library lacks. */
interface Recognition {
  lang: string;
  interimResults: boolean;
  onresult: (event: { results: ArrayLike<ArrayLike<{ transcript: string }>> }) => void;
  onerror: (event: { error: string }) => void;
  onend: () => void;
  start(): void;
  stop(): void;
}

type Makers = Partial<Record<"SpeechRecognition" | "webkitSpeechRecognition", new () => Recognition>>;

const PROBLEMS: Record<string, string> = {
  aborted: "",
  "audio-capture": "No microphone was found.",
  "language-not-supported": "This browser does not recognize the model's language.",
  network: "This browser's speech recognition cannot reach its server. Typing works offline.",
  "no-speech": "Nothing was heard. Try again.",
  "not-allowed": "This page may not use the microphone. Allow it in the browser, or type.",
};

export function startSpeech(locale: string, onHeard: (text: string) => void): void {
  const speak = byId("speak");
  const problem = byId("speech-problem");
  const Maker = (globalThis as Makers).SpeechRecognition ?? (globalThis as Makers).webkitSpeechRecognition;
  if (!Maker) {
    speak.hidden = true;
    byId("speech-note").textContent = "Typed text stays here. This browser has no speech recognition.";
    return;
  }

  let listening: Recognition | null = null;
  const listen = (recognition: Recognition | null): void => {
    listening = recognition;
    speak.setAttribute("aria-pressed", String(recognition !== null));
  };
  speak.onclick = () => {
    if (listening) return listening.stop();
    const recognition = new Maker();
    recognition.lang = locale;
    recognition.interimResults = true;
    recognition.onresult = ({ results }) => onHeard(Array.from(results, (part) => part[0]?.transcript).join(""));
    recognition.onerror = ({ error }) => {
      problem.textContent = PROBLEMS[error] ?? `Speech recognition failed (${error}). Typing still works.`;
    };
    recognition.onend = () => listen(null);
    problem.textContent = "";
    listen(recognition);
    recognition.start();
  };
}
