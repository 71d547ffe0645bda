// Stands in for the reading of quantities in @kubernetes/client-node, where that is not installed.

/** @type {Map<string, number>} */
const DIVISORS = new Map([["n", 1e9], ["u", 1e6], ["m", 1e3]]);
/** @type {Map<string, bigint>} */
const FACTORS = new Map();
[..."kMGTPE"].forEach((letter, place) => {
  FACTORS.set(letter, 1000n ** BigInt(place + 1)).set(`${letter.toUpperCase()}i`, 1024n ** BigInt(place + 1));
});

/** What follows the last digit or point, if there is one. @type {(text: any) => string} */
function findSuffix(text) {
  // A number has no length, and fails as it does in the package.
  if (text.length === undefined) return text.substring(0);
  let start = text.length;
  while (start > 0 && !".0123456789".includes(text.charAt(start - 1))) start--;
  return start === 0 ? "" : text.slice(start);
}

/** The larger suffixes give a BigInt, so they take no fraction. @type {(text: any) => number | bigint} */
function quantityToScalar(text) {
  if (!text) return 0;
  const suffix = findSuffix(text);
  const [divisor, factor] = [DIVISORS.get(suffix), FACTORS.get(suffix)];
  if (divisor) return Number(text.slice(0, -1)) / divisor;
  if (factor) return BigInt(text.slice(0, -suffix.length)) * factor;
  if (suffix || Number.isNaN(Number(text))) throw new Error(`${text} is not a quantity`);
  return Number(text);
}

/** @type {Record<string, (...args: any[]) => unknown>} */
export const functions = { findSuffix, quantityToScalar };
