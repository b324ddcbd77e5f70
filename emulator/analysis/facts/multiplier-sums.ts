// The work of a multiplier beside the core, whose factors and accumulator may each have several words.
import { registerName } from '../../arm/registers.ts';
import type { Multiplication, Term } from '../algebra/flow.ts';
import type { AnnotatedFlow } from './annotated-flow.ts';
import { isProductOfNames } from './formulas.ts';
import { mnemonicAt } from './products.ts';
import type { Addend, Meaning, Sum } from './types.ts';

export function multiplierSum(
  annotated: AnnotatedFlow,
  meanings: readonly Meaning[],
  { a, b, before, after }: Multiplication,
  step: number,
): Sum {
  const { flow, positions, productOf, shapes } = annotated;
  const { bits } = flow.width;
  const largest = (words: number): bigint => (1n << BigInt(bits * words)) - 1n;
  const numberOf = (terms: readonly Term[]): bigint =>
    terms.reduceRight((above, { node }) => (above << BigInt(bits)) + BigInt(flow.nodes[node].word), 0n);
  const joined = (terms: readonly Term[], text: string): Addend => {
    const [{ node, from }] = terms;
    const isOne = terms.length === 1;
    return {
      value: node,
      role: 'word',
      // `op1l` and `op1h` are `op1`, and `res0` to `res3` are `res`.
      from: isOne ? from : from.slice(0, -1),
      number: numberOf(terms),
      words: terms.length,
      text: isOne ? meanings[node].text : text,
      hue: meanings[node].hue,
    };
  };
  const factor = (terms: readonly Term[]): Addend => {
    const names = terms.map(({ node }) => meanings[node].short).reverse();
    const isConstant = terms.every(({ node }) => shapes[node].kind === 'constant');
    return joined(terms, isConstant ? `the constant ${numberOf(terms)}` : names.join(':'));
  };
  const factors = [factor(a), factor(b)] as const;
  const addends = before.length > 0 ? [joined(before, 'the sum so far')] : [];
  const product = factors[0].number * factors[1].number;
  const { writes } = flow.steps[step - flow.first];
  const [low, high, ...above] = after.map((value) => ({
    value,
    to: registerName(writes.findLast(({ node }) => node === value)?.register ?? 0),
    column: positions.column(value),
  }));
  const first = [low.value, flow.nodes[low.value].args[1]].find((node) => productOf.has(node));
  return {
    step,
    mnemonic: mnemonicAt(flow, step),
    subtracts: false,
    column: low.column,
    factors,
    product,
    productIndex: first === undefined ? undefined : productOf.get(first),
    isAsLabelled: first !== undefined && a.length * b.length === 1 && isProductOfNames(annotated, first),
    addends,
    total: product + numberOf(before),
    low,
    high,
    above,
    worstCase: largest(a.length) * largest(b.length) + largest(before.length),
    // The accumulator's carry is one bit.
    capacity: before.length > 0 ? 2n * largest(before.length) + 1n : largest(after.length),
  };
}
