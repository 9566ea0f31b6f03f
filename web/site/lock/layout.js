// Lays every code of a lock out on a plane.
//
// Two wheels make a block of 10 × 10 cells. Two more arrange such blocks in the same way, and so
// on. An odd first wheel arranges its ten blocks in 2 rows of 5. Each wheel runs 6 7 8 9 0 1 2 3 4
// 5, which puts the start near the middle.

const SHIFT = 4;

/** @typedef {{ rows: number, columns: number, cellOf: Uint32Array, codeAt: Uint32Array }} Layout */

/** @type {Map<number, Layout>} */
const layouts = new Map();

/** @param {number} wheels */
export function layoutOf(wheels) {
  const layout = layouts.get(wheels) ?? makeLayout(wheels);
  layouts.set(wheels, layout);
  return layout;
}

/** @param {number} wheels @returns {Layout} */
function makeLayout(wheels) {
  const block = 10 ** Math.floor(wheels / 2);
  const [rows, columns] = wheels % 2 ? [2 * block, 5 * block] : [block, block];
  const cellOf = new Uint32Array(rows * columns);
  const codeAt = new Uint32Array(rows * columns);
  for (let code = 0; code < cellOf.length; code++) {
    let row = 0, column = 0, rest = code;
    for (let scale = 1; scale < block; scale *= 10, rest = Math.floor(rest / 100)) {
      column += (rest + SHIFT) % 10 * scale;
      row += (Math.floor(rest / 10) + SHIFT) % 10 * scale;
    }
    if (wheels % 2) {
      const place = (rest + SHIFT + 3) % 10; // 0 is in the middle of the second row
      column += place % 5 * block;
      row += Math.floor(place / 5) * block;
    }
    cellOf[code] = row * columns + column;
    codeAt[cellOf[code]] = code;
  }
  return { rows, columns, cellOf, codeAt };
}
