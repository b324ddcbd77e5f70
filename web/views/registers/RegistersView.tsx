import { scaleLinear } from 'd3-scale';
import { type PointerEvent, useMemo } from 'react';
import type { Facts } from '../../../emulator/analysis/facts/types.ts';
import { formatCount } from '../../../emulator/numbers.ts';
import { Segmented } from '../../ui/Field.tsx';
import type { LegendItem } from '../../ui/Figure.tsx';
import { clamp } from '../shared/measure.ts';
import shared from '../shared/Picture.module.css';
import { Label, Picture } from '../shared/Picture.tsx';
import { type DrawingProps, SceneFigure } from '../shared/SceneFigure.tsx';
import type { Scene } from '../shared/scene.ts';
import { transferLegend } from '../shared/TransferGlyph.tsx';
import { useChoice } from '../shared/useChoice.ts';
import { Holdings, holdingsWidth } from './Holdings.tsx';
import { Lanes, PRESSURE_HEIGHT, xOf } from './Lanes.tsx';
import styles from './Registers.module.css';

const ZOOMS = [
  { value: 'whole', label: 'Whole' },
  { value: 'close', label: 'Close up' },
] as const;
type Zoom = (typeof ZOOMS)[number]['value'];

/** Pixels to an instruction, close up: enough to name a value that lives for one. */
const CLOSE_PITCH = 21;
const AXIS_HEIGHT = 15;
const LEAST_NAME_WIDTH = 28;

/** Close up, the chart turns by half pages, so that it holds still for most steps. */
function spanOf({ facts: { operation }, now }: Scene, zoom: Zoom, width: number): [number, number] {
  const count = Math.floor(width / CLOSE_PITCH);
  if (zoom === 'whole' || operation.end - operation.first <= count) return [operation.first, operation.end];
  const page = Math.ceil(count / 2);
  const start = operation.first + Math.round((now - operation.first) / page - 1) * page;
  const first = clamp(start, operation.first, operation.end - count);
  return [first, first + count];
}

function Drawing({ scene, room, onPick, zoom }: DrawingProps & { zoom: Zoom }) {
  const { facts, now } = scene;
  const margin = useMemo(() => holdingsWidth(facts, room.width), [facts, room.width]);
  const right = room.width - margin;
  const left = Math.max(LEAST_NAME_WIDTH, ...facts.lanes.map(({ name }) => 7 * name.length + 5));
  const [first, end] = spanOf(scene, zoom, right - left);
  const spare = (room.height ?? Infinity) - PRESSURE_HEIGHT - AXIS_HEIGHT - 1;
  const laneHeight = clamp(spare / facts.lanes.length, 13, room.height ? 28 : 19);
  const chart = useMemo(
    () => ({ first, end, left, right, top: PRESSURE_HEIGHT, laneHeight }),
    [first, end, left, right, laneHeight],
  );
  const bottom = chart.top + facts.lanes.length * laneHeight;
  const ticks = scaleLinear([first + 1, end], [0, 1])
    .ticks(right / 110)
    .filter(Number.isInteger);
  const pickByPlace = ({ clientX, currentTarget }: PointerEvent) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    onPick(clamp(Math.floor(first + ((clientX - left) / width) * (end - first)), first, end - 1));
  };
  return (
    <Picture
      label="What each register holds, from the first instruction to the last"
      width={room.width}
      height={Math.floor(bottom + AXIS_HEIGHT)}
      onPick={onPick}
    >
      <rect
        className={styles.ground}
        x={chart.left}
        width={right - chart.left}
        height={bottom + AXIS_HEIGHT}
        onPointerUp={pickByPlace}
      />
      <Lanes facts={facts} chart={chart} />
      <g className={shared.muted} pointerEvents="none">
        <Label x={chart.left - 4} y={bottom + 9} size={10.5} anchor="end">
          step
        </Label>
        {ticks.map((step) => (
          <Label
            key={step}
            x={Math.max(xOf(chart, step - 0.5), chart.left + 3.2 * formatCount(step).length)}
            y={bottom + 9}
            size={10.5}
          >
            {formatCount(step)}
          </Label>
        ))}
      </g>
      <path className={styles.playhead} d={`M${xOf(chart, now + 1)},1V${bottom + 2}`} />
      <Holdings scene={scene} chart={chart} width={margin} />
    </Picture>
  );
}

function legendOf({ inputs, transferCounts, pressure, workingLanes }: Facts): LegendItem[] {
  const swatch = (
    <rect
      x={1}
      y={3}
      width={12}
      height={8}
      rx={2}
      fill="currentColor"
      fillOpacity={0.18}
      stroke="currentColor"
      strokeOpacity={0.6}
    />
  );
  const operands = inputs.flatMap(({ name, hue }) =>
    hue === 'a' || hue === 'b' ? [{ label: name, hue }] : [],
  );
  const hues: LegendItem[] = [
    ...operands,
    { label: 'Σ sum', hue: 'ink' },
    { label: 'c carry', hue: 'carry' },
    { label: 'result', hue: 'result' },
  ];
  return [
    ...hues.map((item) => ({ ...item, mark: swatch })),
    ...(['spill', 'restore', 'reload'] as const)
      .filter((kind) => transferCounts[kind] > 0)
      .map(transferLegend),
    ...(pressure.includes(workingLanes)
      ? [{ label: `all ${workingLanes} live`, hue: 'stall' } as const]
      : []),
  ];
}

export default function RegistersView() {
  const [zoom, setZoom] = useChoice<Zoom>('zoom of the lanes', 'whole');
  return (
    <SceneFigure
      name="Registers over time"
      legend={legendOf}
      opening={({ workingLanes }) =>
        `Each lane is a register and each bar a value that is still needed: when all ${workingLanes} lanes are full, a new value forces a spill or a reload.`
      }
      controls={<Segmented label="Zoom" value={zoom} options={ZOOMS} onChange={setZoom} />}
    >
      {(props) => <Drawing {...props} zoom={zoom} />}
    </SceneFigure>
  );
}
