import { type CSSProperties, memo, type ReactNode, useLayoutEffect, useRef } from 'react';
import { plural } from '../ui/format.ts';
import { useInSight } from '../ui/useInSight.ts';
import type { MachineSnapshot, MemoryRegion, WordState } from '../worker/features/state.ts';
import styles from './StatePanels.module.css';
import { hexOf, Word } from './StatePanels.tsx';

interface MemoryProps {
  snapshot: MachineSnapshot;
  /** What the word at an address holds, in a few characters. */
  meaningOf?: (address: number) => ReactNode;
  /** Draws the words out of sight too. */
  whole?: boolean;
}

/** Each count of columns divides it. */
const BLOCK_WORDS = 12;
/** A longer region has words only in the blocks that are in sight or just stored to, and in their neighbours. */
const MOST_BLOCKS_DRAWN = 4;

function elementText(bits: number, { bytes, signed }: NonNullable<MemoryRegion['element']>): string {
  return String(signed ? BigInt.asIntN(8 * bytes, BigInt(bits)) : bits).replace('-', '−');
}

interface WordRowProps extends WordState {
  place: string | number;
  bytes?: number;
  meaning: ReactNode;
}

/** Memoised, since a step changes few words. */
const WordRow = memo(({ place, meaning, ...word }: WordRowProps) => (
  <li>
    <span className={styles.offset}>{place}</span>
    <Word {...word} />
    <span className={styles.meaning}>{meaning}</span>
  </li>
));

function Words({
  snapshot: { wordBytes, stackBias },
  region: { kind, name, address, words, element },
  meaningOf,
  whole,
}: MemoryProps & { region: MemoryRegion }) {
  const [watch, inSight] = useInSight();
  const blocks = Array.from({ length: Math.ceil(words.length / BLOCK_WORDS) }, (_, block) =>
    words.slice(block * BLOCK_WORDS, (block + 1) * BLOCK_WORDS),
  );
  const isWanted = (block: number) =>
    inSight.has(String(block)) || blocks[block]?.some(({ touch }) => touch === 'written');
  return blocks.map((block, number) => {
    const start = number * BLOCK_WORDS;
    const isLong = blocks.length > MOST_BLOCKS_DRAWN;
    const drawn = whole || !isLong || [number - 1, number, number + 1].some(isWanted) ? block : [];
    return (
      <ol
        key={start}
        ref={isLong ? watch : undefined}
        data-sight={number}
        className={styles.words}
        data-narrow={wordBytes < 4 && !element}
        style={{ '--words': block.length } as CSSProperties}
        aria-label={start === 0 ? `Words of ${name}` : `Words of ${name}, from word ${start}`}
      >
        {drawn.map((word, offset) => {
          const index = start + offset;
          return (
            <WordRow
              key={index}
              place={kind === 'stack' ? `+${stackBias + wordBytes * index}` : index}
              bytes={element?.bytes ?? wordBytes}
              meaning={element ? elementText(word.value, element) : meaningOf?.(address + wordBytes * index)}
              {...word}
            />
          );
        })}
      </ol>
    );
  });
}

/** If its parent scrolls, that follows the words that each step stores. */
export function MemoryPanel({ snapshot, meaningOf, whole }: MemoryProps) {
  const { regions, pointerBytes, stackBias } = snapshot;
  const panel = useRef<HTMLDivElement>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: new regions bring new marks
  useLayoutEffect(() => {
    const scroller = panel.current?.parentElement;
    const stored = panel.current?.querySelector('mark')?.getBoundingClientRect();
    if (!scroller || !stored) return;
    const { top, bottom } = scroller.getBoundingClientRect();
    if (stored.top < top + stored.height || stored.bottom > bottom)
      scroller.scrollTop += stored.top - (top + bottom) / 2;
  }, [regions]);
  return (
    <div ref={panel} className={styles.panel}>
      {regions.length === 0 && <span className={styles.aside}>No buffers, and nothing on the stack.</span>}
      {regions.map((region) => {
        const { kind, name, owner, hue, address, omitted, element } = region;
        return (
          <div key={`${kind} ${name}`} data-region={name}>
            <div className={styles.head}>
              <span className={styles.title} style={{ color: hue && `var(--${hue})` }}>
                {name}
              </span>
              <span className={styles.aside}>
                {owner && owner !== name && `${owner} on entry: `}
                {kind === 'stack' && 'sp = '}
                0x{hexOf(kind === 'stack' ? address - stackBias : address, pointerBytes)}
              </span>
            </div>
            <Words snapshot={snapshot} region={region} meaningOf={meaningOf} whole={whole} />
            {omitted > 0 && (
              <span className={styles.aside}>
                and {plural(omitted, element ? 'more element' : 'more word')}
              </span>
            )}
          </div>
        );
      })}
    </div>
  );
}
