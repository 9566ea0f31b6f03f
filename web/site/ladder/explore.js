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

/** @returns {[string, string][]} */
export function link() {
  return [["from", from.value], ["to", to.value], ["avoid", avoid.value]];
}

/** @param {Solver} solver */
export async function show(solver) {
  const request = { from: from.value.trim(), to: to.value.trim(), avoid: entriesOf(avoid.value) };
  if (!request.from || !request.to) throw new Error("type a word in both From and To");
  const ladders = await solver.run("findLadders", request);
  const { path, edges, unlisted } = ladders;

  showPath("ladder", "ladder", ladders);
  byId("ladder-remarks", HTMLElement).textContent = [
    ...unlisted.map((word) =>
      `“${word}” is not in the word list; only the words between the ends must be.`
    ),
    edges ? "" : "There are too many ladders to draw, so only the first is shown.",
  ].join(" ").trim();

  const graph = byId("ladder-graph", HTMLElement);
  graph.replaceChildren(
    ...path.length && edges ? [drawGraph(path, edges, graph.clientWidth - 40)] : [],
  );
  graph.scrollLeft = (graph.scrollWidth - graph.clientWidth) / 2;
}
