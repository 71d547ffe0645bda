// Serves one JavaScript or TypeScript handler: requests on descriptor 3, replies on 4.

import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { StringDecoder } from "node:string_decoder";
import { pathToFileURL } from "node:url";

import { doubts, halt, haltIfMissed, haltIfToBlame, importLifted, present, startServing } from "./lifted.mjs";
import { importTypeScript, resolved } from "./typescript.mjs";

/**
 * @typedef {{original: string, packages: string[], known: string[], copies: string | null}} Lifted
 * @typedef {{expr: string | null, is_paired: boolean, is_picked: boolean, is_probed: boolean, lifted: Lifted | null}} Call
 * @typedef {{target: string, name: string} & Call} Settings
 * @typedef {{type: string, value: string, repeat?: number}} Tagged
 * @typedef {(...inputs: unknown[]) => unknown} Handler
 * @typedef {{exports: any, file?: string}} Loaded A module, and its file if only Node knows that
 * @typedef {(name: string) => Promise<any>} Importer
 */

const [REQUESTS, REPLIES] = [3, 4];
const STATUS_MISSING = 3;
const LONGEST_ANSWER = 4096;
const MOST_FIELDS = 8;
const NOT_IMPORTABLE = ["ERR_MODULE_NOT_FOUND", "ERR_PACKAGE_PATH_NOT_EXPORTED", "ERR_UNSUPPORTED_DIR_IMPORT"];
const TOO_LONG = { too_long: true };
// In an expression, the function that the spelling names.
const NAMED_FUNCTION = "millicore_handler";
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

