const worker = new Worker("/plain-worker.js");
globalThis.inPage = fetchAndAnswer(soda, "/public/");
globalThis.inWorker = new Promise((resolve) => {
  worker.onmessage = (event) => resolve(event.data);
  worker.onerror = (event) => resolve(`${event.message}`);
});
