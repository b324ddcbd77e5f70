import { Download, SquareArrowOutUpRight } from 'lucide-react';
import { useEffect } from 'react';
import type { CheckResult } from '../../../emulator/check/types.ts';
import { TOPICS, verdictsOf } from '../../../emulator/check/verdict.ts';
import { formatCount } from '../../../emulator/numbers.ts';
import type { Recipe } from '../../../emulator/orderings/types.ts';
import { Listing } from '../../editor/source/Listing.tsx';
import { SessionContext } from '../../session/context.ts';
import { Transport } from '../../session/Transport.tsx';
import { Button } from '../../ui/Button.tsx';
import { download } from '../../ui/download.ts';
import { plural } from '../../ui/format.ts';
import { CodeText } from '../../ui/MathText.tsx';
import { Notice, type Tone, ToneIcon } from '../../ui/Notice.tsx';
import { useChecks } from '../../views/checks/useChecks.ts';
import { STATUS_TONES } from '../../views/checks/VerdictSection.tsx';
import ProductsView from '../../views/products/ProductsView.tsx';
import { openInWorkbench } from '../../workspace/openInWorkbench.ts';
import { COUNTS } from './costs.ts';
import { useGenerated } from './hooks.ts';
import styles from './Lab.module.css';

const LISTING_ROWS = 15;
/** Steps a second: the fastest at which a run of this length still takes ten seconds or so. */
const speedFor = (instructions: number): number =>
  [100, 30, 10].find((speed) => instructions > 10 * speed) ?? 4;

function verdictOf(result: CheckResult): [Tone, string] {
  const verdicts = verdictsOf(result);
  const faults = TOPICS.map((topic) => verdicts[topic]).filter(({ status }) => status !== 'pass');
  const right =
    result.proof?.status === 'proved'
      ? 'Proved right for all inputs.'
      : `Right on ${plural(result.tested, 'input')}, but not proved.`;
  if (faults.length === 0) return ['success', `${right} Constant time.`];
  const remarks = faults.map(({ summary }) => summary).join(' ');
  if (verdicts.result.status === 'pass') return ['warning', `${right} ${remarks}`];
  return [STATUS_TONES[verdicts.result.status], remarks];
}

function Verdict({ stale }: { stale: boolean }) {
  const { checked, outdated, error } = useChecks(1);
  const [tone, text]: [Tone, string] = error
    ? ['error', error]
    : checked && !outdated && !stale
      ? verdictOf(checked.result)
      : ['note', 'Checking against the reference…'];
  return (
    <p className={styles.verdict} role="status" aria-label="Verdict">
      <ToneIcon tone={tone} />
      <span>
        <CodeText>{text}</CodeText>
      </span>
    </p>
  );
}

/** One recipe's code: run, drawn, counted and checked. */
export function Specimen({ recipe, autoplay }: { recipe: Recipe; autoplay?: boolean }) {
  const { session, data, pending, error } = useGenerated(recipe, { autoplay });
  const instructions = data?.costs.instructions ?? 0;
  useEffect(() => session.setSpeed(speedFor(instructions)), [session, instructions]);
  if (error) return <Notice tone="error">{error}</Notice>;
  const { generated, costs } = data ?? {};
  return (
    <SessionContext value={session}>
      <div className={styles.container}>
        <div className={styles.specimen} aria-busy={pending}>
          <div className={styles.stage}>
            <div className={styles.picture}>
              <ProductsView />
            </div>
            <Transport />
          </div>
          <div className={styles.facts}>
            <dl className={styles.counts}>
              {COUNTS.map(({ key, label, meaning }) => (
                <div key={key} title={meaning}>
                  <dt>{label}</dt>
                  <dd data-count={key}>{costs ? formatCount(costs[key]) : '…'}</dd>
                </div>
              ))}
            </dl>
            <Verdict stale={pending} />
            <div className={styles.listing}>
              <Listing maxRows={LISTING_ROWS} />
            </div>
            <div className={styles.actions}>
              <Button
                icon={SquareArrowOutUpRight}
                disabled={!generated}
                onClick={() => generated && openInWorkbench(session, generated.title, 'products')}
              >
                Open in the workbench
              </Button>
              <Button
                icon={Download}
                disabled={!generated}
                onClick={() => generated && download(generated.name, generated.source)}
              >
                Save the code
              </Button>
            </div>
          </div>
        </div>
      </div>
    </SessionContext>
  );
}
