import type { Meaning } from '../../../emulator/analysis/facts/types.ts';
import { textWidth } from '../shared/measure.ts';
import { symbolsOf } from '../shared/symbols.ts';

const TEXT_SIZE = 12;
/** A label's padding, and the bar that marks it as a source. */
const MARGINS = 7;

/** From the fullest to the shortest. Each keeps the numbers, which tell one register from the next. */
function wordingsOf(meaning: Meaning): string[] {
  const brief = meaning.text
    .replace(/^(a|the) (?=pointer|constant|caller|return|mask|bits)/, '')
    .replace('partial sum of column', 'sum of col.')
    .replace(' into column', ' to col.')
    .replace(/^high word of column (\d+)’s sum/, 'high word of col. $1')
    .replace(/^(low|high) half of /, '$1 ')
    .replace(/^(word \d+) of the product/, 'product $1')
    .replace('column', 'col.');
  return [
    brief,
    brief.replace(/ (of|to|from) col\./, '').replace('high word ', 'high '),
    ...symbolsOf(meaning),
  ];
}

/** A step changes few of the registers, so most are not worded again. */
const chosen = new WeakMap<Meaning, { room: number; wording: string }>();

/** The fullest wording that fits `room` pixels beside a register, or else the meaning's symbol. */
export function wordingThatFits(meaning: Meaning, room: number): string {
  const known = chosen.get(meaning);
  if (known?.room === room) return known.wording;
  const wording =
    wordingsOf(meaning).find((each) => textWidth(each, TEXT_SIZE) + MARGINS <= room) ?? meaning.short;
  chosen.set(meaning, { room, wording });
  return wording;
}
