// Holds what the pictures draw to the identities in docs/pictures.md. Only tests and scripts import this folder.
import { momentAt } from '../../../emulator/analysis/facts/moment.ts';
import { fillsWord } from '../../../emulator/analysis/facts/shapes.ts';
import type {
  Facts,
  Product,
  Share,
  Sum,
  TracedValue,
  WordLocation,
} from '../../../emulator/analysis/facts/types.ts';
import type { Recording } from '../../../emulator/machine/types.ts';
import type { Call } from '../../../emulator/run/types.ts';
import { sheetOf } from '../carries/bands.ts';
import { carriesOn, entriesOf } from '../carries/contents.ts';
import { type Piles, pilesOf, undrawnAt } from '../columns/balance.ts';
import { headingsOf, type Line, linesOf } from '../columns/lines.ts';
import { labelOf } from '../columns/piles.ts';
import type { Instant } from '../shared/scene.ts';
import { barFaults } from './bars.ts';
import { nameFaults } from './names.ts';
import { formulaIn, lowWord, shareIn } from './reading.ts';

export interface Audit {
  faults: string[];
  steps: number;
  products: number;
  /** Steps at which the piles' total changes by a sign or a wrap, which no picture draws as a term. */
  corrections: number;
  /** Of the words that are added into the result: how many there are, and how many have no column. */
  words: number;
  unplaced: number;
}

export interface Audited {
  facts: Facts;
  call: Call;
  recording: Recording;
}

const ROOM = { width: 800, height: 400 };

export function audit({ facts, call, recording }: Audited): Audit {
  const { first, end, name } = facts.operation;
  const faults = nameFaults(facts, call);
  const { bands } = sheetOf(facts, ROOM);
  const machine = replay(recording, facts);
  let [before, corrections] = [{ total: 0n, weights: new Map(), worths: new Map() } as Piles, 0];
  for (let now = first; now < end; now++) {
    const scene = { facts, now, moment: momentAt(facts, now + 1) };
    const fault = (text: string) => faults.push(`step ${now + 1}: ${text}`);
    const sum = facts.sums[facts.steps[now - first].sum ?? -1];
    const lines = sum ? linesOf(facts, sum) : [];
    // Writing the second factor is what starts the MSP430X's multiplier.
    const [written, read] = [true, false].map((is) => lines.filter(({ from }) => (from === 'op2l') === is));
    for (const text of sourceFaults(facts, read, machine.wordIn)) fault(text);
    machine.run(now);
    for (const text of sourceFaults(facts, written, machine.wordIn)) fault(text);
    for (const { place, value } of [...scene.moment.registers, ...scene.moment.memory]) {
      if (machine.wordIn(place) !== facts.values[value].word)
        fault(`${place.name} does not hold the word that it is labelled as`);
    }
    if (sum) for (const text of sumFaults(facts, sum)) fault(text);
    for (const band of bands.filter(({ arcs }) => arcs))
      for (const text of bandFaults(scene, band)) fault(text);
    for (const text of barFaults(scene)) fault(text);
    const after = pilesAsRead(scene);
    if (sum) for (const text of cellFaults(facts, sum, after)) fault(text);
    const gain = after.total - before.total;
    const error = undrawnAt(scene, before, after);
    if (error !== 0n) {
      if (mayCorrect(scene, sum, after, error)) corrections++;
      else
        fault(
          `the piles gain ${gain.toString(16)}, which is not what “${facts.steps[now - first].caption}” adds`,
        );
    }
    before = after;
  }
  const result = facts.results.reduce(
    (total, { value, firstColumn }) => total + (value << BigInt(facts.columnShifts[firstColumn] ?? 0)),
    0n,
  );
  if (before.total !== result) faults.push('the piles do not end as the result');
  const added = facts.values.filter(({ uses, born }) => uses.length > 0 && born !== undefined);
  const unplaced = added.filter(({ meaning }) => meaning.kind === 'unplaced').length;
  const words = unplaced + added.filter(({ shares }) => shares.length > 0).length;
  return {
    faults: faults.map((text) => `${name}, ${text}`),
    steps: end - first,
    products: facts.products?.list.length ?? 0,
    corrections,
    words,
    unplaced,
  };
}

