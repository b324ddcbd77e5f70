import type { ReactNode } from 'react';
import { floatText, fpscrText } from '../../../emulator/arm/float-text.ts';
import { isFpuRegister, type RegisterId } from '../../../emulator/arm/registers.ts';
import { RegistersPanel, type RegistersProps, Word } from '../../session/StatePanels.tsx';
import styles from './RegistersWithFloats.module.css';

/** The registers, with the number in each FPU register and with FPSCR where the run has a use for those. */
export function RegistersWithFloats({ snapshot, meaningOf }: RegistersProps) {
  const { banks, fpscr, holdsFloats } = snapshot;
  const numberOrMeaning = (id: RegisterId, room: number): ReactNode => {
    const held =
      holdsFloats && isFpuRegister(id) && banks.at(-1)?.registers.find(({ register }) => register === id);
    return held ? <span title={floatText(held.value)}>{floatText(held.value)}</span> : meaningOf?.(id, room);
  };
  return (
    <RegistersPanel snapshot={snapshot} meaningOf={numberOrMeaning}>
      {fpscr && (
        <dl className={styles.fpscr} data-register="fpscr">
          <dt>fpscr</dt>
          <dd>
            <Word {...fpscr} />
            <span className={styles.fields}>{fpscrText(fpscr.value)}</span>
          </dd>
        </dl>
      )}
    </RegistersPanel>
  );
}
