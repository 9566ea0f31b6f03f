// The distance view: its tools, its link, and when to measure again.
import { Board } from "../page/board.js";
import { byId, onFile, radios } from "../page/dom.js";
import { pack, saveLink, unpack, wholeNumber } from "../page/link.js";
import { Player } from "../page/player.js";
import { Solver } from "../page/solver.js";
import { counted, rounded } from "../page/text.js";
import { showAnswer, View } from "../page/view.js";
import { drawSight } from "./draw.js";
import { MOST_COST, MOST_SIDE, OPEN, paint, routeFrom, SOURCE, WALL } from "./ground.js";
import { groundOf, readPicture } from "./picture.js";
import { watchPointer } from "./pointer.js";
import { SCENES } from "./scenes.js";

/** @import { Ground } from "./ground.js" */

const MOST_UNDOS = 100;

export const view = new View("distance");
const solver = new Solver();
const board = new Board(byId("distance-board", HTMLCanvasElement), draw);
const reach = new Player("distance-reach", "Spread", draw, () => view.run(save, true));
const metric = radios("metric");
const tool = radios("tool");
const mudCost = byId("distance-cost", HTMLSelectElement);
const dark = byId("distance-dark", HTMLSelectElement);
const undo = byId("distance-undo", HTMLButtonElement);

let ground = sceneNamed("park");
/** The picture that the ground was last made from. @type {import("./picture.js").Picture | null} */
let picture = null;
/** The cell pointed at, where the Source and Walker tools show what a click would do. @type {number | null} */
let pointed = null;
let byKeyboard = false;
/** The last field, with the ground that it was measured on. @type {{ ground: Ground, field: import("../worker/distance.js").Field } | null} */
let measured = null;
let linkIsStale = false;
/** The grounds that Undo goes back to. @type {Ground[]} */
const earlier = [];

/** @param {string} name */
function sceneNamed(name) {
  const make = SCENES.get(name);
  if (!make) throw new Error(`the link names an unknown scene, “${name}”`);
  return make();
}

/** @param {URLSearchParams} query @returns {Promise<Ground>} */
async function groundIn(query) {
  const packed = query.get("cells");
  if (packed === null) return sceneNamed(query.get("scene") ?? "park");
  const rows = wholeNumber(query, "rows", MOST_SIDE) ?? 0;
  const columns = wholeNumber(query, "columns", MOST_SIDE) ?? 0;
  const cells = await unpack(packed, MOST_SIDE ** 2);
  if (cells.length === 0 || cells.length !== rows * columns || cells.some((cell) => cell > WALL)) {
    throw new Error(`the link's cells do not make a ground of ${rows} rows and ${columns} columns`);
  }
  return { rows, columns, cells, walker: wholeNumber(query, "walker", cells.length - 1) ?? 0 };
}

/** @param {URLSearchParams} query */
export async function open(query) {
  metric.value = query.get("metric") ?? "octile";
  const spread = wholeNumber(query, "spread", 2 * MOST_COST * MOST_SIDE ** 2);
  picture = null;
  await start(await groundIn(query));
  if (spread !== null) reach.moveTo(spread);
  else if (!query.has("cells")) reach.autoplay(board.canvas);
}

function remember() {
  if (earlier.push({ ...ground, cells: ground.cells.slice() }) > MOST_UNDOS) earlier.shift();
  undo.disabled = false;
}

function goBack() {
  const previous = earlier.pop();
  undo.disabled = earlier.length === 0;
  return previous && replaceGround(previous);
}

/** @param {Ground} fresh */
function start(fresh) {
  if (measured) remember();
  return replaceGround(fresh);
}

/** @param {Ground} fresh */
function replaceGround(fresh) {
  ground = fresh;
  measured = pointed = null; // the board still has the old ground's cells, until it is drawn
  linkIsStale = true;
  reach.reset(0);
  // On a phone, the links to the scenes are a screen below the map.
  if (board.canvas.getBoundingClientRect().top < 0) board.canvas.scrollIntoView();
  return measure();
}

