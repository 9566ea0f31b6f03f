// What the three views share: they do their work in order, and show its answer or why it failed.
import { byId, html } from "./dom.js";
import { counted, sentence } from "./text.js";

export class View {
  #problem;
  #last = Promise.resolve();
  #unfinished = 0;
  /** @type {unknown} */
  #queuedLast = null;

  /** @param {string} name the start of its elements' ids */
  constructor(name) {
    this.section = byId(`${name}-view`, HTMLElement);
    this.#problem = byId(`${name}-problem`, HTMLElement);
  }

  /**
   * Runs the work after all earlier work. If the same function is already waiting at the end of the
   * queue it runs only once, so a fast mouse or fast typing builds up no backlog.
   * @param {() => unknown} work
   * @param {boolean} minor work that the user did not ask for leaves an earlier message standing
   */
  run(work, minor = false) {
    if (this.#queuedLast === work) return;
    this.#queuedLast = work;
    this.#unfinished++;
    this.section.ariaBusy = "true";
    this.#last = this.#last.then(async () => {
      if (this.#queuedLast === work) this.#queuedLast = null;
      let problem = minor ? this.#problem.textContent : "";
      try {
        await work();
      } catch (error) {
        problem = sentence(error instanceof Error ? error.message : String(error));
      }
      if (this.#problem.textContent !== problem) this.#problem.textContent = problem;
      this.section.classList.toggle("failed", problem !== "");
      this.section.ariaBusy = String(--this.#unfinished > 0);
    });
  }
}

/** Writes a view's answer. @param {string} id @param {string} headline @param {string} detail */
export function showAnswer(id, headline, detail) {
  byId(id, HTMLElement).replaceChildren(html("strong", "", headline), " ", detail);
}

/**
 * Writes the answer of a search for shortest paths, and the first of them.
 * @param {string} name of the view
 * @param {string} noun what it calls a path
 * @param {{ path: string[], count: string, reason: string }} answer
 */
export function showPath(name, noun, { path, count, reason }) {
  showAnswer(
    `${name}-answer`,
    path.length ? counted(path.length - 1, "move") : `No ${noun}`,
    path.length ? counted(count, `shortest ${noun}`) : sentence(reason),
  );
  byId(`${name}-path`, HTMLElement).replaceChildren(...path.map((state) => html("li", "", state)));
}
