import { briefHex, multipleText } from '../../../emulator/analysis/ladder/notation.ts';
import type { GraphNode, LadderFacts, Rung } from '../../../emulator/analysis/ladder/types.ts';
import { hexNumber } from '../../../emulator/numbers.ts';
import { plural } from '../../ui/format.ts';
import shared from '../shared/Picture.module.css';
import { Label, Mark, Picture } from '../shared/Picture.tsx';
import { Traveller } from '../shared/shapes.tsx';
import {
  capitalised,
  type Drawing,
  type DrawingProps,
  elsewhere,
  type Progress,
  progressOf,
} from '../zoom/drawing.ts';
import styles from './Formula.module.css';
import { type Box, FORMULA_SIZE, type FormulaLayout, layOutFormula } from './formulaLayout.ts';
import { boxed, DONE, PENDING, RUNNING } from './legend.tsx';

type NodeState = Progress | 'skipped' | 'wrong';

function stateOf({ kind, span, reading }: GraphNode, facts: LadderFacts): NodeState {
  if (kind === 'input') return 'done';
  if (!span) return kind === 'gate' ? 'done' : 'skipped';
  const progress = progressOf(span, facts);
  return progress === 'done' && reading?.confirmed === false ? 'wrong' : progress;
}

function Node({ box, state }: { box: Box; state: NodeState }) {
  const { node, lane, x, y, width, height } = box;
  const { id, kind, name, formula, span, reading } = node;
  const frame = { x: x - width / 2, y: y - height / 2, width, height };
  if (kind === 'gate') return <circle className={styles.gate} data-state={state} cx={x} cy={y} r={4} />;
  const value = reading ? ` is ${hexNumber(reading.value)}, in ${reading.place}` : '';
  return (
    <Mark
      className={styles.node}
      title={`${name}${formula && ` = ${formula}`}${value}`}
      pick={span?.first}
      current={state === 'running'}
      data-node={id}
      data-state={kind === 'input' ? 'input' : state}
      data-hue={kind === 'input' ? (lane < 2 ? 'a' : 'b') : undefined}
    >
      <rect {...frame} rx={kind === 'add' ? 14 : 3} />
      <Label x={x} y={formula ? y - 7 : y} size={13} className={shared.strong}>
        {name}
      </Label>
      {formula && (
        <Label x={x} y={y + 8} size={FORMULA_SIZE}>
          {formula}
        </Label>
      )}
    </Mark>
  );
}

/** The stretch in which the bit decides where the wires go. */
function Band({ layout, rung, lit }: { layout: FormulaLayout; rung: Rung; lit: boolean }) {
  const { boxes, downwards } = layout;
  const gate = boxes.get('gate0') as Box;
  const before = boxes.get(gate.node.sources[0]) as Box;
  const selects = !boxes.has('gate2');
  const text = selects ? `select ${rung.crossed ? 'C, D' : 'A, B'}` : rung.crossed ? 'swap' : 'no swap';
  const [left, top] = downwards
    ? [1, before.y + before.height / 2 + 3]
    : [before.x + before.width / 2 + 3, 1];
  const [right, bottom] = downwards ? [layout.width - 1, gate.y + 9] : [gate.x + 9, layout.height - 2];
  return (
    <Mark
      className={styles.band}
      title={`The bit decides: ${text}`}
      pick={gate.node.span?.first}
      data-lit={lit}
    >
      <rect x={left} y={top} width={right - left} height={bottom - top} rx={6} />
      {text.split(downwards ? / (?=[sAC])/ : '\n').map((line, row) => (
        <Label
          key={line}
          x={downwards ? 4 : (left + right) / 2}
          y={top + 10 + 12 * row}
          size={downwards ? 10.5 : 11.5}
          anchor={downwards ? 'start' : 'middle'}
          className={shared.strong}
        >
          {line}
        </Label>
      ))}
    </Mark>
  );
}

