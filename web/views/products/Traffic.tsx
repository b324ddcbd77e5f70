// Memory traffic: a mark on the cell that each word was moved for, and the counts.
import { memo, useMemo } from 'react';
import type { Facts, Products, Transfer } from '../../../emulator/analysis/facts/types.ts';
import { clamp, MONO_ADVANCE, range } from '../shared/measure.ts';
import shared from '../shared/Picture.module.css';
import { Label, Mark } from '../shared/Picture.tsx';
import { type CountedTransfer, TransferGlyph, transferHue } from '../shared/TransferGlyph.tsx';
import { captionAt } from '../shared/words.ts';
import { type Grid, otherPick, rowLabelAt } from './grid.ts';
import {
  COUNT_INDENT,
  COUNT_LINE,
  COUNT_SIZE,
  countedKinds,
  countText,
  countWidth,
} from './transferCounts.ts';

interface TransferMark {
  key: string;
  kind: CountedTransfer;
  hue: string;
  x: number;
  y: number;
  transfers: Transfer[];
}

/** A loaded limb goes with the first product that uses it. Other words go with the products on either side. */
function spotsOf(facts: Facts, { a, list }: Products, grid: Grid): TransferMark[] {
  const spots = new Map<string, TransferMark>();
  for (const transfer of facts.transfers) {
    const { kind, limb, afterProducts, value } = transfer;
    if (kind === 'store' || kind === 'overhead' || (kind === 'restore' && afterProducts === list.length))
      continue;
    const isFactor = ({ steps }: (typeof list)[number]) => facts.values[value].uses.includes(steps[0]);
    const user = limb && list.slice(afterProducts).find(isFactor);
    const index = user ? user.order - 1 : afterProducts - Number(kind === 'spill');
    const cell = grid.route[clamp(index, 0, list.length - 1)];
    const isA = limb?.operand === a.name;
    const isLoad = kind === 'load' || kind === 'reload';
    const side = (isLoad ? isA : kind === 'restore') ? 1 : -1;
    const key = `${cell.id} ${isLoad} ${side}`;
    const x = cell.x + side * (cell.width / 2 - 0.5);
    const y = cell.y + (isLoad ? -1 : 1) * (grid.cellHeight / 2 - (grid.pitchY < 18 ? 0 : 1));
    const spot = spots.get(key) ?? {
      key,
      kind,
      hue: transferHue(kind, isA ? 'a' : 'b'),
      x,
      y,
      transfers: [],
    };
    spot.transfers.push(transfer);
    spots.set(key, spot);
  }
  return [...spots.values()];
}

/** Shifts of up to 8 pixels each way, the shortest first. */
const NUDGES = range(17 * 17)
  .map((index) => [(index % 17) - 8, Math.floor(index / 17) - 8])
  .sort(([x0, y0], [x1, y1]) => Math.hypot(x0, y0) - Math.hypot(x1, y1));

/** The current mark, moved just enough for its ring to clear the cells' numbers and the limbs' labels. */
function ringed(
  spot: TransferMark,
  { a, b }: Products,
  grid: Grid,
  r: number,
): { spot: TransferMark; ring: number } {
  const { cells, fontSize, pitchX, pitchY } = grid;
  const isNear = ({ x, y }: { x: number; y: number }): boolean =>
    Math.abs(x - spot.x) < 2 * pitchX && Math.abs(y - spot.y) < 2 * pitchY;
  const numbers = cells.filter(isNear).flatMap(({ x, y, numbered, products }) => {
    const product = products.at(-1);
    if (!numbered || !product) return [];
    const width = `${product.order}${product.addsZero ? '*' : ''}`.length * MONO_ADVANCE * fontSize;
    return { x, y, width, height: 0.72 * fontSize };
  });
  const labels = [
    ...range(a.limbs).flatMap((i) => rowLabelAt(grid, i) ?? []),
    ...range(b.limbs).map((j) => ({ x: grid.columnX(j), y: grid.top })),
  ]
    .filter(isNear)
    .map((centre) => ({ ...centre, width: Math.max(pitchX, 20), height: grid.cellHeight }));
  const gapsAt = (x: number, y: number): number[] =>
    [...numbers, ...labels].map((box) =>
      Math.hypot(
        Math.max(0, Math.abs(box.x - x) - box.width / 2),
        Math.max(0, Math.abs(box.y - y) - box.height / 2),
      ),
    );
  const [dx, dy] = NUDGES.find(([x, y]) => gapsAt(spot.x + x, spot.y + y).every((gap) => gap >= r + 1.5)) ?? [
    0, 0,
  ];
  const [x, y] = [spot.x + dx, spot.y + dy];
  return { spot: { ...spot, x, y }, ring: clamp(Math.min(...gapsAt(x, y)), r + 1.5, r + 5) };
}

