// The words that wait in a column, as the strip labels them.
import { sparseText } from '../../../emulator/analysis/facts/notation.ts';
import type { Facts, Waiting } from '../../../emulator/analysis/facts/types.ts';
import { hexNumber } from '../../../emulator/numbers.ts';
import { hexDigits } from '../../ui/format.ts';
import type { Instant } from '../shared/scene.ts';
import { placeText } from '../shared/words.ts';

/** The oldest word lies at the bottom, so the one just made is on top. */
export function pileOf({ moment }: Instant, column: number): Waiting[] {
  return (moment.columns[column]?.waiting ?? []).toSorted((x, y) => x.value - y.value);
}

/** A word with no `mark` counts once, whole, at its column's weight. Otherwise `title` says how it counts. */
export function labelOf(facts: Facts, column: number, { place, value, share }: Waiting) {
  const { word, isFlag, meaning } = facts.values[value];
  const title = `${placeText(place)} = ${isFlag ? word : `0x${hexDigits(word, facts.wordBits)}`}: ${meaning.text}`;
  if (!share || share.weight === 0n)
    return { mark: '*', title: `${title}. No sum that is drawn adds it into the result` };
  const { counted, weight } = share;
  const own = 1n << BigInt(facts.columnShifts[column]);
  const isWhole = counted === BigInt(word);
  if (isWhole && weight === own) return { mark: '', title };
  const number = isWhole ? 'itself' : counted < 0n ? `−${hexNumber(-counted)}` : hexNumber(counted);
  const times = weight < 0n ? `−(${sparseText(-weight)})` : `(${sparseText(weight)})`;
  return {
    mark: isWhole && weight === 2n * own ? '×2' : '*',
    title: `${title}. It adds ${number} × ${times} to the result`,
  };
}
