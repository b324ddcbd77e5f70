import type { Locator } from '@playwright/test';

/** In CSS pixels, for the main characters of a label. Its subscripts are three quarters of that. */
const LEAST_SIZE = 10;

/** Runs in the page. */
function faultsIn(root: Element, leastSize: number): string[] {
  const faults: string[] = [];
  for (const svg of root.querySelectorAll('[data-picture] svg')) {
    const frame = svg.getBoundingClientRect();
    const labels = [...svg.querySelectorAll('text')]
      .filter((text) => text.textContent.trim() !== '')
      .map((text) => {
        const { a, b } = text.getScreenCTM();
        const size = Number.parseFloat(getComputedStyle(text).fontSize) * Math.hypot(a, b);
        const { left, right, top, bottom } = text.getBoundingClientRect();
        // A line's box is much taller than its digits.
        const middle = (top + bottom) / 2;
        return {
          element: text,
          text: text.textContent,
          size,
          left,
          right,
          top: middle - 0.36 * size,
          bottom: middle + 0.36 * size,
        };
      });
    const ring = svg.querySelector('[data-ring]')?.getBoundingClientRect();
    const covers = [...svg.querySelectorAll('[data-look=soft] > rect, [data-count] > :not(text)')].map(
      (shape) => ({ shape, box: shape.getBoundingClientRect() }),
    );
    labels.forEach(({ element, text, size, left, right, top, bottom }, index) => {
      if (ring) {
        const [x, y] = [ring.x + ring.width / 2, ring.y + ring.height / 2];
        const gap = Math.hypot(Math.max(0, left - x, x - right), Math.max(0, top - y, y - bottom));
        if (gap < ring.width / 2 - 0.5) faults.push(`"${text}" is under the ring`);
      }
      const isCovered = covers.some(
        ({ shape, box }) =>
          box.left < right - 0.5 &&
          left < box.right - 0.5 &&
          box.top < bottom &&
          top < box.bottom &&
          element.compareDocumentPosition(shape) & Node.DOCUMENT_POSITION_FOLLOWING,
      );
      if (isCovered) faults.push(`"${text}" is under another mark`);
      if (size < leastSize - 0.05) faults.push(`"${text}" is set at ${size.toFixed(1)} pixels`);
      if (/[\p{L}\d]…$/u.test(text)) faults.push(`"${text}" is cut short`);
      if (left < frame.left - 1 || right > frame.right + 1) faults.push(`"${text}" leaves the picture`);
      const other = labels
        .slice(index + 1)
        .find(
          (next) =>
            next.left < right - 0.5 && left < next.right - 0.5 && next.top < bottom && top < next.bottom,
        );
      if (other) faults.push(`"${text}" runs into "${other.text}"`);
    });
  }
  for (const element of root.querySelectorAll('*')) {
    const isClipped = element.scrollWidth > element.clientWidth && element.clientWidth > 1;
    if (isClipped && getComputedStyle(element).textOverflow === 'ellipsis')
      faults.push(`"${element.textContent}" is cut short`);
  }
  return faults;
}

/** Labels in `part` that are too small, cut short, outside their picture or on top of each other. */
export function illegibleIn(part: Locator): Promise<string[]> {
  return part.evaluate(faultsIn, LEAST_SIZE);
}
