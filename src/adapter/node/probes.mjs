// What the probes in the fuzzer's copy of a handler call. Each tells a thing only once.

import fs from "node:fs";

const REPLIES = 4;
// An operand is no longer looked at after so many visits, or so many different values.
const [MOST_VISITS, MOST_VALUES] = [128, 8];
const LONGEST_TEXT = 2000;

/** @type {Set<number>} */
const marked = new Set();
/** @type {Map<number, {visits: number, told: Set<string>}>} */
const operands = new Map();

/** @type {(number: number) => void} */
export function mark(number) {
  if (marked.has(number)) return;
  marked.add(number);
  fs.writeSync(REPLIES, `{"millicore_mark":${number}}\n`);
}

/** @type {<T>(number: number, condition: T) => T} */
export function test(number, condition) {
  mark(condition ? number : number + 1);
  return condition;
}

/** @type {<T>(number: number, value: T) => T} */
export function operand(number, value) {
  const site = operands.get(number) ?? { visits: 0, told: new Set() };
  if (site.visits++ >= MOST_VISITS || site.told.size >= MOST_VALUES) return value;
  operands.set(number, site);
  const words = partsOf(value).filter(isPlain).join(" ").slice(0, LONGEST_TEXT).replace(/[^A-Za-z0-9.+-]/g, " ");
  if (!site.told.has(words)) fs.writeSync(REPLIES, `{"millicore_operand":${number},"words":"${words}"}\n`);
  site.told.add(words);
  return value;
}

/** @type {(value: unknown) => boolean} */
const isPlain = (value) => ["string", "number", "bigint"].includes(typeof value);

/** What a container can be searched for, or else the value itself. @type {(value: unknown) => unknown[]} */
function partsOf(value) {
  if (value instanceof Map || value instanceof Set) return [...value.keys()];
  if (Array.isArray(value)) return value;
  return typeof value === "object" && value !== null ? Object.keys(value) : [value];
}
