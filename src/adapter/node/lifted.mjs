// What lifted files know as `millicore`: their way to packages, and what stands in for one that is
// not installed, until the function really uses it.

import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { pathToFileURL } from "node:url";

import { isInert, isOrder } from "./inert.mjs";
import * as kubernetes from "./kubernetes.mjs";
import * as lodash from "./lodash.mjs";
import { resolved } from "./typescript.mjs";

/**
 * @typedef {{original: string, packages: string[], copies: string | null}} Lifted
 *   Only under `scan` is there a folder of copies, which stands for the root.
 * @typedef {string | {words: string, package: string}} Why
 */

const REPLIES = 4;
const EXCEPTION_NAME = /(Error|Exception)$/;
const LODASH_DOUBT = "millicore's own functions stood in for those of lodash";
const BROWSER_ONLY = /^(window|document|navigator|location|localStorage|sessionStorage|self) is not defined/;

/** For the greeting: why an answer might differ from that of the whole program. @type {string[]} */
export const doubts = [];
/** Why each stand-in is not the real thing. @type {WeakMap<object, Why>} */
const reasons = new WeakMap();
/** @type {Map<string, unknown>} */
const exceptions = new Map();
let isServing = false;

class Missed extends Error {
  /** @param {Why} why */
  constructor(why) {
    super(typeof why === "string" ? why : why.words);
    this.why = why;
  }
}

/** Ends the run, where a thrown error would be taken for a fault. @type {(why: Why) => never} */
export function halt(why) {
  if (!isServing) throw new Missed(why);
  const reply = typeof why === "string" ? { millicore_halt: why } : { millicore_halt: why.words, package: why.package };
  fs.writeSync(REPLIES, `${JSON.stringify(reply)}\n`);
  process.exit(1);
}

/** For an error that has ended the loading. @type {(error: unknown) => void} */
export function haltIfMissed(error) {
  isServing = true;
  if (error instanceof Missed) halt(error.why);
}

export function startServing() {
  isServing = true;
}

/** @type {<T>(value: T) => T} */
export function present(value) {
  const why = reasons.get(/** @type {object} */ (value));
  return why === undefined ? value : halt(why);
}

/** @type {(error: unknown) => void} */
export function haltIfToBlame(error) {
  const name = error instanceof ReferenceError && BROWSER_ONLY.exec(error.message)?.[1];
  if (name) halt(`it uses ${name}, which only a browser has`);
}

/** @type {(key: string | symbol) => boolean} */
const isOnlyProbed = (key) => typeof key === "symbol" || key === "then" || key === "__esModule";

/** @type {(doubt: string) => void} */
function note(doubt) {
  if (!doubts.includes(doubt)) doubts.push(doubt);
}

/** @type {(why: Why, name?: string) => any} */
function absent(why, name = "") {
  if (EXCEPTION_NAME.test(name)) {
    if (!exceptions.has(name)) doubts.push(`a plain error stood in for ${name}, which is not installed`);
    return exceptions.get(name) ?? exceptions.set(name, { [name]: class extends Error {} }[name]).get(name);
  }
  // A class may derive from it, as long as it inherits nothing that is used.
  const inherited = new Proxy({}, { get: (plain, key) => (key in plain || isOnlyProbed(key) ? Reflect.get(plain, key) : halt(why)) });
  /** @type {any} */
  const standIn = new Proxy(function () {}, {
    get(_, key) {
      if (key === "prototype") return inherited;
      if (key === Symbol.hasInstance) return () => false;
      if (key === Symbol.toPrimitive || key === Symbol.iterator) halt(why);
      if (isOnlyProbed(key)) return undefined;
      return isServing && !EXCEPTION_NAME.test(String(key)) ? halt(why) : absent(why, String(key));
    },
    construct: (_, __, derived) => (derived === standIn ? halt(why) : Object.create(derived.prototype)),
    apply: () => halt(why),
    has: () => isServing && halt(why),
    ownKeys: () => halt(why),
  });
  reasons.set(standIn, why);
  return standIn;
}

