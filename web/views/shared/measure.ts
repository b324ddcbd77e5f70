// Layout is worked out before anything is drawn, so the width of text is estimated.

export const MONO_ADVANCE = 0.6;
/** No label is set smaller than this, in pixels. One that would not fit is left out. */
export const LEAST_TEXT = 10;

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}

function emsOf(letter: string): number {
  if (/[ |·,.:;()[\]’ilfjtr]/.test(letter)) return 0.31;
  return /[²³¹ʰˡᵢ-ₜⱼ]/.test(letter) ? 0.43 : /[mw…]/.test(letter) ? 0.85 : 0.58;
}

/** By character code. A picture measures thousands of labels, all made of the same few letters. */
const knownEms: number[] = [];

/** In the sans face. */
export function textWidth(text: string, size: number): number {
  let ems = 0;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    knownEms[code] ??= emsOf(text[index]);
    ems += knownEms[code];
  }
  return ems * size;
}

/** The first choice that fits, or else the last one, cut short. */
export function fitText(choices: readonly string[], size: number, width: number): string {
  const whole = choices.find((choice) => textWidth(choice, size) <= width);
  if (whole !== undefined) return whole;
  let text = choices.at(-1) ?? '';
  while (text !== '' && textWidth(`${text}…`, size) > width) text = text.slice(0, -1);
  return text.length < 2 ? '' : `${text.trimEnd()}…`;
}

/** Of a row of labels that stand `pitch` apart, every how many can be shown. */
export function labelStride(widest: string, pitch: number): number {
  return [1, 2, 5].find((stride) => stride * pitch >= textWidth(widest, LEAST_TEXT) + 3) ?? 10;
}

export function range(count: number): number[] {
  return Array.from({ length: count }, (_, index) => index);
}
