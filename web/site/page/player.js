// A play button and a slider, which step through the frames of an animation.
import { byId, html } from "./dom.js";

export class Player {
  #button = html("button", "play");
  #slider = html("input");
  #label;
  #show;
  #settle;
  #request = 0;
  #wanted = Infinity; // the frame to show, if there are so many; Infinity keeps to the last
  #watcher = new IntersectionObserver((changes) => {
    if (changes.some((change) => change.intersectionRatio >= 0.5)) this.play();
  }, { threshold: 0.5 });

  /**
   * @param {string} id of the element that receives the controls
   * @param {string} label what the slider sets
   * @param {() => void} show draws the current frame
   * @param {() => void} settle is called when the frame has stopped changing
   */
  constructor(id, label, show, settle) {
    this.#label = label;
    this.#show = show;
    this.#settle = settle;
    this.#button.type = "button";
    this.#slider.type = "range";
    this.#slider.max = "0";
    byId(id, HTMLElement).append(
      this.#button,
      html("label", "", html("span", "", label), this.#slider),
    );
    this.#button.addEventListener(
      "click",
      () => this.#request ? this.moveTo(this.frame) : this.play(),
    );
    this.#slider.addEventListener("input", () => this.moveTo(this.#slider.valueAsNumber));
    this.#pause();
  }

  get frame() {
    return Math.min(this.#wanted, this.last);
  }

  get last() {
    return Number(this.#slider.max);
  }

  /** The frame for a link: null at the end, and on the way there. */
  get stoppedAt() {
    return this.#request || this.#wanted === Infinity ? null : this.#wanted;
  }

  /** Changes the number of frames, and goes on playing if it was. @param {number} last */
  resize(last) {
    this.#slider.max = String(last);
    this.#slider.valueAsNumber = this.frame;
    this.#button.disabled = this.#slider.disabled = last === 0;
  }

  /** Stops at the end of a new animation, without drawing it. @param {number} last */
  reset(last) {
    this.#pause();
    this.#wanted = Infinity;
    this.resize(last);
  }

  /** Stops at a frame. @param {number} frame */
  moveTo(frame) {
    this.#pause();
    this.#showFrame(frame < this.last ? frame : Infinity);
    this.#settle();
  }

  /**
   * Plays once the stage has scrolled into view, unless the user has asked for less motion.
   * @param {Element} stage
   */
  autoplay(stage) {
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) this.#watcher.observe(stage);
  }

  /** Plays on to the last frame, or from the first if it is at the last. */
  play() {
    this.#pause();
    const first = this.frame < this.last ? this.frame : 0;
    const milliseconds = Math.min(600, 6000 / this.last); // for each frame
    const start = performance.now();
    const advance = () => {
      const frame = first + Math.floor((performance.now() - start) / milliseconds);
      if (frame >= this.last) return this.moveTo(this.last);
      if (frame !== this.frame) this.#showFrame(frame);
      this.#request = requestAnimationFrame(advance);
    };
    this.#name("Pause");
    advance();
  }

  /** @param {number} frame */
  #showFrame(frame) {
    this.#wanted = frame;
    this.#slider.valueAsNumber = this.frame;
    this.#show();
  }

  #pause() {
    this.#watcher.disconnect();
    cancelAnimationFrame(this.#request);
    this.#request = 0;
    this.#name("Play");
  }

  /** @param {string} action */
  #name(action) {
    this.#button.textContent = action;
    this.#button.ariaLabel = `${action}: ${this.#label}`;
  }
}
