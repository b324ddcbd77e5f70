// What the tuner gains, and the processor time that it takes.

import type { Sources } from '../../emulator/api/assemble.ts';
import { run } from '../../emulator/api/run.ts';
import { type TuneFigures, type TuneOptions, tune } from '../../emulator/api/tune.ts';
import { isArmCore } from '../../emulator/cores.ts';
import { listRoutines, loadRoutine } from '../../emulator/library/index.ts';
import { plainProductScanning } from '../../emulator/tune/testing/programs.ts';
import type { Row } from './core.ts';

/** The whole ladders are made of the routines that are tuned here, and would take minutes more. */
const MAX_LIBRARY_INSTRUCTIONS = 20_000;

async function timed(sources: Sources, options: TuneOptions): Promise<TuneFigures & { seconds: number }> {
  const start = process.cpuUsage();
  const report = await tune(sources, options);
  const { user, system } = process.cpuUsage(start);
  if (report.source === undefined) throw new Error(report.diagnostics[0].message);
  return { ...(report as TuneFigures), seconds: (user + system) / 1e6 };
}

const percentSaved = ({ before, after }: TuneFigures): number => (100 * (before - after)) / before;

async function scanningRows(): Promise<Row[]> {
  const scanning = async (words: number, options: TuneOptions = {}) => {
    const [source, spec] = [plainProductScanning(words), `mul:${words}`];
    const { instructions = 0 } = await run(source, { spec });
    return { ...(await timed(source, { spec, ...options })), instructions };
  };
  const [small, large, onChip] = [
    await scanning(8),
    await scanning(16),
    await scanning(8, { chip: 'stm32g431' }),
  ];
  const timeEach = ({ seconds, instructions }: typeof small): number => seconds / instructions;
  return [
    {
      name: 'Tune plain product scanning, 8 words',
      unit: '% fewer cycles',
      measured: percentSaved(small),
      target: { atLeast: 12 },
    },
    {
      name: 'The same on an STM32G431',
      unit: '% fewer cycles',
      measured: percentSaved(onChip),
      target: { atLeast: 12 },
    },
    {
      name: 'Tune 500 instructions',
      unit: 's of CPU',
      measured: 500 * timeEach(small),
      target: { atMost: 20 },
    },
    {
      name: 'Time for each instruction, 16 words against 8',
      unit: 'ratio',
      measured: timeEach(large) / timeEach(small),
      target: { atMost: 1.5 },
    },
  ];
}

/** Each result is run again from its source, so the tuner's own word is not taken. */
async function libraryRows(): Promise<Row[]> {
  const changes: number[] = [];
  for (const { id, core } of await listRoutines()) {
    if (!isArmCore(core)) continue;
    const { file } = (await loadRoutine(id)) ?? {};
    const before = file && (await run([file]));
    if (!file || !before?.ok || (before.instructions ?? 0) > MAX_LIBRARY_INSTRUCTIONS) continue;
    const { source } = await timed([file], { effort: 1 });
    const after = await run([{ ...file, content: source }]);
    changes.push(after.ok ? (after.cycles ?? 0) - (before.cycles ?? 0) : Infinity);
  }
  return [
    {
      name: `Of ${changes.length} Cortex-M routines, slower or wrong once tuned`,
      unit: 'routines',
      measured: changes.filter((change) => change > 0).length,
      target: { atMost: 0 },
    },
    {
      name: 'Faster, at effort 1',
      unit: 'routines',
      measured: changes.filter((change) => change < 0).length,
    },
  ];
}

export async function benchTune(): Promise<Row[]> {
  return [...(await scanningRows()), ...(await libraryRows())];
}
