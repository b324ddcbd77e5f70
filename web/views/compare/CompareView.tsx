import { Maximize2, Pin } from 'lucide-react';
import { useRef, useState } from 'react';
import { useNewSession, useSession, useSessionState } from '../../session/context.ts';
import { useWorkerQuery } from '../../session/queries.ts';
import type { Session, SessionInit } from '../../session/session.ts';
import { Button, IconButton } from '../../ui/Button.tsx';
import { Select } from '../../ui/Field.tsx';
import { chipOptionsOf } from '../../worker/chipOptions.ts';
import type { Job } from '../../worker/job.ts';
import { otherProgramOf } from '../checks/otherProgram.ts';
import styles from './Compare.module.css';
import { Race } from './Race.tsx';
import { RaceView, RaceViewPicker } from './RaceView.tsx';
import { closestRival, rivalOptions, runsOnChips } from './rivals.ts';

const PINNED = '';

interface Choices {
  /** A library ID, or `PINNED`. Unset for the closest in the library. */
  rival?: string;
  pin: Job;
  pins: number;
  view: string;
}

/** They outlast a visit to another tab. */
const remembered = new WeakMap<Session, Choices>();

function Against({ init, name, view }: { init: SessionInit; name: string; view: string }) {
  const own = useSession();
  const rival = useNewSession(init);
  const sides = [
    { name: 'This code', session: own },
    { name, session: rival },
  ] as const;
  return <Race sides={sides} show={<RaceView id={view} />} />;
}

/** The workbench's code against a library routine, or against a copy of itself from before an edit. */
export default function CompareView() {
  const session = useSession();
  const frame = useRef<HTMLDivElement>(null);
  const run = useSessionState((state) => state.run);
  const { data: routines } = useWorkerQuery('library', 'list', []);
  const currentJob = () => session.state.run?.job ?? session.state.job;
  const [choices, setChoices] = useState(() => {
    const { pinnedCopy } = otherProgramOf(session).getState();
    const first: Choices = remembered.get(session) ?? {
      rival: pinnedCopy && PINNED,
      pin: pinnedCopy ?? currentJob(),
      pins: 0,
      view: 'code',
    };
    remembered.set(session, first);
    return first;
  });
  if (!routines || !run) return null;

  const choose = (changes: Partial<Choices>) => {
    remembered.set(session, { ...choices, ...changes });
    setChoices({ ...choices, ...changes });
  };
  const pinCopy = () => {
    const pin = currentJob();
    otherProgramOf(session).setState({ pinnedCopy: pin });
    choose({ rival: PINNED, pin, pins: choices.pins + 1 });
  };
  const copyName = otherProgramOf(session).getState().pinnedCopy ? 'The pinned copy' : 'A temporary copy';
  const rival = choices.rival ?? closestRival(routines, run)?.id ?? PINNED;
  // A library routine runs on this code's chip. The pinned copy keeps its own, so that chips can race too.
  const options =
    run.target && rival !== PINNED && runsOnChips(routines, rival)
      ? { ...chipOptionsOf(run.job.options), core: run.core }
      : {};
  const toggleFullScreen = () =>
    document.fullscreenElement ? document.exitFullscreen() : frame.current?.requestFullscreen();
  return (
    <div ref={frame} className={styles.compare}>
      <div className={styles.choices}>
        <Select
          label="Against"
          labelPlace="before"
          className={styles.routine}
          value={rival}
          options={[{ value: PINNED, label: copyName }, ...rivalOptions(routines, run)]}
          onChange={(id) => choose({ rival: id })}
        />
        <Button icon={Pin} title="Keep the code as it is now, to race your edits against" onClick={pinCopy}>
          Pin a copy
        </Button>
        <RaceViewPicker value={choices.view} onChange={(view) => choose({ view })} />
        {document.fullscreenEnabled && (
          <IconButton
            label="Full screen"
            icon={Maximize2}
            className={styles.last}
            onClick={toggleFullScreen}
          />
        )}
      </div>
      <Against
        key={`${rival} ${choices.pins} ${JSON.stringify(options)}`}
        init={rival === PINNED ? choices.pin : { routine: rival, options }}
        name={rival === PINNED ? copyName : rival}
        view={choices.view}
      />
    </div>
  );
}
