import * as soda from "soda-nlu";
import "./vectors.js";

fetchAndAnswer(soda, "/").then((answers) => postMessage(answers));
