// The ground that is painted: a grid in which each cell is a source, a wall, or has a cost.

export const SOURCE = 0;
export const OPEN = 1; // the least cost; mud costs from 2 to MOST_COST
export const MOST_COST = 9;
export const WALL = 10;
export const MOST_SIDE = 320;

/** In the order of fw_metric. */
export const METRICS = ["taxicab", "chessboard", "octile", "euclidean"];

/**
 * Cells are numbered row by row. The route starts at the cell `walker`.
 * @typedef {{ rows: number, columns: number, cells: Uint8Array, walker: number }} Ground
 */

/**
 * @param {number} rows
 * @param {number} columns
 * @param {(row: number, column: number) => number} cellAt
 * @param {[number, number]} walker its row and column
 * @returns {Ground}
 */
export function makeGround(rows, columns, cellAt, [row, column]) {
  const cells = Uint8Array.from(
    { length: rows * columns },
    (_, cell) => cellAt(Math.floor(cell / columns), cell % columns),
  );
  return { rows, columns, cells, walker: row * columns + column };
}

/**
 * Paints a stroke with a round brush. A stroke of walls leaves no diagonal gap.
 * @param {Ground} ground
 * @param {number} from a cell
 * @param {number} to another
 * @param {number} radius in cells
 * @param {number} value
 */
export function paint({ rows, columns, cells }, from, to, radius, value) {
  let row = Math.floor(from / columns), column = from % columns;
  const down = Math.floor(to / columns) - row, across = to % columns - column;
  for (let downs = 0, acrosses = 0;;) {
    for (let y = Math.max(0, row - radius); y <= Math.min(rows - 1, row + radius); y++) {
      for (let x = Math.max(0, column - radius); x <= Math.min(columns - 1, column + radius); x++) {
        if (Math.hypot(y - row, x - column) <= radius + 0.4) cells[y * columns + x] = value;
      }
    }
    if (row * columns + column === to) return;
    // Step along the axis that is further behind the straight line.
    if ((downs + 0.5) * Math.abs(across) < (acrosses + 0.5) * Math.abs(down)) {
      row += Math.sign(down);
      downs++;
    } else {
      column += Math.sign(across);
      acrosses++;
    }
  }
}

/**
 * The cells of the route from a cell to its nearest source; only the two ends for a straight line,
 * and none if no source is in reach.
 * @param {import("../worker/distance.js").Field} field
 * @param {number} columns
 * @param {number} cell
 */
export function routeFrom({ distances, directions, nearest }, columns, cell) {
  const STAY = 4; // directions number the 3 × 3 cells round a cell, row by row
  if (distances[cell] === Infinity) return [];
  const route = [cell];
  if (nearest) route.push(nearest[cell]);
  while (directions && directions[cell] !== STAY) {
    cell += (Math.floor(directions[cell] / 3) - 1) * columns + directions[cell] % 3 - 1;
    route.push(cell);
  }
  return route;
}
