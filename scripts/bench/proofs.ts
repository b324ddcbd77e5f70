// How long the proof of each whole X25519 and X448 for a Cortex-M takes, with no lemma kept from the one before.
import { libraryRoutine } from '../../emulator/analysis/test-support.ts';
import { wholeCurveOf } from '../../emulator/analysis/whole/prove.ts';
import { wholeProofOf } from '../../emulator/analysis/whole/testing.ts';
import { forgetLemmas } from '../../emulator/analysis/whole/theory.ts';
import { isArmCore } from '../../emulator/cores.ts';
import { listRoutines } from '../../emulator/library/index.ts';
import type { Row } from './core.ts';

export async function benchProofs(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const { id, contract, core } of await listRoutines()) {
    if (!wholeCurveOf(contract.spec) || !isArmCore(core)) continue;
    const subject = await libraryRoutine(id);
    forgetLemmas();
    const start = process.cpuUsage();
    const { tree } = wholeProofOf(subject);
    const { user, system } = process.cpuUsage(start);
    rows.push({
      name: `${id}: ${tree.status}`,
      unit: 's of processor time',
      measured: (user + system) / 1e6,
      target: { atMost: 60 },
    });
  }
  return rows;
}
