// Sends jobs to a worker, so that the page's own thread never waits for the library.

/** @import { Jobs } from "../worker/worker.js" */

export class Solver {
  /** @type {Worker | null} */
  #worker = null;
  /** The jobs not yet answered, oldest first. @type {{ resolve: CallableFunction, reject: CallableFunction }[]} */
  #waiting = [];

  /**
   * @template {keyof Jobs} Job
   * @param {Job} job
   * @param {Parameters<Jobs[Job]>[1]} request
   * @returns {Promise<Awaited<ReturnType<Jobs[Job]>>>}
   */
  run(job, request) {
    this.#worker ??= this.#start();
    this.#worker.postMessage({ job, request });
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  #start() {
    const worker = new Worker(new URL("../worker/worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => {
      const job = this.#waiting.shift();
      if ("failure" in data) job?.reject(new Error(data.failure));
      else job?.resolve(data.answer);
    };
    worker.onerror = () => {
      this.#worker = null;
      const error = new Error("the search could not start; this page needs a recent browser");
      this.#waiting.splice(0).forEach((job) => job.reject(error));
    };
    return worker;
  }
}
