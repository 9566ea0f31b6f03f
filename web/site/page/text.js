// Numbers and lists, as the page writes and reads them.

/** Such as "1 move" and "1,024 codes". @param {number | string} count @param {string} noun */
export function counted(count, noun) {
  return `${BigInt(count).toLocaleString("en")} ${noun}${BigInt(count) === 1n ? "" : "s"}`;
}

/** With at most so many decimals. @param {number} value @param {number} decimals */
export function rounded(value, decimals) {
  return String(Number(value.toFixed(decimals)));
}

/** Makes a sentence of one of the library's messages. @param {string} message */
export function sentence(message) {
  return message.replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase()).replace(
    /(?<![.?])$/,
    ".",
  );
}

/** The entries of a typed list, which may be pasted with its brackets and quotes. @param {string} text */
export function entriesOf(text) {
  return text.split(/[\s,;[\]"“”]+/).map((entry) => entry.replace(/^'(.*)'$/, "$1")).filter(
    Boolean,
  );
}
