// The grounds to start from.
import { makeGround, OPEN, SOURCE, WALL } from "./ground.js";

/** @import { Ground } from "./ground.js" */

/** A walled garden with two gates, a marsh with a causeway, and some rocks. */
function park() {
  return makeGround(72, 120, (row, column) => {
    /** @param {number} y @param {number} x */
    const from = (y, x) => Math.hypot(row - y, column - x);
    /** @param {number} radius @param {number} gate its direction, in radians */
    const ring = (radius, gate) =>
      Math.abs(from(34, 27) - radius) < 0.9 &&
      Math.cos(Math.atan2(row - 34, column - 27) - gate) < Math.cos(3.5 / radius);
    if (from(34, 27) < 1) return SOURCE;
    if (ring(10, 2.4) || ring(21, -0.9)) return WALL;
    if (from(15, 93) < 7 || from(40, 88) < 5 || (Math.abs(column - 101.5) < 1 && row > 34)) {
      return WALL;
    }
    const marsh = Math.abs(column - 66 - 6 * Math.sin(row / 9)) < 5.5;
    return marsh && Math.abs(row - 53) > 2 ? 5 : OPEN;
  }, [62, 112]);
}

/** Few enough cells to read each one's distance. */
function numbers() {
  const drawing = [
    "..............",
    "....#.........",
    ".S..#....333..",
    "....#....333..",
    "....####.333..",
    ".........333..",
    "..###....333..",
    "..............",
  ];
  /** @type {Record<string, number>} */
  const values = { ".": OPEN, "#": WALL, S: SOURCE, 3: 3 };
  return makeGround(
    drawing.length,
    drawing[0].length,
    (row, column) => values[drawing[row][column]],
    [3, 13],
  );
}

/** A new maze each time, dug by a depth-first search. */
function maze() {
  const ground = makeGround(37, 61, () => WALL, [35, 59]);
  const { rows, columns, cells } = ground;
  const stack = [columns + 1];
  cells[stack[0]] = SOURCE;
  for (let cell; (cell = stack.at(-1)) !== undefined;) {
    const row = Math.floor(cell / columns), column = cell % columns;
    const ways = [[-1, 0], [1, 0], [0, -1], [0, 1]]
      .filter(([y, x]) => row + 2 * y < rows && column + 2 * x < columns && column + 2 * x > 0)
      .map(([y, x]) => y * columns + x)
      .filter((step) => cells[cell + 2 * step] === WALL);
    if (ways.length === 0) {
      stack.pop();
      continue;
    }
    const step = ways[Math.floor(Math.random() * ways.length)];
    cells[cell + step] = cells[cell + 2 * step] = OPEN;
    stack.push(cell + 2 * step);
  }
  return ground;
}

/** One source on open ground, which shows each metric's "circle". */
function plain() {
  return makeGround(73, 121, (row, column) => row === 36 && column === 60 ? SOURCE : OPEN, [
    14,
    104,
  ]);
}

/** @type {Map<string, () => Ground>} */
export const SCENES = new Map(Object.entries({ park, numbers, maze, plain }));
