// Measures the distance field of a painted ground.
import { METRICS, OPEN, SOURCE, WALL } from "../distance/ground.js";

/** @import { Ground } from "../distance/ground.js" */
/** @import { Library } from "./library.js" */

/**
 * A field has `directions` (each cell's first step) or, for straight lines, `nearest` sources.
 * @typedef {object} Field
 * @property {Float64Array} distances Infinity where a cell is not reached
 * @property {number} farthest the greatest finite distance
 * @property {Uint8Array} [directions]
 * @property {Uint32Array} [nearest]
 */

/** @param {Library} library @param {{ ground: Ground, metric: string }} request @returns {Field} */
export function measureField(library, { ground: { rows, columns, cells }, metric }) {
  const distances = new Float64Array(cells.length);
  const farthest = () =>
    distances.reduce((most, one) => one < Infinity && one > most ? one : most, 0);
  if (metric === "euclidean") {
    const nearest = new Uint32Array(cells.length);
    library.call("web_straight_distance", rows, columns, cells, { output: distances }, {
      output: nearest,
    });
    return { distances, farthest: farthest(), nearest };
  }
  const costs = cells.map((cell) => cell === SOURCE || cell === WALL ? OPEN : cell);
  const directions = new Uint8Array(cells.length);
  library.call(
    "web_walking_distance",
    rows,
    columns,
    cells,
    WALL,
    costs.some((cost) => cost > OPEN) ? costs : null,
    METRICS.indexOf(metric),
    { output: distances },
    { output: directions },
  );
  return { distances, farthest: farthest(), directions };
}
