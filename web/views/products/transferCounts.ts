// What the rhombus needs to know of the counts of memory traffic, to leave room for them.
import type { Facts } from '../../../emulator/analysis/facts/types.ts';
import { textWidth } from '../shared/measure.ts';
import type { CountedTransfer } from '../shared/TransferGlyph.tsx';

const NOUNS: Record<CountedTransfer, string> = {
  load: 'loads',
  reload: 'reloads',
  spill: 'spills',
  restore: 'restores',
  store: 'stores',
};

export const COUNT_LINE = 15;
export const COUNT_SIZE = 11.5;
/** From a count's left edge to its text, past its mark. */
export const COUNT_INDENT = 14;

export function countedKinds(facts: Facts): CountedTransfer[] {
  return (Object.keys(NOUNS) as CountedTransfer[]).filter((kind) => facts.transferCounts[kind] > 0);
}

/** `3 of 8 loads`, or `8 loads` with no `soFar`. */
export function countText({ transferCounts }: Facts, kind: CountedTransfer, soFar?: number): string {
  const total = transferCounts[kind];
  const noun = total === 1 ? NOUNS[kind].slice(0, -1) : NOUNS[kind];
  return `${soFar === undefined ? '' : `${soFar} of `}${total} ${noun}`;
}

/** Room for the widest count at any step. */
export function countWidth(facts: Facts): number {
  const texts = countedKinds(facts).map((kind) => countText(facts, kind, facts.transferCounts[kind]));
  return COUNT_INDENT + Math.max(0, ...texts.map((text) => textWidth(text, COUNT_SIZE))) + 8;
}
