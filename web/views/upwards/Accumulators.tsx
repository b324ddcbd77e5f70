import { countText } from '../../../emulator/analysis/ladder/notation.ts';
import type { UpwardRung } from '../../../emulator/analysis/upwards/types.ts';
import { hexNumber } from '../../../emulator/numbers.ts';
import { cardSize, PointCard } from '../ladder/PointCard.tsx';
import { HEADING, SideHeadings } from '../ladder/SideHeadings.tsx';
import shared from '../shared/Picture.module.css';
import { Label } from '../shared/Picture.tsx';
import { Arrow, Chip, straight } from '../shared/shapes.tsx';
import type { Progress } from '../zoom/drawing.ts';
import { namesIn } from './names.ts';

const ENTRY = { width: 150, height: 24, gap: 8 };
const ROLES = ['kept', 'rest'] as const;
const HUES = { kept: 'a', rest: 'b' } as const;

export function accumulatorsHeight(width: number): number {
  return HEADING + 2 * cardSize(width).height + ENTRY.height + 2 * ENTRY.gap + 2;
}

interface AccumulatorsProps {
  rung: UpwardRung;
  progress: Progress;
  width: number;
}

/** The two points on either side of a step, and the table's entry that is added to one of them. */
export function Accumulators({ rung, progress, width }: AccumulatorsProps) {
  const { index, bit, entry, before } = rung;
  const names = namesIn(rung);
  const card = cardSize(width);
  const [left, right] = [card.width + 1, width - card.width - 1];
  const top = { kept: HEADING, rest: HEADING + card.height + ENTRY.height + 2 * ENTRY.gap };
  const middle = (role: keyof typeof top): number => top[role] + card.height / 2;
  const between = HEADING + card.height + ENTRY.gap + ENTRY.height / 2;
  const growing = bit ? 'kept' : 'rest';
  const joins = middle(growing) + (bit ? 12 : -12);
  const entryWidth = Math.min(ENTRY.width, card.width);
  const bend = (left + right) / 2;
  const moving = progress === 'running';
  return (
    <>
      <SideHeadings
        before={`Before bit ${index}: m = ${countText(before.kept.multiple)}`}
        after="After it"
        width={width}
      />
      <Chip
        x={left - entryWidth / 2}
        y={between}
        width={entryWidth}
        height={ENTRY.height}
        size={12}
        hue={entry.confirmed ? 'neutral' : 'stall'}
        title={`The table’s entry at ${entry.place}: μ = ${hexNumber(entry.value)}`}
      >
        {entry.confirmed ? `${names.power}, from the table` : 'a wrong entry'}
      </Chip>
      <Arrow
        key={index}
        curve={[
          [left + 2, between],
          [bend, between],
          [bend, joins],
          [right - 3, joins],
        ]}
        hue="neutral"
        weight={2.5}
        moving={moving}
      />
      {ROLES.map((role) => (
        <g key={`${index} ${role}`}>
          <Arrow
            curve={straight([left + 2, middle(role)], [right - 3, middle(role)])}
            hue={HUES[role]}
            weight={role === growing ? 2.5 : 1.25}
            moving={moving && role === growing}
          />
          <Label
            x={right - 10}
            y={middle(role) + (role === 'kept' ? -13 : 14)}
            size={12}
            anchor="end"
            className={role === growing ? shared.strong : shared.muted}
          >
            {role === growing ? 'add' : 'stays'}
          </Label>
          {(['before', 'after'] as const).map((side) => (
            <PointCard
              key={side}
              {...card}
              point={rung[side][role]}
              multiple={rung[side][role].confirmed ? names[side][role] : undefined}
              hue={HUES[role]}
              pending={side === 'before' ? progress === 'pending' : progress !== 'done'}
              x={side === 'before' ? 1 : right}
              y={top[role]}
            />
          ))}
        </g>
      ))}
    </>
  );
}
