import { memo, type ReactNode } from 'react';
import { stallCycles } from '../../../emulator/analysis/cycles/split.ts';
import { type EffortKind, WORKS, workOf } from '../../../emulator/analysis/race/effort.ts';
import type {
  Span,
  Zoom,
  ZoomedFacts,
  ZoomInstruction,
  ZoomOperation,
} from '../../../emulator/analysis/zoom/types.ts';
import { costLabel } from '../../../emulator/machine/rules.ts';
import { formatCount } from '../../../emulator/numbers.ts';
import { plural } from '../../ui/format.ts';
import { boxed, RUNNING } from '../ladder/legend.tsx';
import { clamp, fitText, MONO_ADVANCE, range, textWidth } from '../shared/measure.ts';
import shared from '../shared/Picture.module.css';
import { Label, Mark, Picture } from '../shared/Picture.tsx';
import { capitalised, type Drawing, type DrawingProps } from './drawing.ts';
import styles from './Zoom.module.css';

const STRIP = 20;
const CYCLES = 18;
/** A character is then a whole number of pixels wide, so a browser that rounds widths sets it no wider. */
const TEXT_SIZE = 10;
/** A strip is cut into at most this many places to click. */
const MOST_MARKS = 128;

const WORK_OF: Partial<Record<ZoomOperation['kind'], EffortKind>> = {
  multiply: 'multiply',
  square: 'multiply',
  swap: 'memory',
};

interface Piece extends Span {
  title: string;
  text?: string;
  work?: EffortKind;
}

function scaleOf({ first, end }: Span, width: number): (step: number) => number {
  return (step) => 1 + ((step - first) / (end - first)) * (width - 2);
}

function Pieces({ pieces, whole, width }: { pieces: readonly Piece[]; whole: Span; width: number }) {
  const x = scaleOf(whole, width);
  return pieces.map(({ first, end, title, text = '', work }) => {
    const length = x(end) - x(first);
    return (
      <Mark
        key={first}
        className={styles.piece}
        title={title}
        pick={first}
        data-work={work}
        data-thin={length < 4}
      >
        <rect x={x(first)} width={length} height={STRIP} />
        {text !== '' && textWidth(text, 11) + 2 < length && (
          <Label x={x(first) + length / 2} y={STRIP / 2} size={11}>
            {text}
          </Label>
        )}
      </Mark>
    );
  });
}

/** A run has hundreds of sections, which are the same at each step. */
const Sections = memo(
  ({ parts, sections, width }: Pick<Zoom, 'parts' | 'sections'> & { width: number }) => {
    const whole = { first: 0, end: sections[sections.length - 1].end };
    const x = scaleOf(whole, width);
    return (
      <>
        <Pieces
          pieces={sections.map(({ first, end, name }) => ({ first, end, title: capitalised(name) }))}
          whole={whole}
          width={width}
        />
        {parts.map(({ first, end, text }) => (
          <g key={first} className={styles.part}>
            <rect x={x(first)} width={x(end) - x(first)} height={STRIP} />
            <Label x={x((first + end) / 2)} y={STRIP / 2} size={11}>
              {fitText([text], 11, x(end) - x(first))}
            </Label>
          </g>
        ))}
      </>
    );
  },
  (x, y) =>
    x.width === y.width &&
    String(x.sections.map(({ end }) => end)) === String(y.sections.map(({ end }) => end)),
);

