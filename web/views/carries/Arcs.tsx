// What moves between columns: carries to the next one, and folds to one far below.
import type { Carry, Fold } from '../../../emulator/analysis/facts/types.ts';
import { formatCount } from '../../../emulator/numbers.ts';
import { classes } from '../../ui/classes.ts';
import { textWidth } from '../shared/measure.ts';
import shared from '../shared/Picture.module.css';
import { Label, Mark } from '../shared/Picture.tsx';
import type { Scene } from '../shared/scene.ts';
import { Arrow, type Point, straight } from '../shared/shapes.tsx';
import { ARC_HEIGHT, type BandLayout, NUMBERS_HEIGHT, type PlacedBand } from './bands.ts';
import { carriesOn, foldsAt, holds } from './contents.ts';
import { placeTags, TAG_SIZE, Tag } from './Tag.tsx';

function titleOf({ kind, from, fired, amount, dropped }: Carry, isDone: boolean): string {
  const noun = kind === 'borrow' ? 'borrow' : 'carry';
  if (!isDone) return `The ${noun} out of column ${from}, yet to come`;
  if (!fired) return `No ${noun} out of column ${from}`;
  return `A ${noun} of ${amount} out of column ${from}${dropped ? ', which nothing reads' : ''}`;
}

export function CarryArcs({ scene, band }: { scene: Scene; band: PlacedBand }) {
  const { now, facts } = scene;
  const { pitch, boxHeight, arcs: side = -1 } = band;
  return carriesOn(scene, band).map((carry) => {
    const { step, from, fired, amount, value, dropped } = carry;
    const [middle, y] = band.at(from);
    const x = middle - pitch / 2;
    const edge = y + side * (boxHeight / 2 + 1 + (band.numbered ? NUMBERS_HEIGHT : 0));
    const reach = Math.min(pitch * 0.4, 26);
    const crest = edge + side * 11;
    const isDone = step <= now;
    const isLive = isDone && fired;
    // A carry of a whole byte is written as the boxes are, in hexadecimal.
    const isSmall = Math.abs(amount) < (facts.wordBits > 8 ? 100 : 10);
    const text = !isDone
      ? ''
      : isSmall
        ? String(amount).replace('-', '−')
        : step === now
          ? `${amount < 0 ? '−' : ''}${Math.abs(amount)
              .toString(16)
              .padStart(facts.wordBits / 4, '0')}`
          : '';
    const hue = !isLive ? 'neutral' : dropped ? 'stall' : 'carry';
    return (
      <Mark
        key={value}
        pick={step}
        title={titleOf(carry, isDone)}
        data-carry={isDone ? fired : 'pending'}
        data-hue={hue}
      >
        <Arrow
          key={String(step === now)}
          curve={[
            [x + reach, edge],
            [x + reach * 0.6, crest],
            [x - reach * 0.6, crest],
            [x - reach, edge],
          ]}
          hue={hue}
          weight={isLive ? 2 : 1}
          faint={!isDone}
          moving={isLive && step === now}
        />
        <Label
          x={x}
          y={edge + side * 15.5}
          size={10}
          className={classes(shared.mono, shared.hued, isLive && shared.strong)}
        >
          {text}
        </Label>
        <rect
          x={x - reach}
          y={side < 0 ? edge - ARC_HEIGHT : edge}
          width={2 * reach}
          height={ARC_HEIGHT}
          rx={3}
          fill="transparent"
        />
      </Mark>
    );
  });
}

function factorText({ factor }: Fold): string {
  return factor === 1 ? '' : `×${factor}`.replace('-', '−');
}

