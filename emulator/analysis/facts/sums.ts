import { registerName } from '../../arm/registers.ts';
import type { FlowStep, NodeId, SumExpression, Term } from '../algebra/flow.ts';
import { signedWord, type Width } from '../algebra/width.ts';
import type { AnnotatedFlow } from './annotated-flow.ts';
import { isProductOfNames } from './formulas.ts';
import { multiplierSum } from './multiplier-sums.ts';
import { constantText } from './notation.ts';
import { mnemonicAt } from './products.ts';
import { isData, isMask } from './shapes.ts';
import type { Addend, Meaning, Sum } from './types.ts';

/** Each instruction that adds or multiplies the operands' words, written out. */
export function sumsOf(annotated: AnnotatedFlow, meanings: readonly Meaning[]): Sum[] {
  return annotated.flow.steps.flatMap((record, index) => {
    const step = annotated.flow.first + index;
    const low = record.multiplication?.after[0] ?? record.sum;
    if (low === undefined || !isData(annotated.shapes[low])) return [];
    return record.multiplication
      ? multiplierSum(annotated, meanings, record.multiplication, step)
      : writeOut(annotated, meanings, record, low, step);
  });
}

function writeOut(
  annotated: AnnotatedFlow,
  meanings: readonly Meaning[],
  record: FlowStep,
  id: NodeId,
  step: number,
): Sum {
  const { flow, seenAs, positions, productOf, radix, inputs } = annotated;
  const sum = flow.nodes[id].expression as SumExpression;
  const { high } = record;
  const wordBits = BigInt(flow.width.bits);
  const makesFlag = high !== undefined && flow.nodes[high].isFlag;
  const signedLimbs = radix.reduced && inputs.some((input) => input.signed) && high === undefined;
  const addend = ({ node, scale, from }: Term, signed: boolean): Addend => {
    const { word, isFlag } = flow.nodes[node];
    const { text, hue } = meanings[node];
    const [value] = seenAs[node];
    if (from.startsWith('#'))
      return { role: 'constant', from, number: BigInt(word * scale), text: constantText(word), hue };
    // A flow's flag is an inverted borrow: a subtraction takes off 1 − C.
    if (isFlag && from === 'C')
      return { value, role: 'carry-flag', from, number: BigInt(sum.bias > 0 ? word - 1 : word), text, hue };
    const number = BigInt(signed ? signedWord(word, flow.width) : word);
    return {
      value,
      role: scale > 1 ? 'high-word' : 'word',
      from,
      number: scale < 0 ? -number : number,
      text,
      hue,
    };
  };
  const signed = sum.signed || signedLimbs;
  const factors = sum.factors && ([addend(sum.factors[0], signed), addend(sum.factors[1], signed)] as const);
  const addends = sum.terms.map((term) => addend(term, signedLimbs || (signed && term.scale > 1)));
  const product = factors && factors[0].number * factors[1].number;
  const total = addends.reduce(
    (soFar, { number, role }) => soFar + (role === 'high-word' ? number << wordBits : number),
    product ?? 0n,
  );
  const destination = (node: NodeId): string | undefined => {
    const write = record.writes.find((each) => each.node === node);
    if (write) return registerName(write.register);
    return record.moves.some((move) => move.direction === 'out' && move.node === node) ? 'mem' : undefined;
  };
  const lowTo = destination(id);
  const bits = high === undefined ? wordBits : makesFlag ? wordBits + 1n : 2n * wordBits;
  return {
    step,
    mnemonic: mnemonicAt(flow, step),
    subtracts: [...(sum.factors ?? []), ...sum.terms].some(({ scale }) => scale === -1),
    column: isMask(annotated.shapes[id]) ? undefined : positions.column(id),
    factors,
    product,
    productIndex: productOf.get(id),
    isAsLabelled: productOf.has(id) && isProductOfNames(annotated, id),
    addends,
    total,
    low: lowTo === undefined ? undefined : { value: id, to: lowTo },
    high:
      high === undefined
        ? undefined
        : {
            value: high,
            to: destination(high) ?? 'C',
            column: isMask(annotated.shapes[id]) ? undefined : positions.column(high),
          },
    above: [],
    worstCase: worstCase(sum, flow.width),
    capacity: (1n << (sum.signed ? bits - 1n : bits)) - 1n,
  };
}

function worstCase({ factors, terms, signed }: SumExpression, width: Width): bigint {
  const largest = width.unsigned.max;
  let total = factors ? (signed ? width.signed.min ** 2n : largest * largest) : 0n;
  for (const { scale, from } of terms) {
    if (scale > 1) total += (signed ? largest >> 1n : largest) << BigInt(width.bits);
    else if (scale > 0) total += from === 'C' ? 1n : largest;
  }
  return total;
}