function Instructions({ stretch, width }: { stretch: Zoom['stretch']; width: number }) {
  const { first, end, classes } = stretch;
  const x = scaleOf(stretch, width);
  const unit = x(first + 1) - x(first);
  const perMark = Math.ceil(classes.length / MOST_MARKS);
  const bars = (work: EffortKind): string =>
    classes
      .map((each, index) =>
        workOf(each) === work
          ? `M${x(first + index)},0h${unit > 3 ? unit - 1 : unit}v${STRIP}H${x(first + index)}z`
          : '',
      )
      .join('');
  return (
    <>
      {WORKS.map((work) => (
        <path key={work} className={styles.bars} data-work={work} d={bars(work)} />
      ))}
      {range(Math.ceil(classes.length / perMark)).map((index) => {
        const step = first + index * perMark;
        return (
          <Mark key={step} title={`Step ${formatCount(step + 1)}`} pick={step}>
            <rect
              x={x(step)}
              width={x(Math.min(end, step + perMark)) - x(step)}
              height={STRIP}
              fill="transparent"
            />
          </Mark>
        );
      })}
    </>
  );
}

/** The cycle that was stepped to, or else the last one of the current instruction. */
function cycleOf({ cycle, cycles }: ZoomInstruction, chosen: number | undefined): number {
  return chosen !== undefined && chosen >= cycle && chosen < cycle + cycles ? chosen : cycle + cycles - 1;
}

function Cycles({
  facts: { now, zoom },
  cycle: chosen,
  width,
}: {
  facts: ZoomedFacts;
  cycle?: number;
  width: number;
}) {
  const share = (width - 2) / zoom.instructions.length;
  return zoom.instructions.map((instruction, index) => {
    const { step, text, cycle, cycles } = instruction;
    const left = 1 + index * share;
    const cell = (share - 3) / cycles;
    const fits = (label: string, room: number): boolean => label.length * TEXT_SIZE * MONO_ADVANCE < room;
    return (
      <g key={step}>
        <Mark
          className={styles.instruction}
          title={`${text}: ${plural(cycles, 'cycle')}`}
          pick={step}
          current={step === now}
        >
          <rect x={left} width={share - 3} height={STRIP} rx={3} />
          <Label x={left + share / 2 - 1.5} y={STRIP / 2} size={TEXT_SIZE} className={shared.mono}>
            {[text, text.replaceAll(', ', ',')].find((choice) => fits(choice, share - 8)) ??
              text.split(' ')[0]}
          </Label>
        </Mark>
        {range(cycles).map((offset) => {
          const number = formatCount(cycle + offset + 1);
          const isNow = step === now && cycle + offset === cycleOf(instruction, chosen);
          return (
            <g
              key={offset}
              className={styles.cycle}
              data-stall={offset < stallCycles(instruction.costs)}
              data-now={isNow}
            >
              <rect
                x={left + offset * cell}
                y={STRIP + 3}
                width={cell - (offset + 1 < cycles ? 1.5 : 0)}
                height={CYCLES}
                rx={2}
              />
              <Label x={left + (offset + 0.5) * cell} y={STRIP + 3 + CYCLES / 2} size={TEXT_SIZE}>
                {[number, `…${number.slice(-2)}`].find((choice) => fits(choice, cell)) ?? ''}
              </Label>
            </g>
          );
        })}
      </g>
    );
  });
}

interface Level {
  scale: 'run' | 'section' | 'operation' | 'instruction';
  title: string;
  whole: Span;
  /** The part that the next level enlarges. */
  part?: Span;
  strip: ReactNode;
}

/** A formula's letters keep their case, and it has a symbol that no description has. */
const isFormula = ({ text }: ZoomOperation): boolean => /[=·]/.test(text);

