// A puzzle to play: reach the goal in par, the fewest moves that the whole word list allows.
import { byId, html } from "../page/dom.js";
import { wholeNumber } from "../page/link.js";
import { counted } from "../page/text.js";
import { showAnswer } from "../page/view.js";
import { lettersOf } from "../worker/letters.js";

/** @import { Solver } from "../page/solver.js" */

const MOST_MOVES = 1000;

const guess = byId("game-guess", HTMLInputElement);
const level = byId("game-level", HTMLSelectElement);

/**
 * `hint` is how much is shown of the next move: nothing, the letter to change, or the word.
 * @type {{ from: string, to: string, played: string[], hint: number, hints: number } | null}
 */
let game = null;

export function forget() {
  game = null;
}

/** @param {URLSearchParams} query */
export function open(query) {
  const from = query.get("from"), to = query.get("to");
  const hint = wholeNumber(query, "hint", 2) ?? 0;
  const hints = wholeNumber(query, "hints", Number.MAX_SAFE_INTEGER) ?? 0;
  level.selectedIndex = wholeNumber(query, "level", level.length - 1) ?? 0;
  game = from && to
    ? { from, to, played: query.getAll("word").slice(0, MOST_MOVES), hint, hints }
    : null;
}

/** @returns {import("../page/link.js").Entries} */
export function link() {
  if (!game) return [];
  return [
    ["from", game.from],
    ["to", game.to],
    ...game.played.map((word) => /** @type {[string, string]} */ (["word", word])),
    ["hint", game.hint || null],
    ["hints", game.hints || null],
    ["level", level.selectedIndex || null],
  ];
}

export function move() {
  const word = guess.value.trim();
  if (word) game?.played.push(word);
}

export function undo() {
  if (game?.played.pop()) game.hint = 0;
}

export function hint() {
  if (!game || game.hint === 2) return;
  game.hint++;
  game.hints++;
}

/** The place of the first letter in which two words differ. @param {string} word @param {string} other */
function changedPlace(word, other) {
  const others = lettersOf(other.toLowerCase());
  return lettersOf(word.toLowerCase()).findIndex((letter, at) => letter !== others[at]);
}

/** A word as a row of tiles. @param {string} word @param {number} marked @param {string} kind */
function tiles(word, marked, kind) {
  const row = html(
    "li",
    kind,
    ...lettersOf(word).map((letter, at) => html("span", at === marked ? "marked" : "", letter)),
  );
  row.ariaLabel = word;
  return row;
}

/** @param {string[]} rest a best way on, from the player's last word @param {number} hint */
function hintText([word, next, ...others], hint) {
  const left = `“${word}” is ${counted(others.length + 1, "move")} from the goal.`;
  if (hint === 2) return `${left} Try “${next}”.`;
  const growth = lettersOf(next).length - lettersOf(word).length;
  const action = growth
    ? `${growth > 0 ? "Add" : "Drop"} a letter`
    : `Change letter ${changedPlace(word, next) + 1}`;
  return `${left} ${action}.`;
}

/** @param {Solver} solver */
export async function show(solver) {
  if (!game) {
    const [least, most] = level.value.split("-").map(Number);
    const [seed] = crypto.getRandomValues(new Uint32Array(1));
    game = {
      ...await solver.run("drawPuzzle", { least, most, seed }),
      played: [],
      hint: 0,
      hints: 0,
    };
    guess.value = "";
  }
  const tried = game.played.at(-1);
  const { par, rungs, rest, refusal } = await solver.run("checkGame", game).catch((error) => {
    game?.played.pop();
    throw error;
  });
  game.played = rungs.slice(1);
  if (!refusal && tried === guess.value.trim()) {
    guess.value = "";
    game.hint = 0;
  }

  const moves = game.played.length;
  const won = rest.length === 1;
  const score = moves === par
    ? "You made par!"
    : `That is ${counted(moves - par, "move")} over par.`;
  const hints = game.hints ? `, ${counted(game.hints, "hint")}` : "";
  showAnswer("game-answer", `Par ${par}`, `${counted(moves, "move")} played${hints}`);
  byId("game-message", HTMLElement).textContent = won
    ? `Solved. ${score}`
    : refusal || (game.hint ? hintText(rest, game.hint) : "");
  byId("game-rungs", HTMLElement).replaceChildren(
    ...rungs.map((word, at) =>
      tiles(word, at ? changedPlace(word, rungs[at - 1]) : -1, won && at === moves ? "goal" : "")
    ),
  );
  byId("game-goal", HTMLElement).replaceChildren(...won ? [] : [tiles(game.to, -1, "goal")]);
  const turn = byId("game-turn", HTMLElement);
  if (won && turn.contains(document.activeElement)) byId("game-message", HTMLElement).focus();
  turn.hidden = byId("game-hint", HTMLButtonElement).disabled = won;
}
