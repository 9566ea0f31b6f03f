// Opens a lock three ways: for its path and count, and for the layers of each kind of search.

/** @import { Library, Report } from "./library.js" */

const AUTO = 0, ONE_SIDED = 1, TWO_SIDED = 2; // fw_method
const MOST_WHEELS = 6; // the page draws every code

/** @typedef {{ backward: boolean, depth: number, size: number }} Layer */

/** @param {Report} report @returns {Layer[]} */
function layersOf({ numbers: { side = [], depth, size } }) {
  return side.map((backward, at) => ({
    backward: backward === 1,
    depth: depth[at],
    size: size[at],
  }));
}

/** @param {Library} library @param {{ target: string, dead: string[] }} request */
export function openLock(library, { target, dead }) {
  if (!/^[0-9]+$/.test(target) || target.length > MOST_WHEELS) {
    throw new Error(`the target must be 1 to ${MOST_WHEELS} digits, such as 0202`);
  }
  const wheels = target.length;
  /** @param {number} method */
  const search = (method) => library.call("web_lock", wheels, target, dead, dead.length, method);
  const { path = [], count, reason } = search(AUTO).texts;

  const isDead = new Uint8Array(10 ** wheels);
  dead.forEach((code) => isDead[Number(code)] = 1);
  /** Each code's moves from this one; all bits are set where there is no path. @param {string} code */
  const depthsFrom = (code) => {
    const output = new Uint32Array(isDead.length).fill(-1);
    if (!isDead[Number(code)]) {
      library.call("web_lock_depths", wheels, isDead, Uint32Array.from(code, Number), { output });
    }
    return output;
  };

  return {
    target,
    path,
    count: count[0],
    reason: reason[0],
    oneSided: layersOf(search(ONE_SIDED)),
    twoSided: layersOf(search(TWO_SIDED)),
    isDead,
    fromStart: depthsFrom("0".repeat(wheels)),
    fromTarget: depthsFrom(target),
  };
}

/** @typedef {ReturnType<typeof openLock>} OpenedLock */
