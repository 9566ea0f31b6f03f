// Word ladders: reads a list, finds every shortest ladder, sets puzzles and checks a player's moves.
import { download } from "./library.js";

/** @import { Library } from "./library.js" */

// A larger graph is no use as a picture.
const MOST_EDGES = 1500;
const MOST_ROWS = 100;

/**
 * @typedef {object} ListRequest
 * @property {{ name: string, bytes: Uint8Array } | null} file null for the site's own list
 * @property {number} header as the command's --header, or -1
 * @property {number} column as --column, or -1
 * @property {boolean} resize whether a move may also add or drop a letter
 */

/** The words that a puzzle may start and end with; null for any. @type {string[] | null} */
let puzzleEnds = null;
/** The site's list has words that are unfit for a classroom. Puzzles avoid them. @type {string[]} */
let rude = [];

/** @param {string} name */
async function downloadLines(name) {
  return new TextDecoder().decode(await download(name)).trim().split("\n");
}

/** @param {Library} library @param {ListRequest} request */
export async function readWords(library, { file, header, column, resize }) {
  library.file = file?.bytes ?? await download("words.txt");
  puzzleEnds = file ? null : await downloadLines("ends.txt");
  rude = file ? [] : await downloadLines("rude.txt");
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
    edges: edges.length > MOST_EDGES || texts.path?.length > MOST_ROWS ? null : edges,
    rude: rude.filter((word) => texts.from?.includes(word) || texts.path?.includes(word)),
    unlisted: [from, to].filter((word) => !spelling(library, word)),
  };
}

/** @typedef {ReturnType<typeof findLadders>} Ladders */

/** @param {Library} library @param {{ least: number, most: number, seed: number }} request */
export function drawPuzzle(library, { least, most, seed }) {
  for (;; seed++) {
    const { texts: { end }, numbers: { moves } } = library.call(
      "web_puzzle",
      least,
      most,
      seed,
      puzzleEnds,
      puzzleEnds?.length ?? 0,
    );
    if (!end) throw new Error(`no two words of this list are ${least} to ${most} moves apart`);
    // Nearly every pair passes: its par needs no rude word.
    if (politeLadder(library, end[0], end[1]).path?.length === moves[0] + 1) {
      return { from: end[0], to: end[1] };
    }
  }
}

/** @param {Library} library @param {string} from @param {string} to */
function politeLadder(library, from, to) {
  return library.call("web_ladder", from, to, rude, rude.length, 0).texts;
}

/**
 * Follows a player's words as far as each is a legal move.
 * @param {Library} library
 * @param {{ from: string, to: string, played: string[] }} request
 */
export function checkGame(library, { from, to, played }) {
  const { path: best, reason } = politeLadder(library, from, to);
  if (!best) throw new Error(`this puzzle has no answer: ${reason[0]}`);

  const rungs = [best[0]];
  let rest = best;
  let refusal = "";
  for (const word of played) {
    if (rest.length === 1) break;
    const last = rungs[rungs.length - 1];
    const move = politeLadder(library, last, word).path ?? [];
    const onward = politeLadder(library, word, to).path;
    const listed = spelling(library, word);
    if (listed && rude.includes(listed)) {
      refusal = "That word is left out of the game.";
    } else if (!listed && onward?.length !== 1) {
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

/** @param {Library} library @param {string} word @returns {string | undefined} */
function spelling(library, word) {
  return library.call("web_words_find", word).texts.word?.[0];
}
