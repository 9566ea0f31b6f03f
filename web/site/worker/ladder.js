// Word ladders: reads a list, finds every shortest ladder, sets puzzles and checks a player's moves.
import { download } from "./library.js";

/** @import { Library } from "./library.js" */

const MOST_EDGES = 1500; // a larger graph is no use as a picture

/**
 * @typedef {object} ListRequest
 * @property {{ name: string, bytes: Uint8Array } | null} file null for the site's own list
 * @property {number} header as the command's --header, or -1
 * @property {number} column as --column, or -1
 * @property {boolean} resize whether a move may also add or drop a letter
 */

/** The words that a puzzle may start and end with; null for any. @type {string[] | null} */
let puzzleEnds = null;

/** @param {Library} library @param {ListRequest} request */
export async function readWords(library, { file, header, column, resize }) {
  library.file = file?.bytes ?? await download("words.txt");
  puzzleEnds = file
    ? null
    : new TextDecoder().decode(await download("ends.txt")).trim().split("\n");
  const name = file?.name ?? "words.txt";
  const report = library.call("web_words_read", name, !file, header, column, resize);
  return { count: report.numbers.words[0], notes: report.texts.note ?? [] };
}

/** @param {Library} library @param {{ from: string, to: string, avoid: string[] }} request */
export function findLadders(library, { from, to, avoid }) {
  const { texts, numbers } = library.call(
    "web_ladder",
    from,
    to,
    avoid,
    avoid.length,
    MOST_EDGES + 1,
  );
  const edges = (numbers.step ?? []).map((step, at) => ({
    step,
    from: texts.from[at],
    to: texts.to[at],
  }));
  return {
    path: texts.path ?? [],
    count: texts.count[0],
    reason: texts.reason[0],
    edges: edges.length > MOST_EDGES ? null : edges,
    unlisted: [from, to].filter((word) => !spelling(library, word)),
  };
}

/** @typedef {ReturnType<typeof findLadders>} Ladders */

/** @param {Library} library @param {{ least: number, most: number, seed: number }} request */
export function drawPuzzle(library, { least, most, seed }) {
  const { end } =
    library.call("web_puzzle", least, most, seed, puzzleEnds, puzzleEnds?.length ?? 0).texts;
  if (!end) throw new Error(`no two words of this list are ${least} to ${most} moves apart`);
  return { from: end[0], to: end[1] };
}

/**
 * Follows a player's words as far as each is a legal move.
 * @param {Library} library
 * @param {{ from: string, to: string, played: string[] }} request
 */
export function checkGame(library, { from, to, played }) {
  /** @param {string} start @param {string} goal */
  const ladder = (start, goal) => library.call("web_ladder", start, goal, null, 0, 0).texts;
  const { path: best, reason } = ladder(from, to);
  if (!best) throw new Error(`this puzzle has no answer: ${reason[0]}`);

  const rungs = [best[0]];
  let rest = best;
  let refusal = "";
  for (const word of played) {
    if (rest.length === 1) break;
    const last = rungs[rungs.length - 1];
    const move = ladder(last, word).path ?? [];
    const onward = ladder(word, to).path;
    if (!spelling(library, word) && onward?.length !== 1) {
      refusal = `“${word}” is not in the word list.`;
    } else if (move.length !== 2 || !onward) {
      refusal = `“${word}” is not one move from “${last}”.`;
    } else {
      rungs.push(move[1]);
      rest = onward;
      continue;
    }
    break;
  }
  return { par: best.length - 1, rungs, rest, refusal };
}

/** @typedef {ReturnType<typeof checkGame>} Game */

/** @param {Library} library @param {string} word @returns {string | undefined} */
function spelling(library, word) {
  return library.call("web_words_find", word).texts.word?.[0];
}
