// Loads TypeScript and JSX with what the project has: tsx, the compiler, or Node's own stripping.

import fs from "node:fs";
import Module, { createRequire } from "node:module";
import path from "node:path";
import { pathToFileURL } from "node:url";

const COMPILER = "typescript";
const EXTENSIONS = [".ts", ".cts", ".mts", ".tsx", ".jsx"];

/** @type {(require: NodeJS.Require, name: string) => string | undefined} */
export function resolved(require, name) {
  try {
    return require.resolve(name);
  } catch {
    return undefined;
  }
}

/** @type {(file: string) => Promise<any>} */
export async function importTypeScript(file) {
  const require = createRequire(file);
  const config = configOf(file);
  const tools = [];
  const hasTsx = resolved(require, "tsx/esm/api") !== undefined;
  if (hasTsx) {
    // tsx would otherwise look for it from the working directory.
    if (config) process.env.TSX_TSCONFIG_PATH ??= config;
    // This serves `import`, at the top of a module or later in a call.
    (await importTsx(require)).register();
    // A failed import stays in Node's cache, so the file is loaded in tsx's own namespace.
    tools.push(() => require("tsx/cjs/api").require(file, file));
  }
  // From version 7 the package's main module has no compiler in it. To load it would take long.
  const manifest = resolved(require, `${COMPILER}/package.json`);
  if (manifest && parseInt(require(manifest).version) < 7) tools.push(() => requireCompiled(file, require, config));
  // Node takes a file with `import` for a module, where a CommonJS project compiles it to `require`.
  // The two differ in what `import * as` gives.
  const canImport = process.features.typescript || hasTsx;
  const native = canImport ? [() => import(pathToFileURL(file).href)] : [];
  const ways = isInModule(file) ? [...native, ...tools] : [...tools, ...native];

  const failures = [];
  for (const way of ways) {
    try {
      return await way();
    } catch (error) {
      if (tools.includes(way)) failures.push(error);
      else if (tools.length === 0) throw `${error}\nFor TypeScript, run \`npm install --save-dev tsx\`.`;
      delete require.cache[file];
    }
  }
  throw failures[0] ?? "For TypeScript, run `npm install --save-dev tsx`, or use Node.js 22.18 or later.";
}

/**
 * The module that `import` would find from the project. The one for `require` fails on Node 20.
 * @type {(require: NodeJS.Require) => Promise<any>}
 */
function importTsx(require) {
  const manifest = require.resolve("tsx/package.json");
  const entry = require(manifest).exports["./esm/api"].import;
  return import(new URL(entry.default ?? entry, pathToFileURL(manifest)).href);
}

/** @type {(file: string, name: string) => string | undefined} */
function nearest(file, name) {
  const folder = path.dirname(file);
  if (fs.existsSync(path.join(folder, name))) return path.join(folder, name);
  return folder === file ? undefined : nearest(folder, name);
}

/** @type {(file: string) => boolean} */
function isInModule(file) {
  if (/\.[cm]ts$/.test(file)) return file.endsWith(".mts");
  const manifest = nearest(file, "package.json");
  return manifest !== undefined && /"type"\s*:\s*"module"/.test(fs.readFileSync(manifest, "utf8"));
}

/**
 * The nearest tsconfig.json, or the one with `paths` that it refers to, as Vite's projects do.
 * @type {(file: string) => string | undefined}
 */
function configOf(file) {
  const config = nearest(file, "tsconfig.json");
  if (!config) return undefined;
  const references = [...fs.readFileSync(config, "utf8").matchAll(/"path"\s*:\s*"([^"/]+|\.\/[^"/]+)"/g)];
  const candidates = [config, ...references.map((match) => path.join(path.dirname(config), match[1]))];
  /** @type {(candidate: string) => boolean} */
  const hasPaths = (candidate) =>
    fs.statSync(candidate, { throwIfNoEntry: false })?.isFile() === true &&
    fs.readFileSync(candidate, "utf8").includes('"paths"');
  return candidates.find(hasPaths) ?? config;
}

/** @type {(file: string, require: NodeJS.Require, config: string | undefined) => any} */
function requireCompiled(file, require, config) {
  const ts = require(COMPILER);
  const host = { ...ts.sys, readDirectory: () => [], onUnRecoverableConfigFileDiagnostic() {} };
  const own = (config && ts.getParsedCommandLineOfConfigFile(config, {}, host)?.options) || {};
  const isPlainCommonJs = own.module === ts.ModuleKind.CommonJS && !own.allowSyntheticDefaultImports;
  const compilerOptions = {
    module: "commonjs",
    target: "es2022",
    esModuleInterop: own.esModuleInterop ?? !isPlainCommonJs,
    experimentalDecorators: own.experimentalDecorators,
    // This form imports nothing, so React is needed only if the file itself imports it.
    jsx: "react",
  };
  for (const extension of EXTENSIONS) {
    const fileName = extension.endsWith("x") ? "handler.tsx" : "handler.ts";
    require.extensions[extension] = (/** @type {any} */ module, name) => {
      const source = fs.readFileSync(name, "utf8");
      module._compile(ts.transpileModule(source, { compilerOptions, fileName }).outputText, name);
    };
  }
  resolveAsCompiler(ts, { ...own, allowJs: true, moduleResolution: ts.ModuleResolutionKind.Bundler ?? 2 });
  return require(file);
}

/**
 * Lets the compiler find the project's own files, which covers `paths` and `./x.js` for `x.ts`.
 * @type {(ts: any, options: object) => void}
 */
function resolveAsCompiler(ts, options) {
  /** @type {any} */
  const loader = Module;
  const original = loader._resolveFilename;
  /** @type {(request: string, parent: any, ...rest: unknown[]) => string} */
  loader._resolveFilename = (request, parent, ...rest) => {
    const isCompiled = EXTENSIONS.includes(path.extname(parent?.filename ?? ""));
    const found = isCompiled && ts.resolveModuleName(request, parent.filename, options, ts.sys).resolvedModule;
    const isOwnSource = found && !found.isExternalLibraryImport && !found.extension.startsWith(".d.");
    return original.call(loader, isOwnSource ? found.resolvedFileName : request, parent, ...rest);
  };
}
