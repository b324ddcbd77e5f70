// Tries the prover on mutants of a whole ladder. The prover runs no test of its own, so it must refuse them unaided.
import { edgeInputs, randomInputs } from '../../run/index.ts';
import { Runner } from '../../run/run.ts';
import { finish } from '../../run/sliced.ts';
import type { Call } from '../../run/types.ts';
import { mutants } from '../proof/mutants.ts';
import type { CallWithContracts } from '../test-support.ts';
import { openLinks } from './open-links.ts';
import { proveWhole } from './prove.ts';
import type { ProofLink } from './types.ts';

export interface LadderMutant {
  description: string;
  /** The first of the inputs tried that it gets wrong, counted from 0. */
  failsAt?: number;
  /** It has no open link but those of the ladder that it was made from. */
  isProved: boolean;
}

/** `glue` is all but the single field operations that have contracts. */
export type LadderPart = 'glue' | 'operations';

function firstFailure(call: Call, tests: number, maxInstructions: number): number | undefined {
  const runner = new Runner(call, { untimed: true, maxInstructions });
  for (let seed = 0; seed < tests; seed++)
    if (runner.run((seed % 2 === 0 ? randomInputs : edgeInputs)(call, seed + 1)).failed) return seed;
  return undefined;
}

/**
 * A function that is only tested, such as an inversion by divsteps, is left as it is: the proof claims nothing of it.
 * For the same reason, a ladder of which no link is proved has no mutants.
 */
export function* ladderMutants(
  { call, contracts }: CallWithContracts,
  part: LadderPart,
  count: number,
  tests: number,
): Generator<LadderMutant> {
  const { program } = call;
  const treeOf = (each: Call): ProofLink => finish(proveWhole(each, contracts)).tree;
  const openTitles = (tree: ProofLink): string[] => openLinks(tree).map(({ title }) => title);
  const original = treeOf(call);
  if (!original.children.some(({ status }) => status === 'proved')) return;
  const open = openTitles(original);
  const { result, recording } = new Runner(call, { untimed: true }).record(randomInputs(call, 1));
  const ran = new Set(recording.profile.map(({ address }) => address));
  const functions = program.symbols
    .filter(({ kind }) => kind === 'function')
    .sort((x, y) => x.address - y.address);
  const instructions = program.instructions.filter(({ address }) => {
    const name = functions.findLast((symbol) => symbol.address <= address)?.name;
    const { spec } = contracts.find(({ entry }) => entry === name) ?? {};
    const isOperation = spec !== undefined && !spec.composite && spec.kind !== 'formula';
    return ran.has(address) && !open.includes(`\`${name}\``) && isOperation === (part === 'operations');
  });
  for (const mutant of mutants({ ...call, program: { ...program, instructions } }, 1, count)) {
    const changed = { ...call, program: { ...program, image: mutant.call.program.image } };
    yield {
      description: mutant.description,
      failsAt: firstFailure(changed, tests, 2 * result.instructions),
      isProved: openTitles(treeOf(changed)).every((title) => open.includes(title)),
    };
  }
}
