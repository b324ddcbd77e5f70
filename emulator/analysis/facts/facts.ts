import type { Spec } from '../../contract/types.ts';
import { plural } from '../../numbers.ts';
import { expectedValues } from '../../run/judge.ts';
import type { Flow, NodeId } from '../algebra/flow.ts';
import { signedWord } from '../algebra/width.ts';
import { type AnnotatedFlow, readFlow } from './annotated-flow.ts';
import { captionOf, type StepEvents } from './captions.ts';
import { carriesOf, headroomOf } from './carries.ts';
import { foldsOf } from './folds.ts';
import type { LocatedOperand, OperandLayout } from './layout.ts';
import { inputHue, meaningsOf, resultLabel } from './meanings.ts';
import { movementOf } from './movement.ts';
import { subscript } from './notation.ts';
import { mnemonicAt } from './products.ts';
import { isData } from './shapes.ts';
import { sumsOf } from './sums.ts';
import type {
  Facts,
  FieldOperation,
  Hue,
  Meaning,
  OperandFacts,
  Stay,
  StepFacts,
  TracedValue,
} from './types.ts';
import { endOfWork } from './work-end.ts';

/** Everything that the pictures show of one operation. */
export function factsOf(
  flow: Flow,
  layout: OperandLayout,
  title: Pick<FieldOperation, 'name' | 'spec' | 'inferred'> & { isInline?: boolean },
): Facts {
  const annotated = readFlow(flow, layout);
  const { products, radix, modulus, resultNodes } = annotated;
  const meanings = meaningsOf(annotated);
  const movement = movementOf(annotated);
  const inputs = annotated.inputs.map((operand, place) =>
    operandFacts(annotated, operand, inputHue(place), inputNodes(annotated, place)),
  );
  const results = annotated.results.map((operand, place) =>
    operandFacts(annotated, operand, 'result', resultNodes[place], movement.stays),
  );
  const headroom = headroomOf(annotated, meanings);
  const [sums, carries, folds] = [
    sumsOf(annotated, meanings),
    carriesOf(annotated, meanings, headroom, () => isWrong(layout.spec, inputs, results)),
    foldsOf(annotated),
  ];
  const events = flow.steps.map((): StepEvents => ({ transfers: [] }));
  const at = (step: number): StepEvents => events[step - flow.first];
  for (const sum of sums) at(sum.step).sum = sum;
  for (const fold of folds) at(fold.step).fold = fold;
  for (const carry of carries) at(carry.step).carry = carry;
  for (const transfer of movement.transfers)
    at(transfer.step).transfers = [...at(transfer.step).transfers, transfer];
  const sumIndex = new Map(sums.map((sum, index) => [sum, index]));
  const steps = flow.steps.map((record, index): StepFacts => {
    const { sum } = events[index];
    const flag = record.high !== undefined && flow.nodes[record.high].isFlag ? [record.high] : [];
    return {
      address: record.instruction.address,
      mnemonic: mnemonicAt(flow, flow.first + index),
      caption: captionOf(annotated, meanings, record, events[index]),
      sum: sum && sumIndex.get(sum),
      product: sum?.productIndex,
      reads: record.reads,
      writes: [...record.writes.map(({ node }) => node), ...flag],
    };
  });
  const kind = kindOf(annotated);
  const values = valuesOf(annotated, meanings, movement.stays);
  const columns = columnCount(annotated, values);
  return {
    operation: {
      isInline: false,
      ...title,
      kind,
      first: flow.first,
      end: flow.end,
      modulus,
      reducedRadix: radix.reduced,
    },
    wordBits: flow.width.bits,
    note: noteOn(annotated, kind, title),
    inputs,
    results,
    columns,
    columnShifts: Array.from({ length: columns }, (_, column) => radix.shift(column)),
    workEnd: endOfWork(flow, (node) => isData(annotated.shapes[node])),
    caution: cautionOn(values, annotated.ledger.untraced),
    steps,
    values,
    ...movement,
    products,
    sums,
    carries,
    folds,
    headroom,
  };
}

/** Whether the results are known to be other than the spec asks for. */
function isWrong(
  spec: Spec | undefined,
  inputs: readonly OperandFacts[],
  results: readonly OperandFacts[],
): boolean {
  if (!spec) return false;
  const expected = expectedValues(spec, new Map(inputs.map(({ name, value }) => [name, value])));
  return results.some(({ name, value }) => {
    const error = value - (expected.get(name) ?? value);
    return (spec.modulus ? error % spec.modulus : error) !== 0n;
  });
}

function cautionOn(values: readonly TracedValue[], untraced: ReadonlySet<NodeId>): string | undefined {
  const reasons = values.flatMap(({ meaning, uses }, value) => {
    if (meaning.kind !== 'unplaced' || uses.length === 0) return [];
    return untraced.has(value)
      ? 'passed through an instruction that the pictures cannot follow'
      : 'made for one column, but added in another';
  });
  if (reasons.length === 0) return undefined;
  return `${plural(reasons.length, 'word')} left unplaced: ${[...new Set(reasons)].join(', or ')}`;
}

