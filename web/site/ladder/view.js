// The ladder's view: one word list, and two modes that use it.
import { byId, onFile, radios } from "../page/dom.js";
import { saveLink } from "../page/link.js";
import { Solver } from "../page/solver.js";
import { View } from "../page/view.js";
import * as explore from "./explore.js";
import * as game from "./game.js";
import { chooseList, isAwaitingFile, listLink, loadList, openList } from "./list.js";

export const view = new View("ladder");
const solver = new Solver();
const mode = radios("mode");

function current() {
  return mode.value === "play" ? game : explore;
}

/** @param {URLSearchParams} query */
export async function open(query) {
  mode.value = query.get("mode") ?? "explore";
  game.forget(); // it may be for another list
  current().open(query);
  await openList(query);
  await show();
}

async function show() {
  const shown = current();
  byId("ladder-explore", HTMLElement).hidden = shown !== explore;
  byId("ladder-game", HTMLElement).hidden = shown !== game;
  try {
    await loadList(solver);
    await shown.show(solver);
  } finally {
    saveLink("ladder", [["mode", shown === game && "play"], ...shown.link(), ...listLink()]);
  }
}

/** Makes a change, and shows the result. @param {() => unknown} change */
function update(change) {
  view.run(async () => {
    await change();
    await show();
  });
}

/** @param {string} id @param {string} event @param {() => unknown} change */
function on(id, event, change) {
  byId(id, HTMLElement).addEventListener(event, (happened) => {
    if (event === "submit") happened.preventDefault();
    update(change);
  });
}

/** @param {File | null} file */
async function changeList(file) {
  const isForLink = file && isAwaitingFile();
  await chooseList(file);
  if (!isForLink) game.forget();
}

/** Shows every answer of the puzzle. */
function reveal() {
  explore.open(
    new URLSearchParams(game.link().slice(0, 2).map(([name, word]) => [name, String(word)])),
  );
  mode.value = "explore";
  byId("ladder-explore", HTMLElement).hidden = false;
  byId("ladder-from", HTMLElement).focus();
}

mode.onChange(() => view.run(show));
byId("ladder-ends", HTMLElement).addEventListener("input", () => view.run(show));
byId("ladder-own", HTMLElement).addEventListener("input", () => view.run(show));
on("ladder-resize", "change", game.forget);
on("ladder-english", "click", () => changeList(null));
onFile(
  byId("ladder-file", HTMLInputElement),
  view.section,
  (file) => update(() => changeList(file)),
);
on("game-turn", "submit", game.move);
on("game-undo", "click", game.undo);
on("game-hint", "click", game.hint);
on("game-new", "click", game.forget);
on("game-level", "change", game.forget);
on("game-reveal", "click", reveal);
