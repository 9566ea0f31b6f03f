// A canvas of square cells, drawn sharply at any size.
import { contextOf, html } from "./dom.js";
import { textOn } from "./colours.js";

/** @import { Colour } from "./colours.js" */

export class Board {
  rows = 1;
  columns = 1;
  #picture = html("canvas");

  /** @param {HTMLCanvasElement} canvas @param {() => void} redraw is called when its size changes */
  constructor(canvas, redraw) {
    this.canvas = canvas;
    this.context = contextOf(canvas);
    new ResizeObserver(redraw).observe(canvas);
  }

  /** A cell's side on the screen, in CSS pixels. */
  get side() {
    return this.canvas.clientWidth / this.columns;
  }

  /**
   * Colours every cell, for `show`.
   * @param {number} rows
   * @param {number} columns
   * @param {(cell: number) => Colour} colourOf cells are numbered row by row
   */
  fill(rows, columns, colourOf) {
    this.rows = this.#picture.height = rows;
    this.columns = this.#picture.width = columns;
    const image = new ImageData(columns, rows);
    for (let cell = 0; cell < rows * columns; cell++) {
      const colour = colourOf(cell);
      for (let part = 0; part < 3; part++) image.data[4 * cell + part] = colour[part];
      image.data[4 * cell + 3] = 255;
    }
    contextOf(this.#picture).putImageData(image, 0, 0);
  }

  /** Draws the cells, with nothing over them. After it, the context's unit is one cell. */
  show() {
    const { canvas, context, rows, columns } = this;
    canvas.style.setProperty("--shape", String(columns / rows));
    canvas.width = Math.max(1, Math.round(canvas.clientWidth * devicePixelRatio));
    canvas.height = Math.max(1, Math.round(canvas.width * rows / columns));
    context.scale(canvas.width / columns, canvas.height / rows);
    context.imageSmoothingEnabled = canvas.width < columns;
    context.drawImage(this.#picture, 0, 0);
    context.lineCap = context.lineJoin = "round";
  }

  /** A cell's centre, as x and y. @param {number} cell @returns {[number, number]} */
  centre(cell) {
    return [cell % this.columns + 0.5, Math.floor(cell / this.columns) + 0.5];
  }

  /** Draws a line after every so many cells. @param {number} every */
  rule(every) {
    const { context, rows, columns } = this;
    context.fillStyle = "rgb(30 36 48 / 18%)";
    for (let x = every; x < columns; x += every) context.fillRect(x, 0, 1 / this.side, rows);
    for (let y = every; y < rows; y += every) context.fillRect(0, y, columns, 1 / this.side);
  }

  /** @param {number} cell @param {string} text @param {Colour} background */
  label(cell, text, background) {
    const { context } = this;
    const SCALE = 100; // browsers do not draw a font of less than one unit well
    context.save();
    context.translate(...this.centre(cell));
    context.scale(1 / SCALE, 1 / SCALE);
    context.font = `${0.34 * SCALE}px system-ui, sans-serif`;
    context.textAlign = "center";
    context.textBaseline = "middle";
    context.fillStyle = textOn(background);
    context.fillText(text, 0, 0, 0.72 * SCALE);
    context.restore();
  }

  /**
   * Draws a circle with a white edge round a cell's centre.
   * @param {number} cell
   * @param {number} radius in CSS pixels
   * @param {string} colour
   */
  ring(cell, radius, colour) {
    this.context.beginPath();
    this.context.arc(...this.centre(cell), radius / this.side, 0, 2 * Math.PI);
    this.stroke(2.5, colour);
  }

  /** Strokes the context's path with a white edge. @param {number} width in CSS pixels @param {string} colour */
  stroke(width, colour) {
    const { context } = this;
    context.strokeStyle = "white";
    context.lineWidth = (width + 2.5) / this.side;
    context.stroke();
    context.strokeStyle = colour;
    context.lineWidth = width / this.side;
    context.stroke();
  }

  /** The cell under the pointer, or the nearest if it is outside. @param {MouseEvent} event */
  cellAt(event) {
    const box = this.canvas.getBoundingClientRect();
    return this.nearestCell(
      Math.floor((event.clientY - box.top) / box.height * this.rows),
      Math.floor((event.clientX - box.left) / box.width * this.columns),
    );
  }

  /** @param {number} row @param {number} column */
  nearestCell(row, column) {
    return Math.max(0, Math.min(row, this.rows - 1)) * this.columns +
      Math.max(0, Math.min(column, this.columns - 1));
  }
}