/** The registers and memory as the trace has them. Asking the recording at every step would be slow. */
function replay(recording: Recording, { operation: { first, end }, wordBits }: Facts) {
  const [entry, trace] = [recording.stateAt(first), recording.trace(first, end - first)];
  const [registers, memory] = [new Map<number, number>(), new Map<number, number>()];
  const wordAt = (address: number, bits = wordBits): number =>
    bits === 0 ? 0 : (memory.get(address) ?? entry.word(address) & 255) + 256 * wordAt(address + 1, bits - 8);
  return {
    run(step: number): void {
      const { writes, accesses } = trace.at(step);
      for (const { register, value } of writes) registers.set(register, value);
      for (const { address, size, value } of accesses.filter(({ kind }) => kind === 'store')) {
        for (let byte = 0; byte < size; byte++) memory.set(address + byte, (value >>> (8 * byte)) & 255);
      }
    },
    wordIn: (place: WordLocation): number =>
      place.kind === 'register'
        ? (registers.get(place.register) ?? entry.register(place.register))
        : wordAt(place.address),
  };
}

/** A word waits for many steps under one tooltip. */
const sharesAsRead = new WeakMap<Share, ReturnType<typeof shareIn>>();

/** The piles as their tooltips tell them. */
function pilesAsRead(scene: Instant): Piles {
  const { facts } = scene;
  return pilesOf(scene, (waiting, column) => {
    const { share } = waiting;
    const read =
      (share && sharesAsRead.get(share)) ??
      shareIn(labelOf(facts, column, waiting).title, 1n << BigInt(facts.columnShifts[column]));
    if (share) sharesAsRead.set(share, read);
    return read;
  });
}

/**
 * Whether a step handles a sign, a wrap or a quotient, joins a limb's bits to a word, or stores a single byte. The piles'
 * total may change there by an amount that no picture draws.
 */
function mayCorrect({ facts, now }: Instant, sum: Sum | undefined, after: Piles, error: bigint): boolean {
  const { reads, writes, mnemonic } = facts.steps[now - facts.operation.first];
  if (/^(strb|strh|mov\.b|swpb|orr|bfi|asr|rrx)/.test(mnemonic)) return true;
  if ([...reads, ...writes].some((value) => /^(mask|other)$/.test(facts.values[value].meaning.kind)))
    return true;
  const factors =
    sum?.factors?.flatMap(({ value }) => (value === undefined ? [] : facts.values[value])) ?? [];
  const isModulusWord = ({ meaning, word }: TracedValue): boolean =>
    meaning.kind === 'constant' && fillsWord(word, { bits: facts.wordBits });
  if (factors.some(isModulusWord) && factors.some(({ meaning }) => meaning.kind === 'carry')) return true;
  const low = sum?.low?.value ?? -1;
  const weight = after.weights.get(low) ?? 0n;
  if (weight === 0n) return after.weights.has(sum?.high?.value ?? -1);
  const bits = BigInt(facts.wordBits);
  const wraps = error % (weight << ((sum?.high?.to ?? 'C') === 'C' ? bits : 2n * bits)) === 0n;
  const isSign =
    sum?.high?.to === 'C' && (after.weights.get(sum.high.value) || weight << bits) !== weight << bits;
  return (
    wraps ||
    isSign ||
    lowWord(facts, (after.worths.get(low) ?? 0n) / weight) !== BigInt(facts.values[low].word)
  );
}

