// Letters as the command sees them, from the browser's Unicode tables and not utf8proc's.

const JOIN = 0xff; // FW_JOIN: ties a code point to the one before it, within one letter
const encoder = new TextEncoder();
const segmenter = new Intl.Segmenter("en", { granularity: "grapheme" });

// Words of these scripts, without combining marks, have one code point to a letter.
const SIMPLE = /^[ -~\p{sc=Latin}\p{sc=Greek}\u0400-\u0482]*$/u;

/** A word's letters, which are grapheme clusters. @param {string} word */
export function lettersOf(word) {
  return SIMPLE.test(word)
    ? [...word]
    : Array.from(segmenter.segment(word), (part) => part.segment);
}

/** @type {Map<string, number[]>} */
const letterKeys = new Map();

/**
 * JavaScript has no case folding. Lower, upper, lower sorts code points into the same classes,
 * except that it would turn the dotless ı into i.
 * @param {string} code
 */
function fold(code) {
  return code === "ı" ? code : code.toLowerCase().toUpperCase().toLowerCase();
}

/** @param {string} letter */
function letterKey(letter) {
  let key = letterKeys.get(letter);
  if (!key) {
    const folded = Array.from(letter.normalize("NFD"), fold).join("").normalize("NFC");
    key = [...folded].flatMap((code) => [JOIN, ...encoder.encode(code)]).slice(1);
    letterKeys.set(letter, key);
  }
  return key;
}

/** The bytes by which a word is compared, as src/formats/text/fold.c makes them. @param {string} word */
export function keyOf(word) {
  return /^[ -~]*$/.test(word)
    ? encoder.encode(word.toLowerCase())
    : lettersOf(word).flatMap(letterKey);
}

/** @param {RegExp} pattern @param {number} code */
function matches(pattern, code) {
  return pattern.test(String.fromCodePoint(code));
}

/** The functions of web/wasm/utf8proc.h. @type {Record<string, (code: number) => unknown>} */
export const unicode = {
  utf8proc_category: (code) =>
    matches(/\p{L}/u, code) ? 1 : matches(/[\p{N}\p{P}\p{S}]/u, code) ? 2 : 0,
  utf8proc_isupper: (code) => matches(/\p{Lu}/u, code),
  utf8proc_codepoint_valid: (code) => code >= 0 && code <= 0x10ffff && !matches(/\p{Cs}/u, code),
};
