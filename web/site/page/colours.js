// The colours of the canvases. They are the same in the light and the dark theme.

/** @typedef {readonly [number, number, number]} Colour red, green and blue, from 0 to 255 */

/** @type {Record<"paper" | "ink" | "route" | "mud", Colour>} */
export const COLOURS = {
  paper: [243, 240, 232],
  ink: [30, 36, 48],
  route: [214, 32, 84],
  mud: [128, 78, 24],
};

/** @param {Colour} from @param {Colour} to @param {number} share from 0 to 1 @returns {Colour} */
export function mix(from, to, share) {
  /** @param {number} at */
  const part = (at) => from[at] + (to[at] - from[at]) * share;
  return [part(0), part(1), part(2)];
}

/** The colour at a share of the way through evenly spaced stops. @param {Colour[]} stops @param {number} share */
export function ramp(stops, share) {
  const place = Math.min(share, 1) * (stops.length - 1);
  const at = Math.min(Math.floor(place), stops.length - 2);
  return mix(stops[at], stops[at + 1], place - at);
}

/** @param {Colour} colour */
export function css(colour) {
  return `rgb(${colour.map(Math.round).join(" ")})`;
}

/** Ink or white, whichever shows better on the colour. @param {Colour} colour */
export function textOn([red, green, blue]) {
  return 0.3 * red + 0.6 * green + 0.1 * blue > 130 ? css(COLOURS.ink) : "white";
}
