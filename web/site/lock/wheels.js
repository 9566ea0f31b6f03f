// The lock's wheels: drums of ten digits, which turn the short way round.
import { byId, html } from "../page/dom.js";

const DEGREES = 36; // from one digit to the next
const lock = byId("lock-wheels", HTMLElement);

/** How many notches each wheel has turned in all, so that 9 to 0 is one more. @type {number[]} */
let notches = [];

function makeWheel() {
  const digits = Array.from("0123456789", (digit, at) => {
    const face = html("span", "", digit);
    face.style.setProperty("--angle", `${-at * DEGREES}deg`);
    return face;
  });
  return html("div", "wheel", html("div", "drum", ...digits));
}

/** @param {string} code @param {boolean} open whether it is the target */
export function showCode(code, open) {
  if (notches.length !== code.length) {
    notches = Array.from(code, () => 0);
    lock.replaceChildren(...notches.map(makeWheel));
  }
  notches = notches.map((turned, at) => {
    const ahead = ((Number(code[at]) - turned) % 10 + 10) % 10;
    return turned + (ahead > 5 ? ahead - 10 : ahead);
  });
  lock.querySelectorAll("div.drum").forEach((drum, at) => {
    /** @type {HTMLElement} */ (drum).style.setProperty("--angle", `${notches[at] * DEGREES}deg`);
  });
  lock.ariaLabel = `The wheels show ${code}`;
  lock.parentElement?.classList.toggle("open", open);
}
