// Draws a ground with its field and a route.
import { COLOURS, css, mix, ramp } from "../page/colours.js";
import { rounded } from "../page/text.js";
import { MOST_COST, OPEN, SOURCE, WALL } from "./ground.js";

/** @import { Board } from "../page/board.js" */
/** @import { Colour } from "../page/colours.js" */
/** @import { Field } from "../worker/distance.js" */
/** @import { Ground } from "./ground.js" */

/** From near to far, as the legend in the style sheet shows them. @type {Colour[]} */
const FIELD = [[255, 238, 150], [140, 214, 160], [56, 168, 190], [62, 104, 190], [92, 66, 160]];
/** @type {Colour} */
const SOURCE_COLOUR = [240, 110, 0];
/** @type {Colour} */
const WHITE = [255, 255, 255];
const LABELLED_SIDE = 22; // in CSS pixels: cells of this size show their distance
const MOST_RINGED_SOURCES = 24;

/**
 * @typedef {object} Sight
 * @property {Ground} ground
 * @property {Field} field
 * @property {number} reach farther cells are drawn as not yet reached
 * @property {number} walker
 * @property {number[]} route
 * @property {number | null} cursor the cell that the keyboard is on
 */

/** @param {Sight} sight @returns {(cell: number) => Colour} */
function colouring({ ground: { cells }, field: { distances, farthest, nearest }, reach }) {
  // Alternate bands of distance are lighter, like contours on a map.
  const band = Math.max(1, Math.round(farthest / 36));
  const shades = Array.from(
    { length: Math.ceil(farthest / band) + 1 },
    (_, at) => mix(ramp(FIELD, at * band / Math.max(farthest, 1)), WHITE, at % 2 ? 0.16 : 0),
  );
  return (cell) => {
    const value = cells[cell], distance = distances[cell];
    if (value === SOURCE) return SOURCE_COLOUR;
    const colour = distance <= reach && distance < Infinity
      ? shades[Math.ceil(distance / band)]
      : COLOURS.paper;
    if (value === OPEN) return colour;
    // A straight line passes over walls and mud, so they are faint then.
    if (value === WALL) return mix(colour, COLOURS.ink, nearest ? 0.25 : 1);
    return mix(colour, COLOURS.mud, (0.35 + 0.5 * value / MOST_COST) * (nearest ? 0.3 : 1));
  };
}

/** @param {Board} board @param {Sight} sight */
export function drawSight(board, sight) {
  const { ground: { rows, columns, cells }, field: { distances }, reach, walker, route, cursor } =
    sight;
  const { context } = board;
  const colourOf = colouring(sight);
  board.fill(rows, columns, colourOf);
  board.show();
  const labelled = board.side >= LABELLED_SIDE;
  const radius = Math.max(7, 0.44 * board.side);
  if (labelled) board.rule(1);

  const arrived = distances[walker] <= reach;
  if (arrived) {
    context.beginPath();
    route.forEach((cell) => context.lineTo(...board.centre(cell)));
    board.stroke(3, css(COLOURS.route));
  }
  if (labelled) {
    // The route passes behind the numbers.
    for (const cell of arrived ? route : []) disc(board, cell, 0.39, "white");
    distances.forEach((distance, cell) => {
      if (distance > reach || distance === Infinity) return;
      board.label(
        cell,
        rounded(distance, 1),
        arrived && route.includes(cell) ? WHITE : colourOf(cell),
      );
    });
  }

  /** @type {number[]} */
  const sources = [];
  cells.forEach((value, cell) => value === SOURCE && sources.push(cell));
  if (sources.length <= MOST_RINGED_SOURCES) {
    sources.forEach((cell) => board.ring(cell, radius, css(SOURCE_COLOUR)));
  }
  if (!labelled) disc(board, walker, radius / board.side, css(COLOURS.route));
  board.ring(walker, radius, css(COLOURS.route));
  if (cursor !== null) board.ring(cursor, radius + 6, css(COLOURS.ink));
}

/** @param {Board} board @param {number} cell @param {number} radius in cells @param {string} colour */
function disc(board, cell, radius, colour) {
  const { context } = board;
  context.beginPath();
  context.arc(...board.centre(cell), radius, 0, 2 * Math.PI);
  context.fillStyle = colour;
  context.fill();
}
