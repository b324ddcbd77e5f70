import { countText, multipleText } from '../../../emulator/analysis/ladder/notation.ts';
import type { Rung } from '../../../emulator/analysis/ladder/types.ts';
import shared from '../shared/Picture.module.css';
import { Label } from '../shared/Picture.tsx';
import { Arrow } from '../shared/shapes.tsx';
import type { Progress } from '../zoom/drawing.ts';
import { cardSize, PointCard, WIDE } from './PointCard.tsx';
import { HEADING, SideHeadings } from './SideHeadings.tsx';

const GAP = 8;

export function multiplesHeight(width: number): number {
  return HEADING + 2 * cardSize(width).height + GAP + 2;
}

/** The two points on either side of a step, and the doubling and the addition between them. */
export function Multiples({ rung, progress, width }: { rung: Rung; progress: Progress; width: number }) {
  if (!rung.scalar) return null;
  const { index, bit, before, after } = rung.scalar;
  const { width: cardWidth, height } = cardSize(width);
  const [left, right] = [cardWidth + 1, width - cardWidth - 1];
  const middle = (lane: number): number => HEADING + lane * (height + GAP) + height / 2;
  const doubled = rung.crossed ? 1 : 0;
  const doubleTo = after.points[1].offset === bit ? 1 : 0;
  const arrow = (from: number, to: number, isSum: boolean) => {
    const start = middle(from) + (from === to ? 0 : 8 * (to - from));
    const end = middle(to) + (from === to ? 0 : 8 * (from - to));
    const bend = (left + right) / 2;
    return (
      <Arrow
        key={`${index} ${from} ${to}`}
        curve={[
          [left + 2, start],
          [bend, start],
          [bend, end],
          [right - 3, end],
        ]}
        hue={from === 0 ? 'a' : 'b'}
        weight={isSum ? 1.25 : 2.5}
        moving={progress === 'running'}
      />
    );
  };
  const verb = (lane: number, text: string) => (
    <Label
      x={right - 10}
      y={middle(lane) + (lane === 0 ? -13 : 14)}
      size={12}
      anchor="end"
      className={shared.strong}
    >
      {text}
    </Label>
  );
  const cards = (side: 'before' | 'after') =>
    rung.scalar?.[side].points.map((point, lane) => {
      const { offset } = point;
      const multiple =
        offset === undefined
          ? undefined
          : side === 'before'
            ? multipleText(before.m, 1, offset)
            : multipleText(before.m, 2, bit + offset);
      return (
        <PointCard
          key={point.names[0]}
          {...{ point, multiple, height }}
          spare={rung.half && lane === 1}
          hue={lane === 0 ? 'a' : 'b'}
          pending={side === 'before' ? progress === 'pending' : progress !== 'done'}
          x={side === 'before' ? 1 : right}
          y={middle(lane) - height / 2}
          width={cardWidth}
        />
      );
    });
  return (
    <>
      <SideHeadings
        before={`Before bit ${index}: m = ${countText(before.m)}`}
        after={`${width >= WIDE ? 'After it: m becomes' : 'After:'} 2m${bit ? ' + 1' : ''}`}
        width={width}
      />
      {!rung.half && [0, 1].map((from) => arrow(from, 1 - doubleTo, true))}
      {arrow(doubled, doubleTo, false)}
      {verb(doubleTo, 'double')}
      {!rung.half && verb(1 - doubleTo, 'add')}
      {cards('before')}
      {cards('after')}
    </>
  );
}
