// Draws the graph of every shortest ladder, with a row for each move.
import { contextOf, html, svg } from "../page/dom.js";

/** @import { Ladders } from "../worker/ladder.js" */
/** @typedef {{ word: string, above: Node[], below: Node[], x: number, y: number, width: number }} Node */

const FONT = "600 17px ui-monospace, monospace"; // as in the style sheet
const HEIGHT = 34, ROW = 76, GAP = 14, MARGIN = 8;
const ruler = contextOf(html("canvas"));

/** @param {string[]} path @param {NonNullable<Ladders["edges"]>} edges @returns {Node[][]} */
function rowsOf(path, edges) {
  ruler.font = FONT;
  /** @type {Map<string, Node>[]} */
  const rows = path.map(() => new Map());
  /** @param {number} step @param {string} word */
  const nodeOf = (step, word) => {
    const y = MARGIN + HEIGHT / 2 + step * ROW;
    const node = rows[step].get(word) ??
      { word, above: [], below: [], x: 0, y, width: ruler.measureText(word).width + 22 };
    rows[step].set(word, node);
    return node;
  };
  nodeOf(0, path[0]);
  for (const { step, from, to } of edges) {
    nodeOf(step, from).below.push(nodeOf(step + 1, to));
    nodeOf(step + 1, to).above.push(nodeOf(step, from));
  }
  return rows.map((row) => [...row.values()]);
}

/** Spaces a row evenly round x = 0, and returns its width. @param {Node[]} row @param {number} gap */
function spread(row, gap) {
  const width = row.reduce((sum, node) => sum + node.width + gap, -gap);
  row.reduce((left, node) => {
    node.x = left + node.width / 2;
    return left + node.width + gap;
  }, -width / 2);
  return width;
}

/**
 * Reduces crossings by the barycentre method: sweeping down and up, it sorts each row by the mean
 * place of its neighbours in the row before.
 * @param {Node[][]} rows
 */
function untangle(rows) {
  rows.forEach((row) => spread(row, GAP));
  for (let sweep = 0; sweep < 8; sweep++) {
    const side = sweep % 2 ? "below" : "above";
    /** @param {Node} node */
    const barycentre = (node) =>
      node[side].reduce((sum, other) => sum + other.x, 0) / node[side].length;
    for (const row of (sweep % 2 ? [...rows].reverse() : rows).slice(1)) {
      spread(row.sort((left, right) => barycentre(left) - barycentre(right)), GAP);
    }
  }
}

/** The node, and all that lie on a ladder through it. @param {Node} node */
function through(node) {
  return new Set((/** @type {const} */ (["above", "below"])).flatMap((side) => {
    const reached = new Set([node]);
    for (const other of reached) other[side].forEach((next) => reached.add(next));
    return [...reached];
  }));
}

/** @param {Node} from @param {Node} to */
function curve(from, to) {
  const top = from.y + HEIGHT / 2, bottom = to.y - HEIGHT / 2, middle = (top + bottom) / 2;
  return svg("path", {
    d: `M${from.x} ${top}C${from.x} ${middle} ${to.x} ${middle} ${to.x} ${bottom}`,
  });
}

/** @param {Node} node @param {string} text */
function box({ x, y, width }, text) {
  return svg(
    "g",
    { tabindex: -1, transform: `translate(${x} ${y})` },
    svg("rect", { x: -width / 2, y: -HEIGHT / 2, width, height: HEIGHT, rx: 9 }),
    svg("text", {}, text),
  );
}

/**
 * Makes the graph one stop for Tab, within which the arrow keys move.
 * @param {Node[][]} rows
 * @param {Map<Node, SVGElement>} elements
 */
function allowArrowKeys(rows, elements) {
  rows.forEach((row, step) =>
    row.forEach((node, place) => {
      /** @param {Node[] | undefined} other */
      const nearest = (other) =>
        other?.toSorted((a, b) => Math.abs(a.x - node.x) - Math.abs(b.x - node.x))[0];
      elements.get(node)?.addEventListener("keydown", (event) => {
        const next = {
          ArrowLeft: row[place - 1],
          ArrowRight: row[place + 1],
          ArrowUp: nearest(rows[step - 1]),
          ArrowDown: nearest(rows[step + 1]),
        }[event.key];
        if (!next) return;
        event.preventDefault();
        elements.get(next)?.focus();
      });
    })
  );
  elements.get(rows[0][0])?.setAttribute("tabindex", "0");
}

/**
 * The first ladder is lit. Pointing at a word, or focusing it, lights the ladders through it.
 * @param {string[]} path
 * @param {NonNullable<Ladders["edges"]>} edges
 * @param {(word: string) => string} label how a word is shown
 * @param {number} room the width that it may spread over
 */
export function drawGraph(path, edges, label, room) {
  const rows = rowsOf(path, edges);
  untangle(rows);
  const tightest = Math.max(...rows.map((row) => spread(row, GAP))) + 2 * MARGIN;
  const longest = Math.max(...rows.map((row) => row.length));
  const gap = GAP + Math.max(0, Math.min(70, (room - tightest) / longest));
  const width = Math.max(...rows.map((row) => spread(row, gap))) + 2 * MARGIN;
  const height = (rows.length - 1) * ROW + HEIGHT + 2 * MARGIN;

  const boxes = rows.flat().map((node) => ({ node, element: box(node, label(node.word)) }));
  const lines = rows.flat().flatMap((from) =>
    from.below.map((to) => ({ from, to, element: curve(from, to) }))
  );
  const first = new Set(
    rows.flatMap((row, step) => row.filter((node) => node.word === path[step])),
  );
  /** @param {Set<Node>} lit */
  const light = (lit) => {
    boxes.forEach(({ node, element }) => element.classList.toggle("lit", lit.has(node)));
    lines.forEach(({ from, to, element }) =>
      element.classList.toggle("lit", lit.has(from) && lit.has(to))
    );
  };
  for (const { node, element } of boxes) {
    for (const event of ["pointerenter", "focus"]) {
      element.addEventListener(event, () => light(through(node)));
    }
    for (const event of ["pointerleave", "blur"]) {
      element.addEventListener(event, () => light(first));
    }
  }
  light(first);
  allowArrowKeys(rows, new Map(boxes.map(({ node, element }) => [node, element])));

  const picture = svg(
    "svg",
    { viewBox: `${-width / 2} 0 ${width} ${height}` },
    ...[...lines, ...boxes].map(({ element }) => element),
  );
  // A wide graph shrinks while its words stay legible, and after that it scrolls.
  picture.style.width = `clamp(${0.6 * width}px, 100%, ${1.15 * width}px)`;
  return picture;
}
