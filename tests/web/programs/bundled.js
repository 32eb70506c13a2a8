import * as soda from "soda-nlu";
import "./vectors.js";

const worker = new Worker(new URL("./bundled-worker.js", import.meta.url), { type: "module" });
globalThis.inPage = fetchAndAnswer(soda, "/");
globalThis.inWorker = new Promise((resolve) => {
  worker.onmessage = (event) => resolve(event.data);
  worker.onerror = (event) => resolve(`${event.message}`);
});