function PointLabels({ layout, rung: { scalar, half } }: { layout: FormulaLayout; rung: Rung }) {
  const label = (side: 'first' | 'last', point: number, text: string) => {
    const [x, y] = layout.pointLabel(side, point);
    return (
      <Label key={side + point} x={x} y={y} size={12} className={styles.pointName}>
        {text}
      </Label>
    );
  };
  // A result is named as a multiple, (2m + count)P, only if the step leaves that multiple in memory.
  const result = (count: number, otherwise: string): string =>
    scalar?.after.points.some(({ offset }) => offset === count - scalar.bit)
      ? multipleText(scalar.before.m, 2, count)
      : otherwise;
  const sumLabel = !half && label('last', 1, result(1, 'the sum'));
  return (
    <>
      {scalar?.before.points.map(
        ({ offset }, point) =>
          offset !== undefined && label('first', point, multipleText(scalar.before.m, 1, offset)),
      )}
      {label('last', 0, result(2 * (scalar?.bit ?? 0), 'the double'))}
      {sumLabel}
    </>
  );
}

function Formula({ facts, room, onPick }: DrawingProps<LadderFacts>) {
  const rung = facts.rung as Rung;
  const layout = layOutFormula(rung.nodes, room);
  const boxes = [...layout.boxes.values()];
  const wires = boxes.flatMap((to) =>
    to.node.sources.map((id, index) => {
      const isShut = to.node.kind === 'gate' && (index === 1) !== rung.crossed;
      const state = isShut ? 'shut' : stateOf(to.node, facts);
      return { key: `${id} ${to.node.id}`, state, path: layout.wire(layout.boxes.get(id) as Box, to) };
    }),
  );
  const live = wires.filter(({ state }) => state === 'running');
  const isChoosing = rung.nodes.some((node) => node.kind === 'gate' && stateOf(node, facts) === 'running');
  return (
    <Picture label="The ladder step’s formula" width={layout.width} height={layout.height} onPick={onPick}>
      <Band layout={layout} rung={rung} lit={isChoosing} />
      {[...wires.filter((wire) => !live.includes(wire)), ...live].map(({ key, state, path }) => (
        <path key={key} className={styles.wire} data-state={state} d={path} />
      ))}
      {boxes.map((box) => (
        <Node key={box.node.id} box={box} state={stateOf(box.node, facts)} />
      ))}
      <PointLabels layout={layout} rung={rung} />
      <g data-hue="partial">
        {live.map(({ key, path }) => (
          <Traveller key={key} path={path} />
        ))}
      </g>
    </Picture>
  );
}

function caption(facts: LadderFacts): string {
  const { nodes, scalar, crossed, swap } = facts.rung as Rung;
  const { section, operation } = facts.zoom;
  if (facts.now < 0)
    return 'One step doubles one of the two points and adds them, by the same operations whatever the bit.';
  if (section.kind !== 'rung') return elsewhere(facts);
  const opening = scalar ? `${capitalised(section.name)}: ` : '';
  const text = opening || operation.nodes.length > 0 ? operation.text : capitalised(operation.text);
  const cost = `${plural(operation.cycles, 'cycle')} ${operation.routine ? `with ${operation.routine}` : 'inline'}`;
  if (operation.kind === 'swap' && swap?.confirmed === false)
    return `${opening}${text} takes ${cost}, and does not do what the bit asks.`;
  if (operation.kind === 'swap')
    return `${opening}${text} ${crossed ? 'exchanges the points' : 'leaves the points as they are'}, in ${cost}.`;
  const { name, reading, span } = nodes.find(({ id }) => id === operation.nodes.at(-1)) ?? {};
  if (!reading || span?.end !== operation.end) return `${opening}${text} takes ${cost}.`;
  const verdict = reading.confirmed ? '' : ', which is not what the formula gives';
  return `${opening}${text} takes ${cost}, and leaves ${name} = ${briefHex(reading.value)} in ${reading.place}${verdict}.`;
}

export const FORMULA: Drawing<LadderFacts> = {
  label: 'Step',
  name: 'The ladder step',
  unit: 'operation',
  fits: ({ rung }) => rung !== undefined && rung.nodes.length > 0,
  legend: (facts) => [
    boxed('product', { stroke: 'ink-soft' }),
    boxed('sum', { stroke: 'ink-soft', round: true }),
    DONE,
    RUNNING,
    PENDING,
    ...(facts.rung?.nodes.some((node) => stateOf(node, facts) === 'wrong')
      ? [boxed('wrong', { fill: 'stall-soft', stroke: 'stall' })]
      : []),
  ],
  caption,
  Component: Formula,
};
