import { textWidth } from '../shared/measure.ts';
import shared from '../shared/Picture.module.css';
import { Label } from '../shared/Picture.tsx';
import type { Point } from '../shared/shapes.tsx';

export const TAG_SIZE = 11.5;
const TAG_HEIGHT = 14;

interface TagProps {
  x: number;
  y: number;
  text: string;
}

/** A label that breaks the arrow under it. */
export function Tag({ x, y, text }: TagProps) {
  const width = textWidth(text, TAG_SIZE) + 8;
  return (
    <>
      <rect
        x={x - width / 2}
        y={y - TAG_HEIGHT / 2}
        width={width}
        height={TAG_HEIGHT}
        rx={3}
        fill="var(--surface)"
      />
      <Label x={x} y={y} size={TAG_SIZE} className={shared.hued}>
        {text}
      </Label>
    </>
  );
}

function touch(one: TagProps, other: TagProps): boolean {
  const reach = (textWidth(one.text, TAG_SIZE) + textWidth(other.text, TAG_SIZE)) / 2 + 4;
  return Math.abs(one.x - other.x) < reach && Math.abs(one.y - other.y) < TAG_HEIGHT;
}

/**
 * Puts each straight arrow's tag where it crosses the height `level`. Arrows that cross it together share a tag
 * if their texts are the same. Otherwise the later tag moves along its arrow.
 */
export function placeTags<Tagged extends { start: Point; end: Point; text: string }>(
  arrows: readonly Tagged[],
  level: number,
): (Tagged & TagProps)[] {
  const placed: (Tagged & TagProps)[] = [];
  for (const arrow of arrows) {
    const [[x0, y0], [x1, y1]] = [arrow.start, arrow.end];
    const places = [level, level - TAG_HEIGHT, level + TAG_HEIGHT].map((y) => ({
      ...arrow,
      x: x0 + ((x1 - x0) * (y - y0)) / (y1 - y0),
      y,
    }));
    if (placed.some((tag) => tag.text === arrow.text && touch(tag, places[0]))) continue;
    placed.push(places.find((place) => !placed.some((tag) => touch(tag, place))) ?? places[0]);
  }
  return placed;
}
