import { type CSSProperties, memo, type ReactNode, type Ref } from 'react';
import { FLAG } from '../../emulator/arm/instruction.ts';
import type { RegisterId } from '../../emulator/arm/registers.ts';
import { hexDigits } from '../../emulator/numbers.ts';
import { useSize } from '../ui/useSize.ts';
import type { MachineSnapshot, RegisterState, WordState } from '../worker/features/state.ts';
import styles from './StatePanels.module.css';

// This panel and that of memory draw `useStepQuery('state', 'snapshot', []).data`, so one question serves both.

/** It has more digits only where it needs them, as an MSP430X register of 20 bits may. */
export const hexOf = (value: number, bytes: number): string => hexDigits(value, 2 * bytes);

export function Word({ value, touch, was, bytes = 4 }: WordState & { bytes?: number }) {
  const digits = (word: number) => hexOf(word, bytes);
  const Tag = touch === 'written' ? 'mark' : 'span';
  const history = was === undefined ? (touch ? ', just read' : '') : `, was 0x${digits(was)}`;
  return (
    <Tag className={styles.word} data-touch={touch} data-zero={value === 0} title={`${value}${history}`}>
      {digits(value)}
    </Tag>
  );
}

function Flags({ flags, flagsBefore, flagNames }: MachineSnapshot) {
  const rare = Object.entries({ Q: FLAG.Q, GE: FLAG.GE }).filter(([, mask]) => (flags | flagsBefore) & mask);
  return (
    <ul className={styles.flags} aria-label="Flags">
      {[...Object.entries(flagNames), ...rare].map(([name, mask]) => {
        const bits =
          name === 'GE' ? ((flags & FLAG.GE) >>> 16).toString(2).padStart(4, '0') : flags & mask ? '1' : '0';
        const Tag = (flags ^ flagsBefore) & mask ? 'mark' : 'span';
        return (
          <li key={name} data-flag={name} data-set={(flags & mask) !== 0}>
            {name} <Tag className={styles.word}>{bits}</Tag>
          </li>
        );
      })}
    </ul>
  );
}

interface RegisterRowProps extends RegisterState {
  meaning: ReactNode;
  meaningRef?: Ref<HTMLElement>;
}

/** Memoised, since a step changes few registers. */
const RegisterRow = memo(({ name, meaning, meaningRef, ...word }: RegisterRowProps) => (
  <div data-register={name}>
    <dt>{name}</dt>
    <dd>
      <Word {...word} />
      <span ref={meaningRef} className={styles.meaning}>
        {meaning}
      </span>
    </dd>
  </div>
));

export interface RegistersProps {
  snapshot: MachineSnapshot;
  /** What a register holds, such as a₃, to stand beside its value in `room` pixels. */
  meaningOf?: (register: RegisterId, room: number) => ReactNode;
  /** Shows these registers alone. */
  only?: readonly RegisterId[];
  /** Follows the registers. */
  children?: ReactNode;
}

type BankProps = MachineSnapshot['banks'][number] & Pick<RegistersProps, 'meaningOf'>;

function Bank({ title, columns, registers, meaningOf }: BankProps) {
  // All of a bank's registers have the same room for a label, so the first one's is measured.
  const [measure, { width: room }] = useSize();
  return (
    <>
      {title && <span className={styles.title}>{title}</span>}
      <dl
        className={styles.registers}
        data-narrow={registers[0].bytes < 4}
        style={
          {
            '--rows': Math.ceil(registers.length / columns),
            '--name': `${Math.max(...registers.map(({ name }) => name.length))}ch`,
          } as CSSProperties
        }
      >
        {registers.map((each, index) => (
          <RegisterRow
            key={each.name}
            meaning={each.register !== undefined && meaningOf?.(each.register, room)}
            meaningRef={index === 0 ? measure : undefined}
            {...each}
          />
        ))}
      </dl>
    </>
  );
}

export function RegistersPanel({ snapshot, meaningOf, only, children }: RegistersProps) {
  const banks = snapshot.banks.map((bank) => ({
    ...bank,
    registers: bank.registers.filter(({ register = -1 }) => only?.includes(register) ?? true),
  }));
  return (
    <div className={styles.panel}>
      <div className={styles.head}>
        <span className={styles.title}>Registers</span>
        <Flags {...snapshot} />
      </div>
      {banks
        .filter(({ registers }) => registers.length > 0)
        .map((bank) => (
          <Bank key={bank.registers[0].name} {...bank} meaningOf={meaningOf} />
        ))}
      {children}
    </div>
  );
}