async function measure() {
  const cells = ground.cells.slice();
  if (tool.value === "source" && pointed !== null && cells[pointed] !== WALL) {
    cells[pointed] = SOURCE;
  }
  const request = { ground: { ...ground, cells }, metric: metric.value };
  measured = { ground: request.ground, field: await solver.run("measureField", request) };
  reach.resize(Math.ceil(measured.field.farthest));
  draw();
  if (linkIsStale) await save();
}

/** Its own function, so that the view tells it from work that the user asked for. */
function preview() {
  return measure();
}

async function save() {
  linkIsStale = false;
  const { rows, columns, cells, walker } = ground;
  saveLink("distance", [
    ["metric", metric.value],
    ["spread", reach.stoppedAt],
    ...Object.entries({ rows, columns, walker, cells: await pack(cells) }),
  ]);
}

function draw() {
  if (!measured) return;
  const { field, ground: { columns, cells } } = measured;
  const walker = tool.value === "walker" && pointed !== null ? pointed : ground.walker;
  const route = routeFrom(field, columns, walker);
  drawSight(board, {
    ...measured,
    reach: reach.frame,
    walker,
    route,
    cursor: byKeyboard ? pointed : null,
  });

  const place = `row ${Math.floor(walker / columns)}, column ${walker % columns}`;
  const steps = field.directions
    ? `in ${counted(Math.max(0, route.length - 1), "step")}`
    : "in a straight line";
  const cause = !cells.includes(SOURCE)
    ? "There is no source: paint one."
    : cells[walker] === WALL
    ? "The walker is on a wall."
    : "Walls cut the walker off from every source.";
  showAnswer(
    "distance-answer",
    route.length ? `Distance ${rounded(field.distances[walker], 2)}` : "No route",
    route.length ? `${steps}, from ${place}` : cause,
  );
  byId("distance-farthest", HTMLElement).textContent = rounded(field.farthest, 1);
  byId("distance-spread", HTMLElement).textContent = reach.frame < reach.last
    ? `up to ${reach.frame}`
    : "everywhere";
}

/** @param {number | null} cell @param {boolean} keyboard */
function point(cell, keyboard) {
  if (!measured) return;
  if (cell === pointed && keyboard === byKeyboard) return;
  [pointed, byKeyboard] = [cell, keyboard];
  if (tool.value === "source") view.run(preview, true);
  else if (tool.value === "walker" || keyboard || cell === null) draw();
}

/** @param {number} from @param {number} to @param {boolean} isFirst of a drag */
function stroke(from, to, isFirst) {
  if (!measured) return;
  if (isFirst) remember();
  const scale = Math.max(ground.rows, ground.columns) / 120;
  /** A brush's value, and its radius on a ground 120 cells wide. @type {Record<string, number[]>} */
  const brushes = {
    source: [SOURCE, 0],
    wall: [WALL, 1],
    mud: [Number(mudCost.value), 3],
    erase: [OPEN, 3],
  };
  if (tool.value === "walker") {
    ground.walker = to;
  } else {
    const [value, radius] = brushes[tool.value];
    paint(ground, from, to, Math.floor(radius * scale), value);
  }
  changed();
}

function changed() {
  linkIsStale = true;
  view.run(measure);
}

watchPointer(board, point, stroke);
undo.addEventListener("click", () => view.run(() => goBack()));
metric.onChange(changed);
tool.onChange(() => view.run(measure));
mudCost.addEventListener("change", () => tool.value = "mud");
dark.addEventListener(
  "change",
  () => view.run(() => picture && start(groundOf(picture, dark.value))),
);
onFile(byId("distance-file", HTMLInputElement), view.section, (file) =>
  view.run(async () => {
    picture = await readPicture(file);
    await start(groundOf(picture, dark.value));
  }));
