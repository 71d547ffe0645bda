// Serves one JavaScript or TypeScript handler: requests on descriptor 3, replies on 4.

import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { StringDecoder } from "node:string_decoder";
import { pathToFileURL } from "node:url";

/**
 * @typedef {{target: string, name: string, args: unknown[], kwargs: object}} Settings
 * @typedef {{type: string, value: string, repeat?: number}} Tagged
 * @typedef {(value: unknown) => unknown} Handler
 * @typedef {(name: string) => Promise<any>} Importer
 */

const [REQUESTS, REPLIES] = [3, 4];
const STATUS_MISSING = 3;
const LONGEST_ANSWER = 4096;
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
  if (!Array.isArray(result)) return tagged("other", result.constructor?.name ?? "Object");
  return tagged("list", JSON.stringify(result, (_, x) => (typeof x === "bigint" ? String(x) : x)));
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

/** @type {(file: string) => Promise<any>} */
async function importTypeScript(file) {
  const url = pathToFileURL(file).href;
  const require = createRequire(url);
  /** @type {(name: string) => any} */
  const installed = (name) => {
    try {
      require.resolve(name);
    } catch {
      return null;
    }
    return require(name);
  };
  let failure;
  if (process.features.typescript) {
    // Stripping types does not cover enums, or imports without an extension.
    try {
      return await import(url);
    } catch (error) {
      failure = error;
      delete require.cache[file];
    }
  }
  // A failed import stays in Node's cache, so the file is loaded afresh, in tsx's own namespace.
  const tsx = installed("tsx/cjs/api");
  if (tsx) return tsx.require(file, file);
  const typescript = installed("typescript");
  if (typescript?.transpileModule) return requireTranspiled(file, require, typescript);
  const advice = "For TypeScript, run `npm install --save-dev tsx`";
  return giveUp(failure ? `${failure}\n${advice}.` : `${advice}, or use Node.js 22.18 or later.`);
}

/** @type {(file: string, require: NodeJS.Require, typescript: any) => any} */
function requireTranspiled(file, require, typescript) {
  const compilerOptions = { module: "commonjs", target: "es2022", esModuleInterop: true };
  for (const extension of [".ts", ".cts", ".mts"]) {
    require.extensions[extension] = (/** @type {any} */ module, name) => {
      const source = fs.readFileSync(name, "utf8");
      module._compile(typescript.transpileModule(source, { compilerOptions }).outputText, name);
    };
  }
  return require(file);
}

/** @type {(target: string, importHere: Importer) => Promise<any>} */
async function importTarget(target, importHere) {
  if (path.isAbsolute(target)) {
    return /\.[cm]?ts$/.test(target) ? importTypeScript(target) : import(pathToFileURL(target).href);
  }
  try {
    return await importHere(target);
  } catch (/** @type {any} */ error) {
    // A package's own list of exports may hide the file that is asked for.
    const folders = createRequire(path.resolve("here")).resolve.paths(target) ?? [];
    const file = folders.map((folder) => path.join(folder, target)).find(fs.existsSync);
    if (file && fs.statSync(file).isFile()) return import(pathToFileURL(file).href);
    if (file || error?.code !== "ERR_MODULE_NOT_FOUND") throw error;
    return giveUp(`there is no file or installed package ${target}`, STATUS_MISSING);
  }
}

/** @type {(settings: Settings, importHere: Importer) => Promise<Handler>} */
async function load({ target, name, args, kwargs }, importHere) {
  const exports = await importTarget(target, importHere);
  const names = name.split(".");
  // CommonJS exports that Node cannot see without running the file are only under `default`.
  let found = names[0] in exports ? exports : (exports.default ?? exports);
  /** @type {any} */
  let owner;
  if (typeof found === "function" && found.name === names[0]) found = { [names[0]]: found };
  for (const part of names) {
    owner = typeof found === "function" && !(part in found) ? instanceOf(found) : found;
    found = owner?.[part];
  }
  if (typeof found !== "function") {
    const known = Object.keys({ ...exports, ...exports.default }).slice(0, 12).join(", ");
    giveUp(`it exports no function ${name}; it exports: ${known || "nothing"}`, STATUS_MISSING);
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
  const handler = await load(settings, importHere).catch((error) => giveUp(String(error)));
  let replies = `${JSON.stringify({ millicore: 1, millicore_repeats: true })}\n`;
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
