import type { Facts, Waiting } from '../../../emulator/analysis/facts/types.ts';
import { LEAST_TEXT, MONO_ADVANCE } from './measure.ts';

/** A word's digits for a box: on one line, on two if the box is narrow, and on none if it is narrower still. */
export function digitLines(
  digits: string,
  width: number,
  longest = digits.length,
): { lines: string[]; size: number } {
  // A line of eight needs wider margins than one of four, or a row of words reads as one number.
  const whole = (width - (longest >= 8 ? 9 : 2)) / (longest * MONO_ADVANCE);
  if (whole >= LEAST_TEXT) return { lines: [digits], size: Math.min(12.5, whole) };
  const half = Math.floor(longest / 2);
  const size = Math.min(10.5, (width - 3) / ((longest - half) * MONO_ADVANCE));
  return { lines: size < LEAST_TEXT ? [] : [digits.slice(0, -half), digits.slice(-half)], size };
}

export function captionAt({ steps, operation }: Facts, step: number): string {
  return steps[step - operation.first]?.caption ?? '';
}

/** A place on the stack keeps its name as sp moves, whereas the memory panel counts from the present sp. */
export function placeText({ kind, name }: Waiting['place']): string {
  return kind === 'stack' ? `${name} (from sp on entry)` : name;
}