/** Two operands may share their memory, and then each has nodes of its own. */
function inputNodes({ flow, shapes, inputs }: AnnotatedFlow, operand: number): NodeId[] {
  const nodes = inputs[operand].limbs.map(({ cell }) => flow.initial(cell));
  shapes.forEach((shape, id) => {
    if (shape.kind !== 'linear' || flow.nodes[id].step !== undefined) return;
    if (shape.form.terms[0].operand === operand) nodes[shape.form.terms[0].index] = id;
  });
  return nodes;
}

function operandFacts(
  annotated: AnnotatedFlow,
  { name, signed, limbs, firstColumn = 0 }: LocatedOperand,
  hue: Hue,
  nodes: readonly NodeId[],
  stays?: readonly Stay[],
): OperandFacts {
  const { flow, radix } = annotated;
  const facts = limbs.map(({ shift }, index) => {
    const value = nodes[index];
    const { word, step } = flow.nodes[value];
    const finalAt =
      stays &&
      Math.min(flow.end - 1, step ?? stays.findLast((stay) => stay.value === value)?.from ?? flow.first);
    const width = index + 1 < limbs.length ? limbs[index + 1].shift - shift : radix.width(index);
    const label =
      hue === 'result'
        ? resultLabel(annotated, name, index)
        : name + (limbs.length > 1 ? subscript(index) : '');
    return {
      value,
      label,
      word,
      number: signed ? signedWord(word, flow.width) : word,
      shift,
      width,
      finalAt,
    };
  });
  const value = facts.reduce((sum, limb) => sum + (BigInt(limb.number) << BigInt(limb.shift)), 0n);
  return { name, hue, signed, limbs: facts, firstColumn, value };
}

function valuesOf(
  { flow, seenAs, ledger }: AnnotatedFlow,
  meanings: readonly Meaning[],
  stays: readonly Stay[],
): TracedValue[] {
  const values = flow.nodes.map(({ word, isFlag, step }, id) => ({
    word,
    isFlag,
    meaning: meanings[id],
    born: step,
    sources: [] as NodeId[],
    feeds: [] as NodeId[],
    uses: [] as number[],
    stays: [] as number[],
    // An operand's limb is a term to come, like a product, until something is made from it.
    shares: step === undefined || seenAs[id][0] !== id ? [] : ledger.sharesOf(id, flow.end),
  }));
  flow.nodes.forEach(({ args, expression, step }, id) => {
    if (seenAs[id][0] !== id || step === undefined) return;
    const direct = expression.op === 'high' ? flow.nodes[expression.sum].args : args;
    const { sources } = values[id];
    for (const arg of direct)
      for (const source of seenAs[arg]) if (!sources.includes(source)) sources.push(source);
    for (const source of sources) {
      values[source].feeds.push(id);
      // A shift's carry is made when it is read, and so may come after the nodes of later steps.
      const { uses } = values[source];
      if (!uses.includes(step)) uses.splice(uses.findLastIndex((use) => use < step) + 1, 0, step);
    }
  });
  stays.forEach(({ value }, index) => void values[value].stays.push(index));
  return values;
}

function columnCount(
  { results, products, users, flow }: AnnotatedFlow,
  values: readonly TracedValue[],
): number {
  let columns = Math.max(
    0,
    ...results.map(({ limbs }) => limbs.length),
    ...(products?.list ?? []).map(({ column }) => column + 1),
  );
  values.forEach(({ meaning: { column }, shares }, id) => {
    for (const share of shares) columns = Math.max(columns, share.column + 1);
    if (column !== undefined && (users[id].length > 0 || !flow.nodes[id].isFlag))
      columns = Math.max(columns, column + 1);
  });
  return columns;
}

function kindOf({ products, flow, shapes }: AnnotatedFlow): FieldOperation['kind'] {
  if (products) return products.a.name === products.b.name ? 'squaring' : 'multiplication';
  const adds = flow.steps.some(
    ({ sum }) => sum !== undefined && isData(shapes[sum]) && shapes[sum].kind !== 'small',
  );
  return adds ? 'linear' : 'other';
}

function noteOn(
  { products, inputs, flow }: AnnotatedFlow,
  kind: FieldOperation['kind'],
  { name, inferred }: Pick<FieldOperation, 'name' | 'inferred'>,
): string | undefined {
  if (products) return undefined;
  const multiplies = flow.steps.some(({ instruction }) => instruction.class === 'multiply');
  if (inputs.length === 0) {
    return multiplies
      ? `No multi-word numbers were found in ${name}. If it is a multiplier, say where a and b are in its contract.`
      : `There is no arithmetic on multi-word numbers in ${name}, so there are no products to draw.`;
  }
  if (kind === 'other')
    return `No limbs are added or multiplied in ${name}. The registers show where its words go.`;
  const hint = inferred && multiplies ? ' If it is a multiplier, say where a and b are in its contract.' : '';
  return `No limb is multiplied by another in ${name}, so there are no products to draw. Its limbs and carries show what it does.${hint}`;
}
