// A name's formula gives the value. Labels, captions and tooltips all take their words from these names.
import type { Facts, TracedValue } from '../../../emulator/analysis/facts/types.ts';
import type { Call } from '../../../emulator/run/types.ts';
import { formulaIn, lowWord } from './reading.ts';

export function nameFaults(facts: Facts, call: Call): string[] {
  const held = facts.values.filter(({ stays }) => stays.length > 0);
  // No formula gives a word of an absolute value, but all that bear its name must be that one word.
  const lastNamed = new Map(held.map(({ meaning, word }) => [meaning.text, word]));
  const isNamesake = ({ meaning: { kind, text }, word }: TracedValue): boolean =>
    kind === 'combination' && text.startsWith('|') && lastNamed.get(text) !== word;
  return held
    .filter((value) => isNamesake(value) || !isTrue(value, facts, call))
    .map(
      ({ meaning, word, born = -1 }) => `step ${born + 1}: 0x${word.toString(16)} is not “${meaning.text}”`,
    );
}

function isTrue({ meaning, word: held, sources }: TracedValue, facts: Facts, call: Call): boolean {
  const { kind, text, short, exact } = meaning;
  const word = BigInt(held);
  const { wordBits } = facts;
  const allOnes = 2 ** wordBits - 1;
  const [, half, product] = /^(low|high) half of (.*)/.exec(text) ?? [];
  if (half) {
    const value = formulaIn(product, facts);
    return value !== undefined && word === lowWord(facts, half === 'low' ? value : value >> BigInt(wordBits));
  }
  const [, column] = /^word (\d+) of the product/.exec(text) ?? [];
  if (column) {
    const [a, b] = [facts.products?.a, facts.products?.b].map(
      (factor) => facts.inputs.find(({ name }) => name === factor?.name)?.value ?? 0n,
    );
    return word === lowWord(facts, (a * b) >> BigInt(wordBits * Number(column)));
  }
  const field =
    /^(?:low (\d+) bits|high (\d+) bits|bits (\d+) to (\d+)) of (.*?)(?:, shifted left by (\d+))?$/.exec(
      text,
    );
  if (field) {
    const [, low, high, from, to, name, shift = 0] = field;
    const lsb = low ? 0 : high ? wordBits - Number(high) : Number(from);
    const width = Number(low ?? high ?? Number(to) + 1 - lsb);
    const whole = formulaIn(name, facts);
    const wholes =
      whole === undefined
        ? facts.values.filter((each) => each.meaning.text === name).map((each) => BigInt(each.word))
        : [whole];
    return wholes.some((each) =>
      [BigInt.asUintN, BigInt.asIntN].some(
        (cut) => word === lowWord(facts, cut(width, each >> BigInt(lsb)) << BigInt(shift)),
      ),
    );
  }
  switch (kind) {
    case 'limb':
    case 'combination': {
      if (/^(the two halves|a word made)/.test(text)) return sources.length > 0;
      const value = formulaIn(exact ?? text, facts);
      // An absolute value is of a longer number, so its name is no formula for one word.
      const named = [text, short].map(
        (name) => formulaIn(name.replace(/^(NOT |¬)/, '−1 − '), facts) ?? value,
      );
      return [value, ...named].every((each) => each !== undefined && word === lowWord(facts, each));
    }
    case 'result':
      return facts.results.some(({ limbs }) => limbs[Number(/\d+/.exec(text))]?.word === held);
    case 'zero':
      return held === 0;
    case 'mask':
      return text.endsWith('zeros')
        ? held === 0
        : text.endsWith('ones')
          ? held === allOnes
          : held % allOnes === 0;
    case 'constant':
      return word === lowWord(facts, BigInt(text.replace('the constant ', '').replace('−', '-')));
    case 'pointer': {
      // Where no contract names an operation's numbers, the names of the whole run's hold.
      const [cell] =
        [...call.inputs, ...call.outputs].find(({ name }) => text === `a pointer to ${name}`)?.cells ?? [];
      const isWholeRun = facts.operation.inferred || facts.operation.name === call.contract.entry;
      return !isWholeRun || !cell || (cell.kind === 'memory' && cell.address === held);
    }
    default:
      return true;
  }
}
