// Turns the mouse, a finger and the keyboard into the same two actions on a board.

/** @import { Board } from "../page/board.js" */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * @param {Board} board
 * @param {(cell: number | null, byKeyboard: boolean) => void} point null when the pointer leaves
 * @param {(from: number, to: number, isFirst: boolean) => void} stroke a click, or part of a drag
 */
export function watchPointer(board, point, stroke) {
  const { canvas } = board;
  /** The last cell of the drag that is going on. @type {number | null} */
  let dragged = null;

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    dragged = board.cellAt(event);
    stroke(dragged, dragged, true);
  });
  canvas.addEventListener("pointermove", (event) => {
    const cell = board.cellAt(event);
    if (dragged !== null) {
      stroke(dragged, cell, false);
      dragged = cell;
    }
    point(cell, false);
  });
  canvas.addEventListener("lostpointercapture", () => dragged = null);
  canvas.addEventListener("pointerleave", () => point(null, false));
  canvas.addEventListener("blur", () => point(null, false));

  // The keyboard's place is kept as shares of the board, so that it suits a board of any size.
  let down = 0.5, across = 0.5;
  const keyboardCell = () =>
    board.nearestCell(Math.floor(down * board.rows), Math.floor(across * board.columns));
  canvas.addEventListener("focus", () => {
    if (canvas.matches(":focus-visible")) point(keyboardCell(), true);
  });
  canvas.addEventListener("keydown", (event) => {
    const from = keyboardCell();
    const [rows, columns] = ARROWS[event.key] ?? [0, 0];
    const pressed = event.key === " " || event.key === "Enter";
    if (event.altKey || event.metaKey || !(rows || columns || pressed)) return;
    event.preventDefault();
    const [x, y] = board.centre(from);
    const to = board.nearestCell(Math.floor(y) + rows, Math.floor(x) + columns);
    [across, down] = [board.centre(to)[0] / board.columns, board.centre(to)[1] / board.rows];
    if (pressed || event.shiftKey) stroke(from, to, !event.repeat);
    point(to, true);
  });
}
