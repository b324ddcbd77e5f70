// Reads what the pictures write back into numbers, as a reader with a calculator would.
import type { Facts } from '../../../emulator/analysis/facts/types.ts';

const plainDigits = (text: string, digits: string): string =>
  Array.from(text, (digit) => digits.indexOf(digit)).join('');

export const lowWord = ({ wordBits }: Facts, number: bigint): bigint => BigInt.asUintN(wordBits, number);

/** `0x1f`, `−0x1f`, `38` or `2²²⁴`, and sums of those, perhaps in brackets. */
export function numberIn(text: string): bigint {
  if (text.startsWith('−(')) return -numberIn(text.slice(1));
  let total = 0n;
  for (const [, sign, hex, power, decimal] of text.matchAll(
    /(−?) ?(?:(0x[\da-f]+)|2([⁰¹²³⁴⁵⁶⁷⁸⁹]+)|(\d+))/g,
  )) {
    const size = power ? 1n << BigInt(plainDigits(power, '⁰¹²³⁴⁵⁶⁷⁸⁹')) : BigInt(hex ?? decimal);
    total += sign ? -size : size;
  }
  return total;
}

/** The value of `2·a₁·(b₀ − b₅) + 1` or `a₃²`. Undefined if it is no such formula. */
export function formulaIn(text: string, { inputs }: Facts): bigint | undefined {
  return evaluateFormula(text, (name) => {
    const limb = inputs.flatMap(({ limbs }) => limbs).find(({ label }) => label === name);
    return limb && BigInt(limb.number);
  });
}

/** Undefined if the text is no formula, or has a name that `named` does not know. */
export function evaluateFormula(
  text: string,
  named: (name: string) => bigint | undefined,
): bigint | undefined {
  const tokens = text.match(/[a-z]\w*[₀-₉]*′?|\d+|\S/gi) ?? [];
  let isFormula = true;
  const atom = (): bigint => {
    const token = tokens.shift() ?? '';
    if (token === '−') return -atom();
    if (/^\d/.test(token)) return BigInt(token);
    if (token === '(') {
      const inner = sum();
      isFormula &&= tokens.shift() === ')';
      return inner;
    }
    const value = named(token);
    isFormula &&= value !== undefined;
    return value ?? 0n;
  };
  const takes = (token: string): boolean => tokens[0] === token && tokens.shift() !== undefined;
  const product = (): bigint => {
    const first = atom() ** (takes('²') ? 2n : 1n);
    return takes('·') ? first * product() : first;
  };
  const sum = (): bigint => {
    let total = product();
    while (takes('+') || tokens[0] === '−') total += product();
    return total;
  };
  const value = sum();
  return isFormula && tokens.length === 0 ? value : undefined;
}

/** What a chip in a pile adds to the result, going by its column and its tooltip. */
export function shareIn(title: string, columnWeight: bigint): { counted: bigint; weight: bigint } {
  const word = BigInt(/ = (\w+):/.exec(title)?.[1] ?? Number.NaN);
  if (title.endsWith('adds it into the result')) return { counted: word, weight: 0n };
  const [, counted, weight] = /It adds (.+) × (.+) to the result$/.exec(title) ?? [];
  if (weight === undefined) return { counted: word, weight: columnWeight };
  return { counted: counted === 'itself' ? word : numberIn(counted), weight: numberIn(weight) };
}
