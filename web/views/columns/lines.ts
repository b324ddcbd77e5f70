// An instruction's sum, as the lines that one would write on paper.
import type { Addend, Facts, Hue, Sum } from '../../../emulator/analysis/facts/types.ts';
import { abs } from '../../../emulator/numbers.ts';
import { hexDigits } from '../../ui/format.ts';
import { range } from '../shared/measure.ts';

export interface Line {
  key: string;
  sign: '' | '+' | '−' | '×';
  /** The digits in the two columns, and in any above them, from the lowest. */
  high: string;
  low: string;
  above?: string[];
  hue: Hue;
  /** The register that it was read from. */
  from: string;
  /** What it is, from the fullest wording to the shortest. */
  texts: string[];
  /** The instruction that made it or loaded it. */
  origin?: number;
  /** A rule is drawn above it. */
  ruled?: boolean;
}

/** Over each word of the total, from the highest. A sum that prepares a factor belongs to no column. */
export function headingsOf({ column, high, above }: Sum): (string | undefined)[] {
  const isCarried = high?.column !== undefined && high.column !== column;
  return [
    ...above.map((word) => (word.column === undefined ? 'high word' : `column ${word.column}`)).reverse(),
    high && (isCarried ? `column ${high.column}` : high.to === 'C' ? 'flag' : 'high word'),
    column === undefined ? 'low word' : `column ${column}`,
  ];
}

function describe(facts: Facts, sum: Sum, addend: Addend, isFactor = false) {
  const { value, role, text, from, hue, words = 1 } = addend;
  const {
    born,
    stays = [],
    meaning,
  } = value === undefined || words > 1 ? { born: undefined } : facts.values[value];
  const arrival = stays.map((index) => facts.stays[index].from).findLast((step) => step < sum.step);
  const origin = born ?? (arrival !== undefined && arrival >= facts.operation.first ? arrival : undefined);
  const index = born === undefined ? undefined : facts.steps[born - facts.operation.first]?.product;
  const maker = index === undefined || meaning?.kind === 'product' ? undefined : facts.products?.list[index];
  const brief = text.replace(/^the | (of|into) column \d+$/g, '');
  const traced = maker ? [`${text}, from ${maker.label}`, `${brief} from ${maker.label}`] : [];
  const symbol = meaning?.text === text ? [meaning.short] : [];
  const [register, shift] = from.split(', ');
  const home = meaning?.column;
  const column = role === 'high-word' ? sum.high?.column : sum.column;
  // Karatsuba adds one word in several columns, and a reduction brings words down.
  const isBrought = !isFactor && !shift && home !== undefined && column !== undefined && home !== column;
  const fullest = isBrought
    ? [`${text}, brought to column ${column}`, `brought from column ${home}`]
    : [...traced, text];
  const texts = [...fullest, brief, ...symbol];
  // The digits are the shifted ones, so they are not what the register holds.
  return {
    from: register,
    hue,
    origin,
    texts: shift ? [...texts.map((each) => `${shift}: ${each}`), shift] : texts,
  };
}

export function linesOf(facts: Facts, sum: Sum): Line[] {
  const { factors, product, productIndex, addends, high, subtracts } = sum;
  const { wordBits } = facts;
  const digits = (number: bigint): string => hexDigits(Number(BigInt.asUintN(wordBits, number)), wordBits);
  const spread = (number: bigint, words: number): Pick<Line, 'low' | 'high' | 'above'> => {
    const [low, high = '', ...above] = range(words).map((word) => digits(number >> BigInt(wordBits * word)));
    return { low, high, ...(above.length > 0 && { above }) };
  };
  const lines = (factors ?? []).map(
    (factor, index): Line => ({
      key: `factor ${index}`,
      sign: index === 0 ? '' : '×',
      ...spread(factor.number, factor.words ?? 1),
      ...(factor.number < 0n && { low: `−${digits(-factor.number)}` }),
      ...describe(facts, sum, factor, true),
    }),
  );
  if (product !== undefined && addends.length > 0) {
    const cell = facts.products?.list[productIndex ?? -1];
    const isWholeCell = cell?.steps.length === 1 && (factors?.[0].words ?? 1) === 1;
    const standsFor = isWholeCell ? [`their product, for ${cell.label}`] : [];
    lines.push({
      key: 'product',
      sign: '',
      ...spread(product, addends[0].words ?? (high ? 2 : 1)),
      hue: 'partial',
      from: '',
      texts: cell && sum.isAsLabelled ? [cell.label] : [...standsFor, 'their product'],
      ruled: true,
    });
  }
  addends.forEach((addend, index) => {
    const { role, number } = addend;
    const isTaken = subtracts && !factors && (number < 0n || (number === 0n && index > 0));
    const word = role === 'carry-flag' ? String(abs(number)) : digits(isTaken ? abs(number) : number);
    lines.push({
      key: `addend ${index}`,
      sign: isTaken ? '−' : lines.length > 0 ? '+' : '',
      high: role === 'high-word' ? word : '',
      low: role === 'high-word' ? '' : word,
      ...(addend.words && spread(number, addend.words)),
      ...describe(facts, sum, addend),
    });
  });
  return lines;
}
