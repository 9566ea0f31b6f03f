// One search's panel: a map of the codes that it has visited, and a bar for each of its layers.
import { Board } from "../page/board.js";
import { COLOURS, css, ramp } from "../page/colours.js";
import { byId, html } from "../page/dom.js";
import { counted } from "../page/text.js";
import { layoutOf } from "./layout.js";

/** @import { Colour } from "../page/colours.js" */
/** @import { Layer, OpenedLock } from "../worker/lock.js" */

/** @type {Colour[]} */
const FORWARD = [[22, 72, 160], [60, 140, 220], [160, 212, 246]];
/** @type {Colour[]} */
const BACKWARD = [[176, 72, 0], [240, 140, 30], [253, 212, 140]];
/** @type {Colour} */
const MET = [150, 70, 200];
const MOST_BARS = 62;

export class SearchPanel {
  #name;
  #board;
  /** @type {(cell: number) => Colour} */
  #colourOf = () => COLOURS.paper;

  /**
   * @param {string} name the start of its elements' ids
   * @param {() => void} redraw
   * @param {(code: number) => void} toggle is called for a code that is clicked
   */
  constructor(name, redraw, toggle) {
    this.#name = name;
    const canvas = byId(`${name}-map`, HTMLCanvasElement);
    this.#board = new Board(canvas, redraw);
    /** @param {MouseEvent} event */
    const codeUnder = (event) => layoutOf(this.#wheels).codeAt[this.#board.cellAt(event)];
    canvas.addEventListener("click", (event) => toggle(codeUnder(event)));
    canvas.addEventListener("mousemove", (event) => canvas.title = this.#text(codeUnder(event)));
  }

  get #wheels() {
    return Math.round(Math.log10(this.#board.rows * this.#board.columns));
  }

  /** @param {number} code */
  #text(code) {
    return String(code).padStart(this.#wheels, "0");
  }

  /**
   * Draws the bars and the count, and colours the map for `drawMap`.
   * @param {OpenedLock} lock
   * @param {Layer[]} layers all of the search's, in the order that they grew
   * @param {number} frame how many of them have grown, not counting the two ends
   */
  grow(lock, layers, frame) {
    const grown = layers.slice(0, frame + layers.filter((layer) => layer.depth === 0).length);
    const deepest = layers.reduce((most, layer) => Math.max(most, layer.depth), 1);
    const [forward, backward] = [false, true].map((side) =>
      grown.filter((layer) => layer.backward === side)
        .map(({ depth }) => ramp(side ? BACKWARD : FORWARD, depth / deepest))
    );
    const { target, isDead, fromStart, fromTarget } = lock;
    const { rows, columns, codeAt } = layoutOf(target.length);
    this.#colourOf = (cell) => {
      const code = codeAt[cell];
      const ahead = fromStart[code] < forward.length, behind = fromTarget[code] < backward.length;
      if (ahead) return behind ? MET : forward[fromStart[code]];
      if (behind) return backward[fromTarget[code]];
      return isDead[code] ? COLOURS.ink : COLOURS.paper;
    };
    this.#board.fill(rows, columns, this.#colourOf);
    this.#drawBars(lock, layers, grown.length, [forward, backward]);
    const visits = grown.reduce((sum, layer) => sum + layer.size, 0);
    byId(`${this.#name}-count`, HTMLElement).textContent = counted(visits, "visit");
  }

  /** @param {string} target @param {string} shown the code on the wheels */
  drawMap(target, shown) {
    const board = this.#board;
    const { cellOf, codeAt } = layoutOf(target.length);
    board.show();
    board.rule(10 ** (Math.ceil(target.length / 2) - 1));
    if (target.length <= 2) {
      codeAt.forEach((code, cell) => board.label(cell, this.#text(code), this.#colourOf(cell)));
    }
    const radius = Math.max(7, 0.44 * board.side);
    board.ring(cellOf[0], radius, css(FORWARD[0]));
    board.ring(cellOf[Number(target)], radius, css(BACKWARD[0]));
    board.ring(cellOf[Number(shown)], radius, css(COLOURS.route));
  }

  /**
   * The forward layers run down from the start, and the backward ones up from the target.
   * @param {OpenedLock} lock
   * @param {Layer[]} layers
   * @param {number} grown how many of them
   * @param {Colour[][]} colours by side and depth
   */
  #drawBars(lock, layers, grown, colours) {
    const largest = [...lock.oneSided, ...lock.twoSided].reduce(
      (most, { size }) => Math.max(most, size),
      1,
    );
    // Of very many layers, only the latest are listed.
    const first = Math.max(0, grown - MOST_BARS);
    const listed = layers.slice(first, first + MOST_BARS).map((layer, at) => ({
      ...layer,
      seen: first + at < grown,
    }));
    const ordered = [
      ...listed.filter((layer) => !layer.backward),
      ...listed.filter((layer) => layer.backward).reverse(),
    ];
    byId(`${this.#name}-layers`, HTMLElement).replaceChildren(
      ...ordered.map(({ backward, depth, size, seen }) => {
        const bar = html("span", "bar");
        bar.style.width = seen ? `${100 * size / largest}%` : "0";
        bar.style.background = seen ? css(colours[Number(backward)][depth]) : "none";
        const name = html("th", "", `${depth} from ${backward ? "target" : "start"}`);
        name.scope = "row";
        return html(
          "tr",
          seen ? "" : "later",
          name,
          html("td", "size", seen ? size.toLocaleString("en") : ""),
          html("td", "", bar),
        );
      }),
    );
  }
}
