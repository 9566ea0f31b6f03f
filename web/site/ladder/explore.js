// Two typed words, and every shortest ladder between them.
import { byId } from "../page/dom.js";
import { entriesOf } from "../page/text.js";
import { showPath } from "../page/view.js";
import { drawGraph } from "./graph.js";

/** @import { Solver } from "../page/solver.js" */

const from = byId("ladder-from", HTMLInputElement);
const to = byId("ladder-to", HTMLInputElement);
const avoid = byId("ladder-avoid", HTMLInputElement);

/** @param {URLSearchParams} query */
export function open(query) {
  from.value = query.get("from") ?? from.defaultValue;
  to.value = query.get("to") ?? to.defaultValue;
  avoid.value = query.get("avoid") ?? "";
}

/** @returns {import("../page/link.js").Entries} */
export function link() {
  return [["from", from.value], ["to", to.value], ["avoid", avoid.value || null]];
}

/** @param {Solver} solver */
export async function show(solver) {
  const request = { from: from.value.trim(), to: to.value.trim(), avoid: entriesOf(avoid.value) };
  if (!request.from || !request.to) throw new Error("type a word in both From and To");
  const ladders = await solver.run("findLadders", request);
  const { path, edges, unlisted, rude } = ladders;
  /** @param {string} word */
  const label = (word) => rude.includes(word) ? word[0].padEnd(word.length, "*") : word;

  showPath("ladder", "ladder", { ...ladders, path: path.map(label) });
  byId("ladder-remarks", HTMLElement).textContent = [
    ...unlisted.map((word) =>
      `“${word}” is not in the word list; only the words between the ends must be.`
    ),
    edges ? "" : "The graph is too large to draw, so only the first ladder is shown.",
    rude.length ? "Rude words are starred out." : "",
  ].filter(Boolean).join(" ");

  const graph = byId("ladder-graph", HTMLElement);
  graph.replaceChildren(
    ...path.length && edges ? [drawGraph(path, edges, label, graph.clientWidth - 40)] : [],
  );
  graph.scrollLeft = (graph.scrollWidth - graph.clientWidth) / 2;
}
