import type { Meaning } from '../../../emulator/analysis/facts/types.ts';

/** A word's symbol, and then ever fewer of its terms. A number that was cut in two would read as another number. */
export function symbolsOf({ kind, short }: Meaning): string[] {
  if (kind === 'constant') return [short, 'const.'];
  const signs = [...short.matchAll(/(?<=.)[+−±]/g)];
  return [short, ...signs.reverse().map(({ index }) => `${short.slice(0, index + 1)}…`)];
}
