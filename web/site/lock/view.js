// The lock's view: its form, its answer, and the two animations.
import { byId } from "../page/dom.js";
import { saveLink, wholeNumber } from "../page/link.js";
import { Player } from "../page/player.js";
import { Solver } from "../page/solver.js";
import { entriesOf } from "../page/text.js";
import { showPath, View } from "../page/view.js";
import { SearchPanel } from "./search.js";
import { showCode } from "./wheels.js";

const MOST_FRAMES = 1e6;

export const view = new View("lock");
const solver = new Solver();
const target = byId("lock-target", HTMLInputElement);
const dead = byId("lock-dead", HTMLTextAreaElement);
const pathList = byId("lock-path", HTMLElement);
const moves = new Player("lock-moves", "Move", draw, save);
const layers = new Player("lock-layers", "Layer", grow, save);
const oneSided = new SearchPanel("one-sided", draw, toggleDead);
const twoSided = new SearchPanel("two-sided", draw, toggleDead);

/** @type {import("../worker/lock.js").OpenedLock | null} */
let lock = null;

/** @param {URLSearchParams} query */
export async function open(query) {
  target.value = query.get("target") ?? target.defaultValue;
  dead.value = query.get("dead")?.replaceAll(",", ", ") ??
    (query.has("target") ? "" : dead.defaultValue);
  const move = wholeNumber(query, "move", MOST_FRAMES);
  const layer = wholeNumber(query, "layer", MOST_FRAMES);
  await solve();
  if (move === null && layer === null) return play();
  moves.moveTo(move ?? moves.last);
  layers.moveTo(layer ?? layers.last);
}

async function solve() {
  try {
    const request = { target: target.value.trim(), dead: entriesOf(dead.value) };
    lock = await solver.run("openLock", request);
    showPath("lock", "path", lock);
    moves.reset(Math.max(0, lock.path.length - 1));
    layers.reset(Math.max(0, lock.oneSided.length - 1, lock.twoSided.length - 2));
    grow();
  } finally {
    save();
  }
}

function play() {
  moves.autoplay(byId("lock-wheels", HTMLElement));
  layers.autoplay(byId("one-sided-map", HTMLElement));
}

function grow() {
  if (!lock) return;
  oneSided.grow(lock, lock.oneSided, layers.frame);
  twoSided.grow(lock, lock.twoSided, layers.frame);
  draw();
}

function draw() {
  if (!lock) return;
  const code = lock.path[moves.frame] ?? "0".repeat(lock.target.length);
  showCode(code, lock.path.length > 0 && code === lock.target);
  [...pathList.children].forEach((item, at) =>
    item.ariaCurrent = at === moves.frame ? "step" : null
  );
  oneSided.drawMap(lock.target, code);
  twoSided.drawMap(lock.target, code);
}

function save() {
  saveLink("lock", [
    ["target", target.value.trim()],
    ["dead", entriesOf(dead.value).join(",") || null],
    ["move", moves.stoppedAt],
    ["layer", layers.stoppedAt],
  ]);
}

/** @param {number} number */
function toggleDead(number) {
  if (!lock) return;
  const code = String(number).padStart(lock.target.length, "0");
  const codes = entriesOf(dead.value);
  dead.value = (codes.includes(code) ? codes.filter((other) => other !== code) : [...codes, code])
    .join(", ");
  view.run(solve);
}

async function solveAndPlay() {
  await solve();
  play();
}

const form = byId("lock-form", HTMLFormElement);
form.addEventListener("input", () => view.run(solveAndPlay));
form.addEventListener("submit", (event) => {
  event.preventDefault();
  view.run(solveAndPlay);
});