/** @type {(result: any) => object} */
function encode(result) {
  /** @type {(type: string, value: string) => object} */
  const tagged = (type, value) => (value.length > LONGEST_ANSWER ? TOO_LONG : { type, value });
  if (result === null || result === undefined) return tagged("null", "null");
  switch (typeof result) {
    case "number":
      return tagged(Number.isSafeInteger(result) ? "integer" : "float", String(result));
    case "bigint":
      if (result >= LARGEST_INTEGER || result <= -LARGEST_INTEGER) return TOO_LONG;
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

/** For `--pick` to find the answer in. @type {(result: any) => Tagged} */
function encodeWhole(result) {
  const isData = typeof result === "object";
  const text = isData ? JSON.stringify(result, (_, x) => (typeof x === "bigint" ? String(x) : x)) : String(result);
  return { type: "string", value: Buffer.from(text).toString() };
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
function findHandler({ name, expr, is_paired, lifted }, exports) {
  const names = name.split(".");
  const isPlain = !expr || expr.startsWith(NAMED_FUNCTION);
  let found = holderOf(exports, names[0]);
  /** @type {any} */
  let owner;
  for (const part of names) {
    // The user's own expression makes its instance.
    if (typeof found === "function" && !(part in found)) found = isPlain ? instanceOf(found) : found.prototype;
    owner = found;
    found = owner?.[part];
  }
  if (typeof present(found) !== "function" && (isPlain || (found === undefined && !lifted?.known.includes(name)))) {
    const all = Object.entries({ ...exports, ...exports.default });
    const known = lifted?.known ?? all.filter(([, value]) => typeof value === "function").map(([key]) => key);
    const has = `function ${name}; it has: ${known.slice(0, 12).join(", ") || "none"}`;
    giveUp(lifted ? `there is no ${has}` : `it exports no ${has}. --extract also reaches what is not exported.`, STATUS_MISSING);
  }
  /** @type {Handler} */
  const handler = (...inputs) => found.call(owner, ...inputs);
  return expr ? compile(expr, is_paired, { ...exports, [NAMED_FUNCTION]: handler }) : handler;
}

/** @type {(expression: string, isPaired: boolean, exports: any) => Handler} */
function compile(expression, isPaired, exports) {
  const whole = exports.default;
  const byOwnName = typeof whole === "function" ? { [whole.name]: whole } : {};
  const scope = { ...byOwnName, ...(typeof whole === "string" ? {} : whole), ...exports };
  // A misspelt name would otherwise be a crash of the handler's on every input.
  const checked = new Proxy(scope, {
    has: (_, name) => name in scope || !(name in globalThis),
    get: (_, name) => (name in scope || typeof name === "symbol" ? scope[name] : halt(`--expr does not compile: ${name} is not defined in the file`)),
  });
  const inputs = isPaired ? "value, other" : "value";
  const lead = /\bawait\b/.test(expression) ? "async" : "";
  try {
    return new Function("scope", `with (scope) return ${lead} (${inputs}) => (${expression}\n);`)(checked);
  } catch (error) {
    return giveUp(`--expr does not compile: ${error}`);
  }
}

/** @type {(type: any) => unknown} */
function instanceOf(type) {
  try {
    return new type();
  } catch {
    return Object.create(type.prototype ?? null);
  }
}

/** @type {(handler: Handler, inputs: unknown[], count: number) => Promise<number>} */
async function cpuNanoseconds(handler, inputs, count) {
  const start = process.cpuUsage();
  for (let call = 0; call < count; call++) {
    try {
      const result = handler(...inputs);
      if (result instanceof Promise) await result;
    } catch {
      // A refusal has a cost too.
    }
  }
  const { user, system } = process.cpuUsage(start);
  return (user + system) * 1000;
}

/** @type {(settings: Settings, importHere: Importer) => Promise<{handler: Handler, file?: string}>} */
async function load(settings, importHere) {
  const { target, lifted } = settings;
  if (settings.is_probed) Object.assign(globalThis, { millicoreProbes: await import("./probes.mjs") });
  /** @type {Loaded} */
  const { exports, file } = lifted
    ? { exports: await importLifted(lifted, target, importHere) }
    : await importTarget(target, importHere).catch((error) => {
        const advice = path.isAbsolute(target) ? "\n--extract loads the function without the rest of its file, and needs no tools." : "";
        throw `${error}${advice}`;
      });
  return { handler: findHandler(settings, exports), file };
}

/** @type {(settings: Settings, importHere: Importer) => Promise<void>} */
export async function serve(settings, importHere) {
  // Without a timer, a promise that never settles would end the process instead of waiting.
  setInterval(() => {}, 1 << 30);
  const { handler, file } = await load(settings, importHere).catch((error) => {
    haltIfMissed(error);
    return giveUp(String(error));
  });
  startServing();
  const isFile = file !== undefined && path.isAbsolute(file) && fs.existsSync(file);
  const abilities = { millicore: 1, millicore_repeats: true, pairs: true };
  const greeting = { ...abilities, millicore_doubts: doubts, file: isFile ? fs.realpathSync(file) : undefined };
  let replies = `${JSON.stringify(greeting)}\n`;
  // Probes write at once, so no reply may be held back behind their lines.
  const patience = settings.is_probed ? -1 : FLUSH_MILLISECONDS;
  const flush = () => {
    fs.writeFileSync(REPLIES, replies);
    replies = "";
    return performance.now() + patience;
  };
  const [chunk, decoder] = [Buffer.alloc(1 << 16), new StringDecoder()];
  for (let pending = ""; ; ) {
    flush();
    const count = fs.readSync(REQUESTS, chunk);
    if (count === 0) process.exit(0);
    const lines = (pending + decoder.write(chunk.subarray(0, count))).split("\n");
    pending = lines.pop() ?? "";
    let due = performance.now() + patience;
    for (const line of lines) {
      const request = JSON.parse(line);
      let reply;
      try {
        const inputs = request.other ? [decode(request), decode(request.other)] : [decode(request)];
        const result = request.repeat ? cpuNanoseconds(handler, inputs, request.repeat) : handler(...inputs);
        reply = (settings.is_picked ? encodeWhole : encode)(present(await result));
      } catch (error) {
        if (settings.lifted) haltIfToBlame(error);
        reply = encodeError(error);
      }
      replies += `${JSON.stringify(reply)}\n`;
      if (performance.now() > due) due = flush();
    }
  }
}
