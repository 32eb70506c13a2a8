importScripts("/node_modules/soda-nlu/soda.js", "/vectors.js");

fetchAndAnswer(soda, "/public/", { wasm: "/node_modules/soda-nlu/soda.wasm" }).then((answers) => postMessage(answers));
