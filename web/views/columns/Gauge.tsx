import { powerOfTwo } from '../../../emulator/analysis/facts/notation.ts';
import type { Sum } from '../../../emulator/analysis/facts/types.ts';
import { abs, bitLength } from '../../../emulator/numbers.ts';
import shared from '../shared/Picture.module.css';
import { Label } from '../shared/Picture.tsx';

export const GAUGE_HEIGHT = 108;
/** The share of the width at which the limit stands, so that a bar can pass it. */
const LIMIT_AT = 0.84;

function verdictOf(sum: Sum): [string, string] {
  const { total, worstCase, capacity, factors, addends, high } = sum;
  if (sum.subtracts) return ['A total below zero wraps round,', 'and borrows from the next word.'];
  if (sum.above.length > 0)
    return [
      'It cannot overflow:',
      addends.length > 0 ? 'SUMEXT takes the top bit.' : 'the words hold any product.',
    ];
  if (high && total > capacity) return ['It has overflowed:', 'the bit above the two words is lost.'];
  if (worstCase > capacity)
    return high
      ? ['Other words could overflow it:', 'only their bounds keep it safe.']
      : ['Only the low word is kept:', 'anything above it is lost.'];
  if (worstCase === capacity && factors && addends.length === 2)
    return ['It cannot overflow, since', '(2³² − 1)² + 2·(2³² − 1) = 2⁶⁴ − 1.'];
  return [
    'It cannot overflow:',
    factors ? 'two words hold any product.' : 'the carry flag takes the top bit.',
  ];
}

/** How full the instruction's result is, beside the fullest that it could be. */
export function Gauge({ sum, x, y, width }: { sum: Sum; x: number; y: number; width: number }) {
  const { total, worstCase, capacity } = sum;

  const words = verdictOf(sum).map((text, line) => (
    <Label key={text} x={0} y={77 + 16 * line} size={11.5} anchor="start">
      {text}
    </Label>
  ));
  if (sum.subtracts) return <g transform={`translate(${x} ${y - 40})`}>{words}</g>;
  const limit = width * LIMIT_AT;
  const bars = [
    { label: 'this total', amount: abs(total) },
    { label: 'the largest possible', amount: worstCase },
  ];
  return (
    <g transform={`translate(${x} ${y})`} data-gauge>
      {bars.map(({ label, amount }, index) => {
        const length = Math.min(width, (Number(amount) / Number(capacity)) * limit);
        return (
          <g key={label} transform={`translate(0 ${index * 32})`}>
            <Label x={0} y={8} size={11} anchor="start" className={shared.muted}>
              {label}
            </Label>
            <rect y={16} width={limit} height={11} fill="var(--line)" />
            <rect
              y={16}
              width={Math.max(1, Math.min(length, limit))}
              height={11}
              fill={index === 0 ? 'var(--ink)' : 'var(--line-strong)'}
            />
            {amount > capacity && (
              <path d={`M${limit},16H${width - 6}l6,5.500l-6,5.500H${limit}z`} fill="var(--stall)" />
            )}
          </g>
        );
      })}
      <path d={`M${limit},13V63`} stroke="var(--ink)" strokeWidth={1.5} />
      <Label x={limit} y={6} size={11}>
        {`${powerOfTwo(bitLength(capacity))} − 1`}
      </Label>
      {words}
    </g>
  );
}