/** Something of a package that only logs, counts or traces. It may be called, and no more. @type {(why: Why) => any} */
function inert(why) {
  // The real one might call a function that it is given.
  /** @type {(_: unknown, args: unknown[]) => any} */
  const call = (_, args) => (isServing && args.some((it) => typeof it === "function" && !reasons.has(it)) ? halt(why) : standIn);
  /** @type {any} */
  const standIn = new Proxy(absent(why), {
    get(lacking, key) {
      const isAllowed = typeof key === "string" && (isServing ? isOrder(key) : key !== "prototype" && !EXCEPTION_NAME.test(key));
      return isAllowed && !isOnlyProbed(key) ? standIn : lacking[key];
    },
    apply: (target, _, args) => call(target, args),
    construct: (lacking, args, derived) => (derived === standIn ? call(lacking, args) : Reflect.construct(lacking, args, derived)),
  });
  reasons.set(standIn, why);
  return standIn;
}

/** @type {(why: Why, name: string) => unknown} */
function standInFor(why, name) {
  if (isInert(name)) {
    note(`${name} is not installed, so its calls did nothing`);
    return inert(why);
  }
  if (/^@kubernetes\/client-node(\/dist\/util(\.js)?)?$/.test(name)) {
    note("millicore's own functions stood in for those of @kubernetes/client-node");
    const { functions } = kubernetes;
    return new Proxy(absent(why), { get: (lacking, key) => (typeof key === "string" && Object.hasOwn(functions, key) ? functions[key] : lacking[key]) });
  }
  const [isLodash, only] = /^lodash(?:-es)?(?:[./](?!fp)(\w+)(?:\.js)?)?$/.exec(name) ?? [];
  if (!isLodash) return absent(why);
  note(LODASH_DOUBT);
  /** @type {(key: string | symbol) => unknown} */
  const member = (key) => {
    if (typeof key === "symbol" || !Object.hasOwn(lodash.functions, key)) return absent(why)[key];
    return (/** @type {unknown[]} */ ...args) => {
      try {
        return lodash.functions[key](...args);
      } catch (error) {
        if (error instanceof lodash.Unlike) halt(why);
        throw error;
      }
    };
  };
  return only ? member(only) : new Proxy(absent(why), { get: (_, key) => member(key) });
}

/** @type {(lifted: Lifted, main: string, importHere: (name: string) => Promise<any>) => Promise<any>} */
export async function importLifted({ original, packages, copies }, main, importHere) {
  /** Under `scan`, nothing is loaded but data and `assert`. @type {(name: string) => boolean} */
  const isHidden = (name) => copies !== null && !/^(\..*\.json|(node:)?assert(\/strict)?)$/.test(name);
  // Those that offer themselves only to `import` cannot be loaded at the moment of asking.
  const imported = new Map();
  for (const name of packages.filter((name) => !isHidden(name) && !name.startsWith(".") && !resolved(createRequire(original), name))) {
    await importHere(name).then((module) => imported.set(name, module), () => {});
  }
  const millicore = {
    scope: {},
    page: globalThis,
    halt,
    present,
    nothing() {},
    lifted: (/** @type {string} */ name) => createRequire(main)(`./${name}`),
    defaultOf: (/** @type {any} */ module) => (module?.__esModule || module?.[Symbol.toStringTag] === "Module" ? module.default : module),
    fill: (/** @type {object} */ target, /** @type {object} */ source) =>
      Object.defineProperties(target, Object.getOwnPropertyDescriptors(source)),
    meta: (/** @type {string} */ file) => ({
      url: pathToFileURL(file).href,
      filename: file,
      dirname: path.dirname(file),
      env: absent("it uses import.meta.env, which only a bundler has"),
    }),
    /** @type {(importer: string, name: string, mayBeAbsent: boolean) => unknown} */
    require(importer, name, mayBeAbsent) {
      const require = createRequire(path.join(copies ?? "", importer));
      if (imported.has(name)) return imported.get(name);
      if (isHidden(name)) return standInFor({ words: `it uses ${name}`, package: name }, name);
      const file = resolved(require, name);
      if (!mayBeAbsent || (file && !/\.(s?css|less|svg|png|vue|svelte|html)$/.test(file))) return require(name);
      const why = name.startsWith(".") ? "is no script or JSON file" : "is not installed; install it in the project";
      return standInFor(`it uses ${name}, which ${why}`, name);
    },
    /** @type {(make: () => unknown) => unknown} */
    attempt(make) {
      try {
        return make();
      } catch (error) {
        if (error instanceof Missed) return absent(error.why);
        if (error instanceof ReferenceError && BROWSER_ONLY.test(error.message)) return absent(`it needs a browser (${error.message})`);
        throw error;
      }
    },
  };
  Object.assign(globalThis, { millicore });
  const exports = await import(pathToFileURL(main).href);
  return { ...exports, ...millicore.scope };
}
