// Serves one JavaScript or TypeScript handler: requests on descriptor 3, replies on 4.

import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { StringDecoder } from "node:string_decoder";
import { pathToFileURL } from "node:url";

import { importTypeScript, resolved } from "./typescript.mjs";

/**
 * @typedef {{target: string, name: string, args: unknown[], kwargs: object}} Settings
 * @typedef {{type: string, value: string, repeat?: number, millicore_fields?: object[]}} Tagged
 * @typedef {(value: unknown) => unknown} Handler
 * @typedef {{exports: any, file?: string}} Loaded A module, and its file if only Node knows that
 * @typedef {(name: string) => Promise<any>} Importer
 */

const [REQUESTS, REPLIES] = [3, 4];
const STATUS_MISSING = 3;
const LONGEST_ANSWER = 4096;
const MOST_FIELDS = 8;
const NOT_IMPORTABLE = ["ERR_MODULE_NOT_FOUND", "ERR_PACKAGE_PATH_NOT_EXPORTED", "ERR_UNSUPPORTED_DIR_IMPORT"];
const HUGE = { type: "other", value: "huge" };
const LARGEST_INTEGER = 10n ** BigInt(LONGEST_ANSWER);
// Replies are sent in batches, but often enough that slow calls do not add up to look like a hang.
const FLUSH_MILLISECONDS = 4;
// The engine's TypeErrors differ from those thrown on purpose only in their words.
const ENGINE_WORDS =
  /^Cannot (read|set|destructure|use 'in'|mix BigInt|convert (undefined|null|a BigInt))|is not (a function|a constructor|iterable)|^Assignment to constant/;

/** @type {(message: string, status?: number) => never} */
const giveUp = (message, status = 1) => {
  fs.writeSync(2, `${message}\n`);
  process.exit(status);
};

/** @type {(result: any) => Tagged} */
function encode(result) {
  /** @type {(type: string, value: string) => Tagged} */
  const tagged = (type, value) => (value.length > LONGEST_ANSWER ? HUGE : { type, value });
  if (result === null || result === undefined) return tagged("null", "null");
  switch (typeof result) {
    case "number":
      return tagged(Number.isSafeInteger(result) ? "integer" : "float", String(result));
    case "bigint":
      if (result >= LARGEST_INTEGER || result <= -LARGEST_INTEGER) return HUGE;
      return tagged("integer", String(result));
    case "string":
      return tagged("string", Buffer.from(result).toString());
    case "boolean":
      return tagged("boolean", String(result));
  }
  if (!Array.isArray(result)) {
    return { ...tagged("other", result.constructor?.name ?? "Object"), millicore_fields: fieldsOf(result) };
  }
  return tagged("list", JSON.stringify(result, (_, x) => (typeof x === "bigint" ? String(x) : x)));
}

/**
 * An object's first plain members, which show a person what it holds. No getter is run.
 * @type {(object: any) => object[]}
 */
function fieldsOf(object) {
  const names = Object.keys(object).slice(0, MOST_FIELDS);
  const members = names.map((name) => [name, Object.getOwnPropertyDescriptor(object, name)?.value]);
  return members
    .filter(([, value]) => ["string", "number", "bigint", "boolean"].includes(typeof value))
    .map(([name, value]) => ({ name: Buffer.from(name.slice(0, 100)).toString(), ...encode(value) }));
}

/** @type {(error: any) => {error: string, classes: string[]}} */
function encodeError(error) {
  const message = Buffer.from(String(error?.message ?? error).slice(0, 200)).toString();
  const classes = [];
  for (let base = error; base instanceof Error; ) {
    base = Object.getPrototypeOf(base);
    classes.push(base.constructor.name);
  }
  if (error instanceof TypeError && ENGINE_WORDS.test(message)) classes.push("EngineError");
  if (/^Maximum call stack/.test(message)) classes.push("StackOverflow");
  return { error: message, classes };
}

/** @type {(request: Tagged) => unknown} */
function decode({ type, value }) {
  if (type === "string") return value;
  return type === "integer" || type === "float" ? Number(value) : JSON.parse(value);
}