function FoldsDown({ scene, top, low }: { scene: Scene; top: PlacedBand; low: PlacedBand }) {
  const { facts, now } = scene;
  const folds = foldsAt(scene).filter(({ to }) => holds(low, to));
  // Where arrows cross, those into the column in hand stand out, and the rest only show the pattern.
  const cross = folds.length > top.count;
  const latest = folds.reduce(
    (best, fold) => (fold.step <= now && (best.step > now || fold.step > best.step) ? fold : best),
    folds[0],
  );
  const summed = facts.sums.findLast(({ step }) => step <= now)?.column;
  const inHand = folds.some(({ to, step }) => to === summed && step <= now) ? summed : latest.to;
  const arrows = folds.map((fold) => {
    const [[x0, y0], [x1, y1]] = [top.at(fold.from), low.at(fold.to)];
    const start: Point = [x0, y0 + top.boxHeight / 2 + 1];
    const end: Point = [x1, y1 - low.boxHeight / 2 - 1];
    const hue = fold.step <= now ? 'carry' : 'neutral';
    return { fold, start, end, hue, text: factorText(fold), isFaded: cross && fold.to !== inHand } as const;
  });
  // Where the tags would run together, only the fold in hand has one.
  const tagged = arrows.filter(
    ({ fold, text, isFaded }) =>
      text !== '' && !isFaded && (fold.to === inHand || low.pitch >= textWidth(text, TAG_SIZE) + 4),
  );
  return (
    <>
      {arrows.map(({ fold: { from, to, step, identity }, start, end, hue, isFaded }) => (
        <Mark
          key={`${from} ${to}`}
          pick={step}
          data-fold={step <= now}
          data-hue={hue}
          title={`Column ${from} folds down to column ${to}, as ${identity}, at step ${formatCount(step + 1)}`}
        >
          <g className={isFaded ? shared.faded : undefined}>
            <Arrow
              key={String(step === now)}
              curve={straight(start, end)}
              hue={hue}
              weight={step === now ? 2.25 : isFaded ? 0.75 : 1.4}
              faint={step > now}
              moving={step === now}
            />
          </g>
        </Mark>
      ))}
      {placeTags(tagged, (top.bottom + low.top) / 2 - 2).map(({ fold, hue, text, x, y }) => (
        <g key={`${fold.from} ${fold.to}`} data-hue={hue} pointerEvents="none">
          <Tag {...{ x, y, text }} />
        </g>
      ))}
    </>
  );
}

/** With no top half to draw, the fold in hand loops under the band, from its far end. */
function FoldLoop({ scene, band }: { scene: Scene; band: PlacedBand }) {
  const { facts, now } = scene;
  const fold = facts.folds.findLast(({ step }) => step <= now) ?? facts.folds[0];
  const { from, to, step, identity } = fold;
  const [[x0, y0], [x1, y1]] = [band.at(Math.min(from, band.count - 0.6)), band.at(to)];
  const below = band.boxHeight / 2 + 1;
  const depth = band.bottom + (band.arcs === 1 ? 17 : 19);
  const hue = step <= now ? 'carry' : 'neutral';
  return (
    <Mark
      pick={step}
      data-fold={step <= now}
      data-hue={hue}
      title={`Column ${from} folds down to column ${to}, as ${identity}`}
    >
      <Arrow
        key={`${step} ${step === now}`}
        curve={[
          [x0, y0 + below],
          [x0, depth],
          [x1, depth],
          [x1, y1 + below],
        ]}
        hue={hue}
        weight={step === now ? 2 : 1.25}
        faint={step > now}
        moving={step === now}
      />
      <Tag
        x={(x0 + x1) / 2}
        y={(y0 + y1 + 2 * below + 6 * depth) / 8}
        text={`${factorText(fold)}, as ${identity}`.replace(/^, as /, '')}
      />
    </Mark>
  );
}

export function FoldArcs({ scene, sheet }: { scene: Scene; sheet: BandLayout }) {
  const working = sheet.bands.filter(({ arcs }) => arcs);
  const last = working.at(-1);
  if (!last || scene.facts.folds.length === 0) return null;
  return last.receivesFolds ? (
    <FoldsDown scene={scene} top={working[0]} low={last} />
  ) : (
    <FoldLoop scene={scene} band={last} />
  );
}