const SpotMark = memo(
  ({ spot, facts, r, ring }: { spot: TransferMark; facts: Facts; r: number; ring?: number }) => {
    const current = ring !== undefined;
    const steps = [...new Set(spot.transfers.map(({ step }) => step))];
    const title = steps.slice(0, 4).map((step) => captionAt(facts, step));
    return (
      <Mark pick={otherPick(steps[0])} title={title.join('\n')} current={current} data-hue={spot.hue}>
        {current && (
          <circle
            cx={spot.x}
            cy={spot.y}
            r={ring - 0.75}
            fill="var(--now)"
            stroke="var(--now-edge)"
            strokeWidth={1.5}
            data-ring
          />
        )}
        <TransferGlyph kind={spot.kind} at={[[spot.x, spot.y]]} r={r} />
      </Mark>
    );
  },
);

interface TrafficProps {
  facts: Facts;
  products: Products;
  grid: Grid;
  now: number;
}

function TrafficMarks({ facts, products, grid, now }: TrafficProps) {
  const spots = useMemo(() => spotsOf(facts, products, grid), [facts, products, grid]);
  const r = clamp(grid.pitchY / 7.5, 2.4, 5);
  return spots.map((spot) => {
    const current = spot.transfers.some(({ step }) => step === now);
    const drawn = current ? ringed(spot, products, grid, r) : { spot };
    // Among the smallest cells, the marks could not be told apart.
    return (current || !grid.sparse) && <SpotMark key={spot.key} {...{ facts, r }} {...drawn} />;
  });
}

/** The words moved so far and in all, `perLine` kinds to a line. It is the marks' legend too. */
function TrafficCounts({
  facts,
  now,
  x,
  y,
  perLine,
}: Record<'now' | 'x' | 'y' | 'perLine', number> & { facts: Facts }) {
  const width = countWidth(facts);
  return countedKinds(facts).map((kind, index) => {
    const soFar = facts.transfers.filter((each) => each.kind === kind && each.step <= now).length;
    const hue = transferHue(kind, 'partial');
    const [left, middle] = [x + (index % perLine) * width, y + Math.floor(index / perLine) * COUNT_LINE];
    const isUnderWay = now >= 0 && soFar < facts.transferCounts[kind];
    return (
      <g key={kind} data-hue={hue} data-count={kind}>
        <TransferGlyph kind={kind} at={[[left + 5, middle]]} r={4} />
        <Label x={left + COUNT_INDENT} y={middle} size={COUNT_SIZE} anchor="start" className={shared.muted}>
          {countText(facts, kind, isUnderWay ? soFar : undefined)}
        </Label>
      </g>
    );
  });
}

/** `countsAt` is the height of the counts' first line. */
export default function Traffic({
  perLine,
  countsAt,
  ...props
}: TrafficProps & { perLine: number; countsAt: number }) {
  return (
    <>
      <TrafficMarks {...props} />
      <TrafficCounts facts={props.facts} now={props.now} x={1} y={countsAt} perLine={perLine} />
    </>
  );
}
