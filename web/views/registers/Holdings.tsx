// The margin beside the lanes, which says what each register holds at the playhead.
import type { Facts } from '../../../emulator/analysis/facts/types.ts';
import { classes } from '../../ui/classes.ts';
import { clamp, fitText, LEAST_TEXT, textWidth } from '../shared/measure.ts';
import shared from '../shared/Picture.module.css';
import { Label } from '../shared/Picture.tsx';
import type { Scene } from '../shared/scene.ts';
import { symbolsOf } from '../shared/symbols.ts';
import type { Chart } from './Lanes.tsx';

const LEAST_WIDTH = 54;
const MOST_SIZE = 12;
const INDENT = 5;
/** Bold text is this much wider than the estimate. */
const BOLD = 1.12;

/** Room for the operation's longest name, within a sixth of the picture. */
export function holdingsWidth({ values }: Facts, pictureWidth: number): number {
  const longest = values.reduce(
    (best, { meaning: { short } }) => (short.length > best.length ? short : best),
    '',
  );
  const wanted = INDENT + BOLD * textWidth(longest, MOST_SIZE);
  return Math.ceil(clamp(wanted, LEAST_WIDTH, pictureWidth / 6));
}

export function Holdings({
  scene: { facts, moment, now },
  chart,
  width,
}: {
  scene: Scene;
  chart: Chart;
  width: number;
}) {
  const { right, top, laneHeight } = chart;
  const size = clamp(laneHeight * 0.74, LEAST_TEXT, MOST_SIZE);
  const live = facts.pressure[now - facts.operation.first];
  return (
    <>
      <Label x={right + INDENT} y={top - 14} size={10.5} anchor="start" className={shared.strong}>
        {live === undefined ? '' : `${live} of ${facts.workingLanes}`}
      </Label>
      {facts.lanes.map(({ name }, lane) => {
        const holding = moment.registers.find(({ place, dead }) => place.name === name && !dead);
        const meaning = holding && facts.values[holding.value].meaning;
        return (
          <Label
            key={name}
            x={right + INDENT}
            y={top + (lane + 0.5) * laneHeight}
            size={size}
            anchor="start"
            data-hue={meaning?.hue ?? 'neutral'}
            className={classes(shared.hued, meaning && shared.strong)}
          >
            {meaning ? fitText([...symbolsOf(meaning), '…'], size, (width - INDENT) / BOLD) : '·'}
          </Label>
        );
      })}
    </>
  );
}
