import { useMemo } from 'react';
import type { Facts, Sum } from '../../../emulator/analysis/facts/types.ts';
import { formatCount } from '../../../emulator/numbers.ts';
import { classes } from '../../ui/classes.ts';
import type { LegendItem } from '../../ui/Figure.tsx';
import { Elsewhere } from '../shared/Elsewhere.tsx';
import { clamp } from '../shared/measure.ts';
import shared from '../shared/Picture.module.css';
import { Label, Mark, Picture } from '../shared/Picture.tsx';
import { type DrawingProps, SceneFigure } from '../shared/SceneFigure.tsx';
import { Arrow, elbow } from '../shared/shapes.tsx';
import { undrawnNow, undrawnText } from './balance.ts';
import { GAUGE_HEIGHT, Gauge } from './Gauge.tsx';
import { HandSum, totalsOf } from './HandSum.tsx';
import { landingOf, STRIP_HEIGHT, Strip, stripFrame } from './Strip.tsx';

/** From this width the gauge stands beside the sum, and below it goes under the columns. */
const WIDE = 600;
const GAUGE_WIDTH = 178;
const HEADING_HEIGHT = 22;

const WHY_UNBALANCED =
  'That happens where a word is unplaced, and where right code extends a sign, wraps round, finds a quotient or stores single bytes';

function hasColumn({ column }: Sum): boolean {
  return column !== undefined;
}

function Drawing({ scene, room, onPick }: DrawingProps) {
  const { facts, now } = scene;
  const { width } = room;
  const { sums } = facts;
  const sum = sums.findLast(({ step }) => step <= now) ?? sums[0];
  const words = useMemo(() => 2 + Math.max(...sums.map(({ above }) => above.length)), [sums]);
  const isWide = width >= WIDE;
  const lineHeight = isWide ? clamp(((room.height ?? 310) - STRIP_HEIGHT - 52) / 6, 17, 27) : 20;
  const size = isWide ? clamp(lineHeight * 0.68, 12.5, Math.min(17, width / 44)) : clamp(width / 27, 11, 14);
  const margin = isWide ? Math.max(0, (width - 760) / 2) : 0;
  const frame = {
    left: isWide ? margin + GAUGE_WIDTH + 26 : 0,
    right: width - margin,
    size,
    lineHeight,
    words,
  };
  const totals = totalsOf(frame);
  const offset = isWide ? 0 : HEADING_HEIGHT;
  const gap = clamp((room.height ?? Infinity) - offset - totals.bottom - STRIP_HEIGHT, 24, 36);
  const strip = stripFrame(facts, sum.column ?? 0, width, totals.bottom + gap);
  const bottom = strip.top + STRIP_HEIGHT;
  const when = sum.step === now ? 'step' : sum.step < now ? 'last sum, at step' : 'first sum, at step';
  const undrawn = undrawnNow(scene);
  const flights = [
    { half: sum.high, x: totals.xOf(1) },
    { half: sum.low, x: totals.xOf(0) },
  ];
  return (
    <Picture
      label="The latest sum written out, and the words that wait in each column"
      width={width}
      height={Math.floor(offset + bottom + (isWide ? 0 : GAUGE_HEIGHT + 8))}
      onPick={onPick}
    >
      <Label x={margin} y={9} size={14} anchor="start" className={classes(shared.mono, shared.strong)}>
        {sum.mnemonic}
      </Label>
      <Label
        x={margin + 8.4 * sum.mnemonic.length + 8}
        y={10}
        size={11}
        anchor="start"
        className={shared.muted}
      >
        {`${when} ${formatCount(sum.step + 1)}`}
      </Label>
      {undrawn !== 0n && (
        <Mark
          title={`${undrawnText(undrawn)}. ${WHY_UNBALANCED}`}
          data-hue={facts.caution ? 'stall' : 'neutral'}
        >
          <Label x={width - margin - 1} y={10} size={11} anchor="end" className={shared.hued}>
            the piles do not add up here
          </Label>
        </Mark>
      )}
      <g transform={`translate(0 ${offset})`}>
        <HandSum facts={facts} sum={sum} frame={frame} />
        <Gauge
          sum={sum}
          x={margin}
          y={isWide ? totals.bottom - GAUGE_HEIGHT : bottom + 8}
          width={isWide ? GAUGE_WIDTH : width}
        />
        <Strip scene={scene} frame={strip} />
        {flights.map(({ half, x }, index) => {
          const value = half && facts.values[half.value];
          const landing = half && sum.step === now && !value?.isFlag && landingOf(scene, strip, half.value);
          // The outer arrow turns first, so that the two do not cross.
          const isOuter = landing && landing[0] > x === (index === 1);
          const level = totals.bottom + (isOuter ? 0.25 : 0.55) * gap;
          return (
            value &&
            landing && (
              <Arrow
                key={half.value}
                {...elbow([x, totals.bottom], level, landing)}
                hue={value.meaning.hue}
                weight={1.5}
                moving
              />
            )
          );
        })}
      </g>
    </Picture>
  );
}

function legendOf({ transferCounts }: Facts): LegendItem[] {
  return [
    { label: 'stays', hue: 'ink' },
    { label: 'carried on', hue: 'carry' },
    ...(transferCounts.spill > 0 ? [{ label: 'waits in memory', hue: 'stall' } as const] : []),
    { label: 'final limb', hue: 'result' },
    { label: 'other weight', mark: <path d="M7,3v8M3.5,5l7,4M3.5,9l7,-4" stroke="currentColor" /> },
  ];
}

export default function ColumnsView() {
  return (
    <SceneFigure
      name="Columns"
      numeric
      legend={legendOf}
      opening={() =>
        'Each sum is written out in hexadecimal, and its words then wait in their columns below until they are added in.'
      }
      excuse={({ facts }) =>
        !facts.sums.some(hasColumn) && (
          <Elsewhere
            facts={facts}
            title="No column sums here"
            reason={`No limbs are added or multiplied in ${facts.operation.name}.`}
          />
        )
      }
    >
      {(props) => <Drawing {...props} />}
    </SceneFigure>
  );
}
