// Stands in for those functions of lodash that handlers use, where it is not installed. Each gives
// lodash's answer for plain data, and throws `Unlike` where it might give another.

export class Unlike extends Error {}

/** @type {(value: any) => any} */
function primitive(value) {
  if (Object(value) === value || typeof value === "symbol" || typeof value === "bigint") throw new Unlike();
  return value;
}

/** A primitive, an array or an object of no class. @type {(value: any) => any} */
function plain(value) {
  if (Array.isArray(value)) return value;
  const isRecord = Object(value) === value && Object.getPrototypeOf(value) === Object.prototype;
  return isRecord && !("length" in value) ? value : primitive(value);
}

/** For a function whose further parameters are not built. @type {(run: (...args: any[]) => unknown) => (...args: any[]) => unknown} */
const withNoOptions = (run) => (...args) => {
  if (args.length > run.length) throw new Unlike();
  return run(...args);
};

/** @type {(value: unknown) => string} */
const asText = (value) => (Object.is(value, -0) ? "-0" : String(primitive(value) ?? ""));
/** Null and undefined are spelt out. @type {(value: unknown) => string} */
const asTextStrictly = (value) => asText(value ?? String(value));
/** @type {(value: unknown) => number} */
const asNumber = (value) => Number(primitive(value));
/** @type {(value: any) => any[]} */
const asItems = (value) => Object.values(plain(value) ?? []);
/** @type {(value: any) => any[]} */
const asSequence = (value) => (typeof plain(value) === "string" || Array.isArray(value) ? asItems(value) : []);

/** @type {(value: unknown) => number} */
function asFinite(value) {
  const number = asNumber(value);
  return Number.isNaN(number) ? 0 : Math.max(-Number.MAX_VALUE, Math.min(number, Number.MAX_VALUE));
}

/** @type {(value: unknown) => number} */
function asInteger(value) {
  const number = asFinite(value);
  return Number.isInteger(number) ? number : Math.trunc(number) + 0;
}

/** Moves the decimal point in the text, where multiplying would round. @type {(number: number, places: number) => number} */
function shifted(number, places) {
  const [digits, exponent = 0] = asText(number).split("e");
  return Number(`${digits}e${Number(exponent) + places}`);
}

/** @type {(toWhole: (number: number) => number) => (value: unknown, precision: unknown) => number} */
const rounding = (toWhole) => (value, precision) => {
  const [number, places] = [asNumber(value), Math.min(asInteger(precision), 292)];
  return places && Number.isFinite(number) ? shifted(toWhole(shifted(number, places)), -places) : toWhole(number);
};

/** @type {(value: unknown, unwanted: unknown) => string} */
function trimEnd(value, unwanted) {
  const text = asText(value);
  if (unwanted === undefined) return text.trimEnd();
  let end = text.length;
  while (end > 0 && asTextStrictly(unwanted).includes(text[end - 1])) end--;
  return text.slice(0, end);
}

/** @type {(data: any, path: string) => string[]} */
function keysOf(data, path) {
  if (path in Object(data) || !/[.[]/.test(path)) return [path];
  if (!/^[\w-]+(\.[\w-]+|\[\d+\])*$/.test(path)) throw new Unlike();
  return path.split(/[.[\]]+/).filter(Boolean);
}

/** @type {(data: any, path: unknown, fallback: unknown) => unknown} */
function get(data, path, fallback) {
  const keys = Array.isArray(path) ? path.map(asTextStrictly) : keysOf(data, asTextStrictly(path));
  const found = keys.reduce((holder, key) => holder?.[key], keys.length > 0 ? data : undefined);
  return found === undefined ? fallback : found;
}

/** @type {(data: any, visit: any) => unknown} */
function forEach(data, visit) {
  if (typeof visit !== "function") throw new Unlike();
  const isIndexed = typeof data === "string" || Array.isArray(data);
  for (const [key, item] of Object.entries(plain(data) ?? [])) {
    if (visit(item, isIndexed ? Number(key) : key, data) === false) break;
  }
  return data;
}

/** @type {(data: any, test: any) => number} */
function findIndex(data, test) {
  if (typeof test !== "function") throw new Unlike();
  return asSequence(data).findIndex((item, index) => test(item, index, data));
}

/** @type {(target: any, ...sources: any[]) => unknown} */
function defaults(target, ...sources) {
  const filled = plain(target) ?? {};
  if (typeof filled !== "object" || !sources.every((source) => typeof (plain(source) ?? {}) === "object")) throw new Unlike();
  for (const [key, value] of sources.flatMap((source) => Object.entries(source ?? {}))) {
    if (filled[key] === undefined) filled[key] = value;
  }
  return filled;
}

/** @type {Record<string, (...args: any[]) => unknown>} */
export const functions = {
  isArray: Array.isArray,
  isEmpty: (value) => asItems(value).length === 0,
  isFinite: Number.isFinite,
  isInteger: Number.isInteger,
  isNaN: (value) => Number.isNaN(plain(value)),
  isNil: (value) => value === null || value === undefined,
  isNull: (value) => value === null,
  isNumber: (value) => typeof plain(value) === "number",
  isPlainObject: (value) => typeof plain(value) === "object" && value !== null && !Array.isArray(value),
  isString: (value) => typeof plain(value) === "string",
  isUndefined: (value) => value === undefined,

  toFinite: asFinite,
  toInteger: asInteger,
  toNumber: asNumber,
  ceil: rounding(Math.ceil),
  floor: rounding(Math.floor),
  round: rounding(Math.round),

  toString: asText,
  toLower: (/** @type {unknown} */ value) => asText(value).toLowerCase(),
  toUpper: (/** @type {unknown} */ value) => asText(value).toUpperCase(),
  endsWith: withNoOptions((value, end) => asText(value).endsWith(asTextStrictly(end))),
  startsWith: withNoOptions((value, start) => asText(value).startsWith(asTextStrictly(start))),
  trim: withNoOptions((value) => asText(value).trim()),
  trimEnd: withNoOptions(trimEnd),

  defaults,
  each: forEach,
  findIndex: withNoOptions(findIndex),
  forEach,
  get,
  head: (data) => asSequence(data)[0],
  last: (data) => asSequence(data).at(-1),
  keys: (data) => Object.keys(plain(data) ?? []),
  includes: withNoOptions((data, item) => (typeof data === "string" ? data : asItems(data)).includes(item)),
  indexOf: withNoOptions((data, item) => asSequence(data).findIndex((own) => [own].includes(item))),
};
