// Finds and makes elements. Text only ever becomes text nodes, so users' words are never markup.

/**
 * @template {Element} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no ${kind.name} #${id}`);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function html(tag, className = "", ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** The group of radio buttons with this name. @param {string} name */
export function radios(name) {
  const buttons = /** @type {HTMLInputElement[]} */ ([...document.getElementsByName(name)]);
  return {
    get value() {
      return buttons.find((button) => button.checked)?.value ?? "";
    },
    set value(value) {
      const button = buttons.find((button) => button.value === value);
      if (!button) throw new Error(`the link names an unknown ${name}, “${value}”`);
      button.checked = true;
    },
    /** @param {() => void} listener */
    onChange(listener) {
      buttons.forEach((button) => button.addEventListener("change", listener));
    },
  };
}

/** @param {HTMLCanvasElement} canvas */
export function contextOf(canvas) {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("this browser cannot draw on a canvas");
  return context;
}

/**
 * Gives `take` each file that is chosen with the input or dropped on the area.
 * @param {HTMLInputElement} input
 * @param {HTMLElement} area
 * @param {(file: File) => void} take
 */
export function onFile(input, area, take) {
  input.addEventListener("change", () => {
    if (input.files?.length) take(input.files[0]);
    input.value = ""; // so that the same file can be chosen again
  });
  area.addEventListener("dragover", (event) => event.preventDefault());
  area.addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    take(event.dataTransfer.files[0]);
  });
}