/** Columns: a line's digits are those of the register beside them, or the line says how they were shifted. */
function sourceFaults(
  facts: Facts,
  lines: readonly Line[],
  wordIn: (place: WordLocation) => number,
): string[] {
  return lines.flatMap(({ from, high, low, texts }) => {
    const register = facts.lanes.find(({ name }) => name === from)?.register;
    if (register === undefined) return [];
    const held = BigInt(wordIn({ kind: 'register', register, name: from }));
    const [, kind = 'lsl', count = '0'] = /^(lsl|lsr|asr|ror) #(\d+)/.exec(texts[texts.length - 1]) ?? [];
    const n = BigInt(count);
    const shifted = {
      lsl: held << n,
      lsr: held >> n,
      asr: BigInt.asIntN(32, held) >> n,
      ror: (held * 0x1_0000_0001n) >> n,
    }[kind];
    // A negative number may be written with a sign.
    const written = BigInt(`0x${(high + low).replace('−', '')}`);
    return [written, lowWord(facts, -written)].includes(lowWord(facts, shifted ?? 0n))
      ? []
      : `${from} is written as ${high}${low}`;
  });
}

/** Columns: the lines add up to the two words under them, and the high word goes one column on. */
function sumFaults(facts: Facts, sum: Sum): string[] {
  const faults: string[] = [];
  const lines = linesOf(facts, sum);
  const read = (digits: string): bigint =>
    digits.startsWith('−') ? -read(digits.slice(1)) : BigInt(`0x0${digits}`);
  const { wordBits } = facts;
  const sizes = lines.map(({ high, low, above = [] }) =>
    [low, high, ...above].reduceRight((upper, digits) => (upper << BigInt(wordBits)) + read(digits), 0n),
  );
  const product = sum.factors ? sizes[0] * sizes[1] : 0n;
  const bits = sum.high && sum.high.to !== 'C' ? (2 + sum.above.length) * wordBits : wordBits;
  let total = lines.some(({ key }) => key === 'product') ? 0n : product;
  lines.forEach(({ key, sign }, index) => {
    if (key === 'product' && BigInt.asUintN(bits, sizes[index] - product) !== 0n)
      faults.push('the product is wrong');
    if (!key.startsWith('factor')) total += sign === '−' ? -sizes[index] : sizes[index];
  });
  const { caption } = facts.steps[sum.step - facts.operation.first];
  const names = [
    lines.find(({ key }) => key === 'product')?.texts[0],
    /^\w+ (.*) \(product /.exec(caption)?.[1],
  ];
  for (const name of names) {
    const named = name === undefined ? undefined : formulaIn(name, facts);
    if (named !== undefined && named !== sum.product) faults.push(`the product is not “${name}”`);
  }
  const [low, high] = [sum.low, sum.high].map((half) => half && BigInt(facts.values[half.value].word));
  if (low !== undefined && low !== lowWord(facts, total))
    faults.push('the lines do not add up to the low word');
  const isBorrow = sum.high?.to === 'C' && lines.some(({ sign }) => sign === '−');
  if (high !== undefined && high !== lowWord(facts, (total >> BigInt(facts.wordBits)) + (isBorrow ? 1n : 0n)))
    faults.push('the lines do not add up to the high word');
  sum.above.forEach(({ value }, index) => {
    if (BigInt(facts.values[value].word) !== lowWord(facts, total >> BigInt(wordBits * (index + 2))))
      faults.push(`the lines do not add up to word ${index + 2}`);
  });
  const columns = headingsOf(sum).map((text) => Number(/^column (\d+)/.exec(text ?? '')?.[1]));
  columns.slice(1).forEach((lower, index) => {
    if (!Number.isNaN(columns[index] + lower) && columns[index] !== lower + 1)
      faults.push(`a carry goes from column ${lower} to ${columns[index]}`);
  });
  return faults;
}

/** Products: a cell stands for the limbs of its row and its diagonal, and counts in the column that it is drawn in. */
function cellFaults(facts: Facts, sum: Sum, piles: Piles): string[] {
  const faults: string[] = [];
  const { product } = sum;
  const { modulus, reducedRadix } = facts.operation;
  const cell = facts.products?.list[sum.productIndex ?? -1];
  const weight = piles.weights.get(sum.low?.value ?? -1);
  if (cell && weight && facts.products?.blocks.length === 1 && cell.steps.length === 1) {
    const [a, b] = [facts.products.a, facts.products.b].map(
      ({ name }) => facts.inputs.find((each) => each.name === name)?.limbs ?? [],
    );
    const hasMirror = facts.products.list.some(({ i, j }) => i === cell.j && j === cell.i);
    const times = !hasMirror && facts.products.shape === 'triangle' ? 2n : 1n;
    // The piles make up all the results together, and x + y and x − y hold the product x once each.
    const hasOther = facts.inputs.length > new Set([facts.products.a.name, facts.products.b.name]).size;
    const uses = hasOther && facts.results.length === 2 ? 2n : 1n;
    const error =
      weight * BigInt(cell.factor) - ((uses * times) << BigInt(a[cell.i].shift + b[cell.j].shift));
    if ((modulus ? error % modulus : error) !== 0n)
      faults.push(`the cell ${cell.label} counts at another weight`);
    if (!reducedRadix && (times === 2n) !== (cell.doubled !== undefined))
      faults.push(`the cell ${cell.label} is drawn with the wrong doubling`);
  }
  if (
    cell &&
    cell.steps.length === 1 &&
    !reducedRadix &&
    sum.column !== undefined &&
    sum.column !== cell.column
  )
    faults.push(`the cell ${cell.label} is in column ${cell.column}, and its sum in ${sum.column}`);
  if (cell?.block === 0 && cell.steps.length === 1 && cell.factor === 1) {
    const { a, b } = facts.products ?? {};
    const limb = (name?: string, index = 0) =>
      facts.inputs.find((each) => each.name === name)?.limbs[index].label;
    const lit = facts.products?.list.filter(({ steps }) => steps[0] === sum.step) ?? [];
    const worth = ({ i, j, column }: Product): bigint =>
      (formulaIn(`${limb(a?.name, i)}·${limb(b?.name, j)}`, facts) ?? -1n) <<
      BigInt(facts.wordBits * (column - cell.column));
    if (lit.reduce((total, each) => total + worth(each), 0n) !== product)
      faults.push(`the cell ${cell.label} is another product`);
  }
  return faults;
}

/** Carries: a box holds a word of its own column, an arc goes to the next, and right code drops nothing. */
function bandFaults(scene: Instant, band: Parameters<typeof entriesOf>[1]): string[] {
  const { facts, now } = scene;
  const faults: string[] = [];
  if (band.kind === 'work') {
    entriesOf(scene, band).forEach((entry, offset) => {
      const meaning = entry && entry.step <= now ? facts.values[entry.value].meaning : undefined;
      if (meaning && meaning.column !== band.first + offset)
        faults.push(`the box of column ${band.first + offset} holds ${meaning.text}`);
    });
  }
  for (const { value, from, to, factor } of facts.folds.filter(({ step }) => step === now)) {
    const { modulus = 0n, reducedRadix } = facts.operation;
    const { meaning, shares } = facts.values[value];
    if (reducedRadix || !modulus) continue;
    if (meaning.column !== from) faults.push(`the fold from column ${from} takes ${meaning.text}`);
    // A sparse modulus sends a word to several columns, which facts.test.ts adds up.
    const weight = shares.find(({ until }) => until >= now)?.weight;
    if (
      factor > 4 &&
      weight &&
      ((weight < 0n ? -weight : weight) - (BigInt(factor) << BigInt(facts.columnShifts[to]))) % modulus !== 0n
    )
      faults.push(`${meaning.text} is not worth ${factor} in column ${to}`);
  }
  for (const { from, value, dropped, step } of carriesOn(scene, band)) {
    const { meaning } = facts.values[value];
    if (step === now && meaning.column !== from + 1)
      faults.push(`the arc out of column ${from} is ${meaning.text}`);
    if (step === now && dropped) faults.push(`the carry out of column ${from} is drawn as dropped`);
  }
  return faults;
}