function levelsOf(facts: ZoomedFacts, cycle: number | undefined, width: number): Level[] {
  const { parts, sections, section, operations, operation, stretch, instructions } = facts.zoom;
  const near = { first: instructions[0].step, end: instructions[instructions.length - 1].step + 1 };
  const pieces = operations.map(({ first, end, text, short, kind }) => ({
    first,
    end,
    title: text,
    text: short,
    work: WORK_OF[kind] ?? 'other',
  }));
  const levels: (Level | false)[] = [
    sections.length > 1 && {
      scale: 'run',
      title: 'The run',
      whole: { first: 0, end: sections[sections.length - 1].end },
      part: section,
      strip: <Sections parts={parts} sections={sections} width={width} />,
    },
    operations.length > 1 && {
      scale: 'section',
      title: `${capitalised(section.name)}: ${plural(section.cycles, 'cycle')}`,
      whole: section,
      part: operation,
      strip: <Pieces pieces={pieces} whole={section} width={width} />,
    },
    {
      scale: 'operation',
      title: `${isFormula(operation) ? operation.text : capitalised(operation.text)}: ${plural(operation.cycles, 'cycle')}`,
      whole: stretch,
      part: near,
      strip: <Instructions stretch={stretch} width={width} />,
    },
    {
      scale: 'instruction',
      title: 'Instructions, and their cycles',
      whole: near,
      strip: <Cycles facts={facts} cycle={cycle} width={width} />,
    },
  ];
  return levels.filter((level) => level !== false);
}

function ZoomStrips({ facts, cycle, room, onPick }: DrawingProps<ZoomedFacts>) {
  const width = Math.min(room.width, 1000);
  const levels = levelsOf(facts, cycle, width);
  // The height is that of all four levels, so that the picture holds still when a section has fewer.
  const most = facts.zoom.sections.length > 1 ? 4 : levels.length;
  const pitch = clamp(((room.height ?? 280) - 2 * STRIP - CYCLES - 4) / (most - 1), 50, 76);
  return (
    <Picture
      label="The run at four scales"
      width={width}
      height={Math.ceil((most - 1) * pitch + 2 * STRIP + CYCLES + 4)}
      onPick={onPick}
    >
      {levels.map(({ scale, title, whole, part, strip }, index) => {
        const x = scaleOf(whole, width);
        const [left, right] = part ? [x(part.first), x(part.end)] : [];
        const bend = (pitch + STRIP) / 2;
        return (
          <g key={scale} transform={`translate(0 ${STRIP - 1 + index * pitch})`}>
            {part && (
              <path
                className={styles.funnel}
                d={`M${left},${STRIP}C${left},${bend} 1,${STRIP} 1,${pitch}H${width - 1}C${width - 1},${STRIP} ${right},${bend} ${right},${STRIP}z`}
              />
            )}
            <Label
              x={index === 0 ? 1 : width / 2}
              y={-9}
              size={12}
              anchor={index === 0 ? 'start' : 'middle'}
              className={shared.strong}
            >
              {fitText([title], 12.5, width)}
            </Label>
            {strip}
            {part && <path className={styles.cursor} d={`M${left},-1H${right}V${STRIP + 1}H${left}z`} />}
          </g>
        );
      })}
    </Picture>
  );
}

function caption({ now, zoom }: ZoomedFacts, chosen?: number): string {
  const instruction = zoom.instructions.find(({ step }) => step === now);
  if (!instruction)
    return 'Each strip enlarges the lit part of the one above, from the whole run down to single cycles.';
  const { text, cycle, cycles, costs } = instruction;
  const extras = costs.slice(1).map(costLabel).join(', ');
  const which = cycleOf(instruction, chosen);
  const why = extras && ` (${extras})`;
  if (cycles === 0) return `In ${zoom.section.name}, ${text} takes no cycle of its own${why}.`;
  const share = cycles === 1 ? 'the one cycle' : `number ${which - cycle + 1} of the ${cycles}`;
  return `Cycle ${formatCount(which + 1)}, in ${zoom.section.name}, is ${share} that ${text} takes${why}.`;
}

const LEGEND = [
  boxed('multiplying', { fill: 'ink-soft' }),
  boxed('moving words', { fill: 'line-strong' }),
  boxed('the rest', { fill: 'line' }),
  boxed('stall', { fill: 'stall-soft', stroke: 'stall' }),
  RUNNING,
];

export const ZOOM: Drawing<ZoomedFacts> = {
  label: 'Zoom',
  name: 'From a scalar bit to a cycle',
  unit: 'instruction',
  fits: () => true,
  legend: () => LEGEND,
  caption,
  Component: ZoomStrips,
};
