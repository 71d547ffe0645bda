// Kubernetes quantities, exactly and in bounded time. Free to copy, with no notice needed.

// Every repetition is bounded, so no input can ask for a huge number.
const QUANTITY = /^([+-]?)(\d{0,30})(?:\.(\d{0,30}))?(?:[eE]([+-]?\d{1,2})|([KMGTPE]i|[numkMGTPE]?))$/;
const DECIMAL = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"];
const BINARY = ["Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];

/**
 * The quantity times 10 to the `shift`, rounded up.
 * @type {(value: unknown, shift: number) => number}
 */
function scaled(value, shift) {
  const match = QUANTITY.exec(String(value));
  if (!match || !(match[2] || match[3])) throw new RangeError("not a quantity");
  const [, sign, whole, fraction = "", exponent = "0", suffix = ""] = match;
  const thousands = DECIMAL.includes(suffix) ? DECIMAL.indexOf(suffix) - 3 : 0;
  const tens = shift + Number(exponent) + 3 * thousands - fraction.length;
  const digits = BigInt(sign + whole + fraction) * 1024n ** BigInt(BINARY.indexOf(suffix) + 1);
  const power = 10n ** BigInt(Math.abs(tens));
  const result = tens >= 0 ? digits * power : digits / power + (digits % power > 0n ? 1n : 0n);
  if (!Number.isSafeInteger(Number(result))) throw new RangeError("the quantity is too large");
  return Number(result);
}

/** @type {(value: unknown) => number} */
export const cpuMillicores = (value) => scaled(value, 3);

/** @type {(value: unknown) => number} */
export const memoryBytes = (value) => scaled(value, 0);
