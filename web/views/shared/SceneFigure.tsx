import { ChevronLeft, ChevronRight } from 'lucide-react';
import { type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import type { Facts } from '../../../emulator/analysis/facts/types.ts';
import { formatCount } from '../../../emulator/numbers.ts';
import { useSession, useSessionState } from '../../session/context.ts';
import { Transport } from '../../session/Transport.tsx';
import { IconButton } from '../../ui/Button.tsx';
import { Figure, type LegendItem } from '../../ui/Figure.tsx';
import { EmptyNote } from '../../ui/Notice.tsx';
import type { Size } from '../../ui/useSize.ts';
import type { Room } from './Picture.tsx';
import styles from './SceneFigure.module.css';
import { type Scene, useScene } from './scene.ts';

const BLANK_HINT = 'all inputs are 0: say under Call what it computes, to get random ones';

export interface DrawingProps {
  scene: Scene;
  room: Room;
  /** Goes to just after an instruction. */
  onPick: (instruction: number) => void;
}

/** A parent that offers less than this has no height of its own, or too little to draw in. */
const LEAST_FILLED = 120;
/** A picture does not grow by less: a legend or a caption that comes and goes would have it drawn anew each time. */
const LEAST_GROWTH = 44;

/** For a stage that does not fill its parent: whether that has a height of its own, and enough to draw in. */
function couldFill(stage: HTMLElement): boolean {
  const room = stage.parentElement?.clientHeight ?? 0;
  const followsPicture = room - stage.offsetHeight <= 1 && stage.scrollHeight - stage.clientHeight <= 1;
  if (room < LEAST_FILLED || followsPicture) return false;
  // A parent with only a greatest height would collapse, so it is tried out.
  stage.dataset.fills = 'true';
  const filled = stage.offsetHeight;
  stage.dataset.fills = 'false';
  return filled >= LEAST_FILLED;
}

/** A picture fills a parent that has a height, and scrolls if it must. In any other it is as tall as it likes. */
export function Stage({ size, children }: { size: Size; children: (room: Room) => ReactNode }) {
  const stage = useRef<HTMLDivElement>(null);
  const [fills, setFills] = useState(size.height >= LEAST_FILLED);
  // A new layout of the page can give the parent a height, or take it away.
  useLayoutEffect(() => {
    const element = stage.current;
    if (element)
      setFills(element.dataset.fills === 'true' ? size.height >= LEAST_FILLED : couldFill(element));
  }, [size]);
  const [held, setHeld] = useState(size);
  const growth = size.height - held.height;
  if (size.width !== held.width || growth < 0 || growth >= LEAST_GROWTH) setHeld(size);
  return (
    <div ref={stage} className={styles.stage} data-fills={fills}>
      {children({ width: held.width, height: fills ? held.height : undefined })}
    </div>
  );
}

/** Names the operation on show, and in a run that has several, leads to its neighbours. */
function OperationBar({
  scene: { facts, run },
  around,
  hasSetUp,
  isPart,
  hint,
}: {
  scene: Scene;
  /** The operation that holds the step, which the buttons lead out of. */
  around: { first: number; end: number };
  hasSetUp?: boolean;
  isPart: boolean;
  hint?: string;
}) {
  const session = useSession();
  const { name, spec, first, end } = facts.operation;
  const goBack = () =>
    hasSetUp && facts.products && around.first >= first
      ? session.moveTo((remote) => remote.ask('facts', 'setUpOf', [first]))
      : session.seek(around.first);
  return (
    <div className={styles.operation} data-needed={isPart || hint !== undefined}>
      {isPart && (
        <>
          <IconButton
            label="Previous operation"
            icon={ChevronLeft}
            disabled={around.first === 0}
            onClick={goBack}
          />
          <IconButton
            label="Next operation"
            icon={ChevronRight}
            disabled={around.end >= run.instructions}
            onClick={() => session.seek(Math.max(end, around.end) + 1)}
          />
        </>
      )}
      <span title={hint}>
        <b>{name}</b>
        {(hint ?? spec) && ` · ${hint ?? spec}`}
        {isPart && ` · steps ${formatCount(first + 1)} to ${formatCount(end)}`}
      </span>
    </div>
  );
}

interface SceneFigureProps {
  name: string;
  legend: (facts: Facts) => readonly LegendItem[];
  /** How to read the picture: the caption until the first instruction has run. */
  opening: (facts: Facts) => string;
  /** Why this operation has no such picture, if it has none. */
  excuse?: (scene: Scene) => ReactNode;
  controls?: ReactNode;
  /** It shows the words themselves, and so has little to show of operands that are all zero. */
  numeric?: boolean;
  /** Drawn in place of the session's scene. */
  instead?: Scene;
  /** It shows a multiplication while that is being prepared, so the previous operation lies before those steps. */
  hasSetUp?: boolean;
  children: (props: DrawingProps) => ReactNode;
}

/** What the views share: the session's scene, a legend, the step's caption, and the jump to an instruction. */
export function SceneFigure({
  name,
  legend,
  opening,
  excuse,
  controls,
  numeric,
  instead,
  hasSetUp,
  children,
}: SceneFigureProps) {
  const session = useSession();
  const { scene: own, error } = useScene();
  const scene = instead ?? own;
  const playing = useSessionState((state) => state.playing);
  const ranNothing = useSessionState((state) => state.run?.instructions === 0);
  if (error) return <EmptyNote title="This step could not be drawn">{error}</EmptyNote>;
  if (ranNothing) return <EmptyNote title="No instruction has run">There is nothing to draw yet.</EmptyNote>;
  if (!scene) return null;
  const { facts, run, current } = scene;
  const note = excuse?.(scene);
  const isPart = facts.operation.first > 0 || facts.operation.end < run.instructions;
  const onPick = (instruction: number) => session.seek(instruction + 1);
  const isBlank =
    numeric &&
    !note &&
    !run.contract.spec &&
    facts.inputs.length > 0 &&
    facts.inputs.every(({ value }) => value === 0n);
  const hint = isBlank ? BLANK_HINT : facts.caution;
  const bar = (isPart || hint || (controls && !note)) && (
    <>
      <OperationBar
        hasSetUp={hasSetUp}
        scene={scene}
        around={(own ?? scene).facts.operation}
        isPart={isPart}
        hint={hint}
      />
      {!note && controls}
    </>
  );
  return (
    <div className={styles.frame} data-shown-step={scene.now + 1} data-drawn={!note}>
      <Figure
        name={name}
        busy={playing}
        legend={note ? undefined : legend(facts)}
        caption={current?.caption ?? (note ? '' : opening(facts))}
        controls={bar}
        transport={<Transport />}
      >
        {(size) => <Stage size={size}>{(room) => note || children({ scene, room, onPick })}</Stage>}
      </Figure>
    </div>
  );
}
