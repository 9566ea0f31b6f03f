// The thread on which the library runs. It does the jobs that page/solver.js sends, in order.
import { measureField } from "./distance.js";
import { checkGame, drawPuzzle, findLadders, readWords } from "./ladder.js";
import { Library } from "./library.js";
import { openLock } from "./lock.js";

const jobs = { openLock, readWords, findLadders, drawPuzzle, checkGame, measureField };
/** @typedef {typeof jobs} Jobs */

const library = Library.load();
let previous = Promise.resolve();

/** @param {MessageEvent<{ job: keyof Jobs, request: never }>} event */
self.onmessage = ({ data: { job, request } }) => {
  previous = previous.then(async () => {
    try {
      self.postMessage({ answer: await jobs[job](await library, request) });
    } catch (error) {
      self.postMessage({ failure: error instanceof Error ? error.message : String(error) });
    }
  });
};
