// Turns a picture into a ground. The browser decodes it.
import { contextOf, html } from "../page/dom.js";
import { makeGround, MOST_COST, MOST_SIDE, OPEN, SOURCE, WALL } from "./ground.js";

/** @typedef {{ rows: number, columns: number, brightness: Uint8Array }} Picture */

/** Shrinks it to at most MOST_SIDE cells a side. Transparent parts are white. @param {File} file @returns {Promise<Picture>} */
export async function readPicture(file) {
  const bitmap = await createImageBitmap(file).catch(() => {
    throw new Error(
      `${file.name} is not a picture that this browser can read; try a PNG or a JPEG`,
    );
  });
  const scale = Math.min(1, MOST_SIDE / Math.max(bitmap.width, bitmap.height));
  const canvas = html("canvas");
  const rows = canvas.height = Math.max(1, Math.round(bitmap.height * scale));
  const columns = canvas.width = Math.max(1, Math.round(bitmap.width * scale));
  const context = contextOf(canvas);
  context.fillStyle = "white";
  context.fillRect(0, 0, columns, rows);
  context.imageSmoothingQuality = "high";
  context.drawImage(bitmap, 0, 0, columns, rows);
  bitmap.close();
  const { data } = context.getImageData(0, 0, columns, rows);
  const brightness = Uint8Array.from(
    { length: rows * columns },
    (_, cell) =>
      Math.round(0.299 * data[4 * cell] + 0.587 * data[4 * cell + 1] + 0.114 * data[4 * cell + 2]),
  );
  return { rows, columns, brightness };
}

/** @param {Picture} picture @param {string} dark what its dark parts are: walls, sources or mud */
export function groundOf({ rows, columns, brightness }, dark) {
  const ground = makeGround(rows, columns, (row, column) => {
    const darkness = 1 - brightness[row * columns + column] / 255;
    if (dark === "mud") return Math.round(OPEN + darkness * (MOST_COST - OPEN));
    return darkness < 0.5 ? OPEN : dark === "walls" ? WALL : SOURCE;
  }, [0, 0]);
  // So that there is something to see at once, the route runs between two far corners.
  const { cells } = ground;
  /** @param {number} cell */
  const isFree = (cell) => cell !== WALL && cell !== SOURCE;
  ground.walker = Math.max(0, cells.findLastIndex(isFree));
  if (dark !== "sources") cells[cells.findIndex(isFree)] = SOURCE;
  return ground;
}
