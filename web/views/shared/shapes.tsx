import { memo, useEffect, useState } from 'react';
import type { Hue } from '../../../emulator/analysis/facts/types.ts';
import { classes } from '../../ui/classes.ts';
import styles from './Picture.module.css';
import { Label, Mark } from './Picture.tsx';

export type Point = readonly [x: number, y: number];

interface ChipProps {
  /** Of its centre. */
  x: number;
  y: number;
  width: number;
  height: number;
  size: number;
  hue: Hue | 'stall';
  look?: 'soft' | 'solid' | 'empty' | 'bare';
  mono?: boolean;
  title: string;
  pick?: number;
  current?: boolean;
  /** One line, or several. */
  children: string | readonly string[];
}

/** Compares lists of lines or of points by what they hold. */
function sameShape<Props extends object>(before: Props, after: Props): boolean {
  for (const key in after) {
    const [old, value] = [before[key], after[key]];
    if (old !== value && !(Array.isArray(value) && String(old) === String(value))) return false;
  }
  for (const key in before) if (!(key in after)) return false;
  return true;
}

/** Most chips are the same from one step to the next. */
export const Chip = memo(({ x, y, width, height, size, hue, look, mono, children, ...mark }: ChipProps) => {
  const lines = typeof children === 'string' ? [children] : children;
  // A subscript hangs below the line, so such text sits a little higher.
  const middle = /[₀-₉]/.test(lines[0] ?? '') ? y - 0.08 * size : y;
  const rows = lines.map((text, row) => ({ text, y: middle + (row - (lines.length - 1) / 2) * size * 1.1 }));
  return (
    <Mark className={classes(styles.chip, mono && styles.mono)} data-hue={hue} data-look={look} {...mark}>
      <rect x={x - width / 2} y={y - height / 2} width={width} height={height} rx={Math.min(4, height / 4)} />
      {rows.map((row) => (
        <Label key={row.y} x={x} y={row.y} size={size}>
          {row.text}
        </Label>
      ))}
    </Mark>
  );
}, sameShape);

/** Longer than the time between the steps of a held key. */
const DEPARTURE_MS = 60;

/** A dot that runs along a path once the step has rested. In fast stepping it would only slow each frame. */
export function Traveller({ path }: { path: string }) {
  const [hasLeft, setHasLeft] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setHasLeft(true), DEPARTURE_MS);
    return () => clearTimeout(timer);
  }, []);
  return hasLeft && <circle className={styles.traveller} r={4} style={{ offsetPath: `path("${path}")` }} />;
}

interface ArrowProps {
  /** A cubic Bézier curve. */
  curve: readonly [Point, Point, Point, Point];
  /** Path data that leads to the curve's start. */
  lead?: string;
  hue: Hue | 'stall';
  weight?: number;
  faint?: boolean;
  /** Sends a dot along it, when it is first drawn so. */
  moving?: boolean;
}

export const Arrow = memo(({ curve, lead, hue, weight = 1.25, faint, moving }: ArrowProps) => {
  const [start, leaving, arriving, [x, y]] = curve;
  const length = Math.hypot(x - arriving[0], y - arriving[1]) || 1;
  const size = 2.5 + 1.25 * weight;
  const [dx, dy] = [((x - arriving[0]) / length) * size, ((y - arriving[1]) / length) * size];
  const line = `${lead ?? `M${start}`}C${leaving} ${arriving} ${x - dx / 2},${y - dy / 2}`;
  return (
    <g data-hue={hue}>
      <g className={styles.arrow} data-faint={faint}>
        <path d={line} strokeWidth={weight} />
        <path d={`M${x},${y}l${-dx - dy / 2},${-dy + dx / 2}l${dy},${-dx}z`} />
      </g>
      {moving && <Traveller path={line} />}
    </g>
  );
}, sameShape);

/** Down to the height `level`, along it, and down again. */
export function elbow(from: Point, level: number, to: Point): Pick<ArrowProps, 'curve' | 'lead'> {
  const [[x0, y0], [x1, y1]] = [from, to];
  const radius = Math.min(7, Math.abs(x1 - x0) / 2, level - y0);
  const turn = Math.sign(x1 - x0) * radius;
  const bend = `Q${x0},${level} ${x0 + turn},${level}H${x1 - turn}Q${x1},${level} ${x1},${level + radius}`;
  const start: Point = [x1, Math.min(level + radius, y1 - 4)];
  return { lead: `M${from}V${level - radius}${bend}`, curve: [start, start, start, to] };
}

export function straight(from: Point, to: Point): ArrowProps['curve'] {
  return [from, from, from, to];
}

/** An S-curve that leaves downwards and arrives downwards. */
export function drop(from: Point, to: Point): ArrowProps['curve'] {
  const middle = (from[1] + to[1]) / 2;
  return [from, [from[0], middle], [to[0], middle], to];
}
