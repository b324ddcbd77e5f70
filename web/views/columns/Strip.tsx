import type { Facts, ValueId, Waiting } from '../../../emulator/analysis/facts/types.ts';
import { hexDigits } from '../../ui/format.ts';
import { clamp, LEAST_TEXT, range, textWidth } from '../shared/measure.ts';
import shared from '../shared/Picture.module.css';
import { Label } from '../shared/Picture.tsx';
import type { Scene } from '../shared/scene.ts';
import { Chip, type Point } from '../shared/shapes.tsx';
import { digitLines } from '../shared/words.ts';
import { labelOf, pileOf } from './piles.ts';

const DEPTH = 3;
const SLOT = 17;
const RESULT = 25;
/** The registers of the narrow cores have longer names. */
const [LEAST_PITCH, LEAST_NARROW_CORE_PITCH] = [19, 29];
const MOST_PITCH = 92;
export const STRIP_HEIGHT = DEPTH * SLOT + RESULT + 22;

export interface StripFrame {
  top: number;
  pitch: number;
  /** The columns in sight, where not all of them fit. */
  first: number;
  count: number;
  right: number;
}

export function stripFrame(
  { columns, wordBits }: Facts,
  around: number,
  width: number,
  top: number,
): StripFrame {
  const count = Math.min(
    columns,
    Math.floor(width / (wordBits < 32 ? LEAST_NARROW_CORE_PITCH : LEAST_PITCH)),
  );
  const pitch = Math.min(MOST_PITCH, width / count);
  // It turns by pages, so that the columns hold still for most steps.
  const page = Math.ceil(count / 2);
  const first = clamp(Math.round(around / page - 1) * page, 0, columns - count);
  return { top, pitch, first, count, right: (width + count * pitch) / 2 };
}

function columnX({ right, pitch, first }: StripFrame, column: number): number {
  return right - (column - first + 0.5) * pitch;
}

/** The top of a column's pile, if a value has just landed there or become its result. */
export function landingOf(scene: Scene, frame: StripFrame, value: ValueId): Point | undefined {
  const column = scene.facts.values[value].meaning.column;
  if (column === undefined || column < frame.first || column >= frame.first + frame.count) return undefined;
  const height = Math.min(DEPTH, pileOf(scene, column).length);
  return [columnX(frame, column), frame.top + (DEPTH - height) * SLOT + (height === 0 ? 2 : -1)];
}

/** The fullest name of a place that fits a box, with the word's mark. */
function nameIn(width: number, size: number, { kind, name }: Waiting['place'], mark: string): string {
  const names =
    kind === 'register' || kind === 'flag'
      ? [name, name.replace('sum', '')]
      : [kind === 'stack' ? kind : name, 'mem', 'm'];
  const choices = names.flatMap((each) => [each + mark, each + (mark && '*')]);
  return choices.find((choice) => textWidth(choice, size) <= width - 1) ?? choices[choices.length - 1];
}

/** The words that wait in each column, piled over the result's limbs. */
export function Strip({ scene, frame }: { scene: Scene; frame: StripFrame }) {
  const { facts, moment, now } = scene;
  const { top, pitch, first, count, right } = frame;
  const floor = top + DEPTH * SLOT + 1.5;
  const width = pitch - (pitch > 30 ? 4 : 2);
  const size = clamp(pitch * 0.42, LEAST_TEXT, 11);
  const [result] = facts.results;
  return (
    <g data-strip>
      <path className={shared.rule} d={`M${right - count * pitch},${floor}H${right}`} />
      {range(count).map((offset) => {
        const column = first + offset;
        const x = columnX(frame, column);
        const pile = pileOf(scene, column);
        const limb = result?.limbs[column - result.firstColumn];
        const isFinal = moment.columns[column]?.result !== undefined;
        const hex = hexDigits(limb?.word ?? 0, facts.wordBits);
        const digits = digitLines(hex, width);
        return (
          <g key={column} data-column={column}>
            {pile.slice(-DEPTH).map((waiting, level) => {
              const { value, place } = waiting;
              const { meaning, born } = facts.values[value];
              const { mark, title } = labelOf(facts, column, waiting);
              const inRegister = place.kind === 'register' || place.kind === 'flag';
              const hidden = level === 0 ? pile.slice(0, -DEPTH) : [];
              return (
                <Chip
                  key={value}
                  {...{ x, width, size }}
                  y={floor - 1.5 - (level + 0.5) * SLOT}
                  height={SLOT - 2}
                  hue={inRegister ? meaning.hue : 'stall'}
                  look={born === now ? 'solid' : 'soft'}
                  pick={born}
                  title={[title, ...hidden.map((each) => labelOf(facts, column, each).title)].join('\n')}
                >
                  {hidden.length > 0 ? `+${hidden.length + 1}` : nameIn(width, size, place, mark)}
                </Chip>
              );
            })}
            {limb && (
              <Chip
                {...{ x, width }}
                y={floor + 3 + RESULT / 2}
                height={RESULT}
                size={digits.size}
                mono
                hue="result"
                look={
                  !isFinal ? 'empty' : limb.finalAt === now || digits.lines.length === 0 ? 'solid' : 'soft'
                }
                pick={limb.finalAt}
                title={isFinal ? `${limb.label} = 0x${hex}, final` : `${limb.label}, not final yet`}
              >
                {isFinal ? digits.lines : []}
              </Chip>
            )}
            <Label
              x={x}
              y={floor + RESULT + 12}
              size={clamp(pitch * 0.52, LEAST_TEXT, 11)}
              className={shared.muted}
            >
              {pitch > 62 ? `column ${column}` : column}
            </Label>
          </g>
        );
      })}
    </g>
  );
}