/** @type {(target: string, importHere: Importer) => Promise<Loaded>} */
async function importTarget(target, importHere) {
  if (path.isAbsolute(target)) {
    const isTranslated = /\.([cm]?ts|[jt]sx)$/.test(target);
    return { exports: await (isTranslated ? importTypeScript(target) : import(pathToFileURL(target).href)) };
  }
  const require = createRequire(path.resolve("here"));
  const folders = require.resolve.paths(target) ?? [];
  const found = folders.map((folder) => path.join(folder, target)).find(fs.existsSync);
  const main = found && fs.statSync(found).isDirectory() ? path.join(found, "package.json") : found;
  const file = resolved(require, target) ?? main;
  try {
    return { exports: await importHere(target), file };
  } catch (/** @type {any} */ error) {
    if (!NOT_IMPORTABLE.includes(error?.code)) throw error;
    // A package may offer itself only to `require`, or hide the file that is asked for.
    if (resolved(require, target)) return { exports: { default: require(target) }, file };
    if (found && found === main) return { exports: await import(pathToFileURL(found).href), file };
    if (found || error.code !== "ERR_MODULE_NOT_FOUND") throw error;
    return giveUp(`there is no file or installed package ${target}`, STATUS_MISSING);
  }
}

/** @type {(exports: any, name: string) => any} */
function holderOf(exports, name) {
  // Node sees only some of what CommonJS exports, and has all of it under `default`.
  const whole = exports.default;
  if (name === "default") return whole?.__esModule ? whole : exports;
  const isInWhole = !(name in exports) || whole?.[name] === exports[name];
  const holder = isInWhole ? (whole ?? exports) : exports;
  return typeof holder === "function" && holder.name === name ? { [name]: holder } : holder;
}

/** @type {(settings: Settings, exports: any) => Handler} */
function findHandler({ name, args, kwargs }, exports) {
  const names = name.split(".");
  let found = holderOf(exports, names[0]);
  /** @type {any} */
  let owner;
  for (const part of names) {
    owner = typeof found === "function" && !(part in found) ? instanceOf(found) : found;
    found = owner?.[part];
  }
  if (typeof found !== "function") {
    const all = Object.entries({ ...exports, ...exports.default });
    const known = all.filter(([, value]) => typeof value === "function").map(([key]) => key);
    giveUp(`it exports no function ${name}; it has: ${known.slice(0, 12).join(", ") || "none"}`, STATUS_MISSING);
  }
  const extra = Object.keys(kwargs).length > 0 ? [...args, kwargs] : args;
  return (value) => found.call(owner, value, ...extra);
}

/** @type {(type: any) => unknown} */
function instanceOf(type) {
  try {
    return new type();
  } catch {
    return Object.create(type.prototype ?? null);
  }
}

/** @type {(handler: Handler, value: unknown, count: number) => Promise<number>} */
async function cpuNanoseconds(handler, value, count) {
  const start = process.cpuUsage();
  for (let call = 0; call < count; call++) {
    try {
      const result = handler(value);
      if (result instanceof Promise) await result;
    } catch {
      // A refusal has a cost too.
    }
  }
  const { user, system } = process.cpuUsage(start);
  return (user + system) * 1000;
}

/** @type {(settings: Settings, importHere: Importer) => Promise<void>} */
export async function serve(settings, importHere) {
  // Without a timer, a promise that never settles would end the process instead of waiting.
  setInterval(() => {}, 1 << 30);
  const loading = importTarget(settings.target, importHere);
  const { exports, file } = await loading.catch((error) => giveUp(String(error)));
  const handler = findHandler(settings, exports);
  const isFile = file !== undefined && path.isAbsolute(file) && fs.existsSync(file);
  const greeting = { millicore: 1, millicore_repeats: true, file: isFile ? fs.realpathSync(file) : undefined };
  let replies = `${JSON.stringify(greeting)}\n`;
  const flush = () => {
    fs.writeFileSync(REPLIES, replies);
    replies = "";
    return performance.now() + FLUSH_MILLISECONDS;
  };
  const [chunk, decoder] = [Buffer.alloc(1 << 16), new StringDecoder()];
  for (let pending = ""; ; ) {
    flush();
    const count = fs.readSync(REQUESTS, chunk);
    if (count === 0) process.exit(0);
    const lines = (pending + decoder.write(chunk.subarray(0, count))).split("\n");
    pending = lines.pop() ?? "";
    let due = performance.now() + FLUSH_MILLISECONDS;
    for (const line of lines) {
      const request = JSON.parse(line);
      let reply;
      try {
        const value = decode(request);
        const result = request.repeat ? cpuNanoseconds(handler, value, request.repeat) : handler(value);
        reply = encode(await result);
      } catch (error) {
        reply = encodeError(error);
      }
      replies += `${JSON.stringify(reply)}\n`;
      if (performance.now() > due) due = flush();
    }
  }
}
