// The piles' identity: at each step their total grows by the terms that the step brings, and by nothing else.
import { momentAt } from '../../../emulator/analysis/facts/moment.ts';
import { sparseText } from '../../../emulator/analysis/facts/notation.ts';
import type { Facts, Share, Sum, TracedValue, Waiting } from '../../../emulator/analysis/facts/types.ts';
import { abs, hexNumber } from '../../../emulator/numbers.ts';
import type { Instant } from '../shared/scene.ts';
import { pileOf } from './piles.ts';

export interface Piles {
  /** The waiting words and the final limbs, at their weights. */
  total: bigint;
  /** By value. */
  weights: Map<number, bigint>;
  worths: Map<number, bigint>;
}

type ShareReader = (waiting: Waiting, column: number) => Pick<Share, 'counted' | 'weight'> | undefined;

export function pilesOf(scene: Instant, shareOf: ShareReader = ({ share }) => share): Piles {
  const { facts, now } = scene;
  const piles: Piles = { total: 0n, weights: new Map(), worths: new Map() };
  const add = (value: number, counted: bigint, weight: bigint): void => {
    piles.total += counted * weight;
    piles.worths.set(value, (piles.worths.get(value) ?? 0n) + counted * weight);
    piles.weights.set(value, (piles.weights.get(value) ?? 0n) + weight);
  };
  for (let column = 0; column < facts.columns; column++) {
    for (const waiting of pileOf(scene, column)) {
      const { counted = 0n, weight = 0n } = shareOf(waiting, column) ?? {};
      add(waiting.value, counted, weight);
    }
  }
  for (const { limbs, firstColumn } of facts.results) {
    for (const { value, number, shift, finalAt = now } of limbs)
      if (finalAt <= now)
        add(value, BigInt(number), 1n << BigInt(shift + (facts.columnShifts[firstColumn] ?? 0)));
  }
  return piles;
}

/** What a step brings to the piles from outside them: a product, limbs of the operands, or constants. */
function termsAt(facts: Facts, sum: Sum | undefined, before: Piles, after: Piles): bigint {
  const isPiled = (value = -1): boolean =>
    Boolean(before.weights.get(value)) && facts.values[value].born !== undefined;
  if (!sum?.low || facts.values[sum.low.value].meaning.kind === 'mask') {
    // Limbs are copied or cut, or a mask is made or applied.
    const isTerm = ({ sources, meaning }: TracedValue): boolean =>
      meaning.kind === 'mask' || meaning.text.includes(' masked') || !sources.some(isPiled);
    const allOnes = 2 ** facts.wordBits - 1;
    let brought = 0n;
    for (const [value, worth] of after.worths) {
      if (before.weights.get(value)) continue;
      const { sources, word } = facts.values[value];
      const weight = after.weights.get(value) ?? 0n;
      const [source, other] = sources.filter((each) => facts.values[each].meaning.kind !== 'constant');
      if (isTerm(facts.values[value])) brought += worth;
      // To invert a word is to subtract it from the constant of all ones.
      else if (
        other === undefined &&
        before.weights.get(source) === -weight &&
        word + facts.values[source].word === allOnes
      )
        brought += BigInt(allOnes) * weight;
    }
    return brought;
  }
  const weight = after.weights.get(sum.low.value) ?? 0n;
  const isGiven = (value = -1): boolean =>
    facts.values[value]?.born === undefined || /^(constant|zero)$/.test(facts.values[value].meaning.kind);
  let terms = sum.factors?.some(({ value }) => isPiled(value)) ? 0n : (sum.product ?? 0n);
  for (const { value, number, role } of sum.addends)
    if (isGiven(value)) terms += role === 'high-word' ? number << BigInt(facts.wordBits) : number;
  return terms * weight;
}

/** By how much the current step moves the piles' total beyond its terms. A multiple of p counts as nothing. */
export function undrawnAt({ facts, now }: Instant, before: Piles, after: Piles): bigint {
  const { first, modulus } = facts.operation;
  const isZero = (number: bigint): boolean => (modulus ? number % modulus : number) === 0n;
  const sum = facts.sums[facts.steps[now - first].sum ?? -1];
  const gain = after.total - before.total;
  const undrawn = gain - termsAt(facts, sum, before, after);
  return isZero(undrawn) || (!sum && isZero(gain)) ? 0n : undrawn;
}

/** The same for the step on show. It is 0 where the piles keep their identity. */
export function undrawnNow(scene: Instant): bigint {
  const { facts, now } = scene;
  if (!facts.steps[now - facts.operation.first]) return 0n;
  const before = pilesOf({ facts, now: now - 1, moment: momentAt(facts, now) });
  return undrawnAt(scene, before, pilesOf(scene));
}

/** With this amount, a reader can check the piles at such a step too. */
export function undrawnText(undrawn: bigint): string {
  const [powers, hex] = [sparseText(abs(undrawn)), hexNumber(abs(undrawn))];
  const amount = powers.length < hex.length ? powers : hex;
  return `Beyond any product, limb, constant or mask that this step brings, the piles’ total ${undrawn < 0n ? 'loses' : 'gains'} ${amount}`;
}
