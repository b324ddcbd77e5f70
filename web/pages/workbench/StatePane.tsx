import { useState } from 'react';
import { isStale, useSessionState } from '../../session/context.ts';
import { MemoryPanel } from '../../session/MemoryPanel.tsx';
import { useStepQuery } from '../../session/queries.ts';
import { InputGuard } from '../../views/call/InputGuard.tsx';
import { useMeanings } from '../../views/meanings/Meanings.tsx';
import { moveAmongMarks } from '../../views/shared/marks.ts';
import { RegistersWithFloats } from './RegistersWithFloats.tsx';
import styles from './Workbench.module.css';

export function StatePane() {
  const answer = useStepQuery('state', 'snapshot', []);
  const { data: snapshot, step } = answer;
  const meanings = useMeanings(answer);
  const stale = useSessionState(isStale);
  // The keyboard moves among all of memory's labels, in sight or not.
  const [memoryHasFocus, setMemoryHasFocus] = useState(false);
  return (
    <div className={styles.state} data-stale={stale} data-shown-step={step}>
      <InputGuard quiet>
        {snapshot && (
          <div className={styles.stateColumns}>
            {/* biome-ignore-start lint/a11y/noNoninteractiveTabindex: they must scroll by keyboard */}
            <section aria-label="Registers" tabIndex={0} onKeyDown={moveAmongMarks}>
              <RegistersWithFloats snapshot={snapshot} meaningOf={meanings.ofRegister} />
            </section>
            <section
              aria-label="Memory"
              tabIndex={0}
              onKeyDown={moveAmongMarks}
              onFocus={() => setMemoryHasFocus(true)}
              onBlur={({ currentTarget, relatedTarget }) =>
                setMemoryHasFocus(currentTarget.contains(relatedTarget))
              }
            >
              <MemoryPanel snapshot={snapshot} meaningOf={meanings.ofAddress} whole={memoryHasFocus} />
            </section>
            {/* biome-ignore-end lint/a11y/noNoninteractiveTabindex: they must scroll by keyboard */}
          </div>
        )}
      </InputGuard>
      {meanings.card}
    </div>
  );
}
