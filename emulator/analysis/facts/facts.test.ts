import { describe, expect, test } from 'vitest';
import { listRoutines } from '../../library/index.ts';
import { residue } from '../../numbers.ts';
import { expectedValues, randomInputs } from '../../run/index.ts';
import { firstFacts, fragment, libraryRoutine, record } from '../test-support.ts';
import { Analyser } from './analyser.ts';
import { momentAt, productOrder } from './moment.ts';
import { provenanceOf } from './provenance.ts';
import type { Facts } from './types.ts';

/** Lenngren's Figure 1: row i holds the order of aᵢ·b₀ to aᵢ·b₇. */
const FIGURE_1 = [
  [1, 2, 4, 7, 9, 26, 43, 42],
  [3, 5, 8, 11, 12, 44, 45, 46],
  [6, 10, 14, 15, 16, 47, 48, 49],
  [13, 17, 18, 19, 20, 50, 51, 52],
  [21, 22, 23, 24, 25, 53, 54, 55],
  [27, 28, 29, 30, 31, 56, 57, 58],
  [32, 33, 34, 35, 36, 59, 60, 61],
  [37, 38, 39, 40, 41, 62, 63, 64],
];

const factsOf = async (id: string): Promise<Facts> => firstFacts(await libraryRoutine(id));
const meaningsAt = (facts: Facts, step: number): Record<string, string> =>
  Object.fromEntries(
    momentAt(facts, step).registers.map(({ place, value, dead }) => [
      place.name,
      dead ? 'dead' : facts.values[value].meaning.text,
    ]),
  );

test.each([
  ['x25519-m4-mul', 14],
  ['x25519-avr-mul-64', 32],
  ['x25519-msp430x-cswap', 12],
])('%s has a lane for each register that its core computes in, and no other', async (id, count) => {
  const { workingLanes, lanes } = await factsOf(id);
  expect([workingLanes, lanes.length]).toEqual([count, count]);
});

test('the FPU’s registers get a lane when they are used, and never count as live', async () => {
  const { workingLanes, lanes, pressure } = await factsOf('x25519-m4-fpu-mul');
  expect([workingLanes, Math.max(...pressure)]).toEqual([14, 14]);
  expect(lanes.length).toBeGreaterThan(14);
  expect(lanes.filter(({ stays }) => stays.length === 0)).toEqual([]);
});

test('the 256-bit multiplier is Lenngren’s Figure 1, number for number', async () => {
  const facts = await factsOf('mul-256');
  const order = productOrder(facts).map(String);
  expect(FIGURE_1.map((row, i) => row.map((_, j) => order.indexOf(`${i},${j}`) + 1))).toEqual(FIGURE_1);
  expect(
    facts.products?.list.filter(({ mnemonic }) => mnemonic === 'umull').map(({ order }) => order),
  ).toEqual([1, 2, 5, 10, 17, 26, 37, 43]);
});

describe('a 2 × 2 multiplier', () => {
  const CODE = `
    ldr r3, [r1]; ldm r2, {r4, r5}; umull r6, r7, r3, r4; str r6, [r0]; movs r6, #0; umaal r7, r6, r3, r5
    push {r6}; ldr r3, [r1, #4]; movs r6, #0; ldr r4, [r2]; umaal r7, r6, r3, r4; pop {r4}
    umaal r4, r6, r3, r5; str r7, [r0, #4]; strd r4, r6, [r0, #8]`;
  const ones = { a: [0xffffffff, 0xffffffff], b: [0xffffffff, 0xffffffff] };
  const facts = firstFacts(fragment('computes: mul:2', CODE), ones);

  test('names what each register holds', () => {
    expect(meaningsAt(facts, 3)).toEqual({
      r0: 'a pointer to out',
      r1: 'a pointer to a',
      r2: 'a pointer to b',
      r3: 'a₀',
      r4: 'dead',
      r5: 'b₁',
      r6: 'result limb 0',
      r7: 'high half of a₀·b₀',
    });
    expect(meaningsAt(facts, 6)).toMatchObject({ r6: 'carry into column 2', r7: 'partial sum of column 1' });
    expect(meaningsAt(facts, 9)).toMatchObject({ r1: 'dead', r6: 'zero' });
  });

  test('tells loads from reloads and spills', () => {
    expect(facts.transferCounts).toEqual({ load: 4, reload: 1, spill: 1, restore: 1, store: 4, overhead: 0 });
    expect(momentAt(facts, 8).columns[2].waiting.map(({ place }) => place.name)).toEqual(['[sp−4]']);
  });

  test('writes out a umaal that comes as near to overflow as it can', () => {
    const { factors, addends, total, worstCase, capacity, low, high } = facts.sums[3];
    expect([...(factors ?? []), ...addends].map(({ text, from }) => `${from} ${text}`)).toEqual([
      'r3 a₁',
      'r5 b₁',
      'r4 carry into column 2',
      'r6 carry into column 2',
    ]);
    expect([total, worstCase, capacity]).toEqual([2n ** 64n - 2n, 2n ** 64n - 1n, 2n ** 64n - 1n]);
    expect([low?.to, high?.to, high?.column]).toEqual(['r4', 'r6', 3]);
  });

  test('says what a step does, and where a value comes from and goes', () => {
    expect(facts.steps[5].caption).toBe(
      'Adds a₀·b₁ (product 2 of 4) to the high half in r7: the low word stays in column 1, and the high word moves to column 2.',
    );
    expect(provenanceOf(facts, facts.steps[5].writes[1])).toEqual({
      origin: 'Made by umaal at step 6 from a₀, b₁, the high half of a₀·b₀ and zero.',
      destiny: 'Goes into result limb 2 and result limb 3, at step 13.',
    });
  });

  test('shows a missing and a repeated product', () => {
    const { products } = firstFacts(
      fragment(
        'computes: mul:2',
        CODE.replace('r4, r6, r3, r5', 'r4, r6, r3, r8').replace('pop', 'mov r8, r4; pop'),
      ),
    );
    expect(products?.missing).toEqual([{ i: 1, j: 1 }]);
    expect(products?.list.map(({ repeats }) => repeats)).toEqual([undefined, undefined, undefined, 3]);
  });

  test('is drawn the same with no contract', () => {
    const inferred = firstFacts(fragment('', CODE));
    expect(inferred.operation).toMatchObject({ kind: 'multiplication', inferred: true });
    expect(inferred.steps.map(({ caption }) => caption)).toEqual(facts.steps.map(({ caption }) => caption));
  });
});

test('code that is no multiplier gets a note', () => {
  const facts = firstFacts(fragment('', 'movs r0, #1; adds r0, #2'));
  expect([facts.products, facts.note]).toEqual([undefined, expect.stringContaining('no products to draw')]);
});

test('a lone umaal is written out, and a sum over an array is no multi-word number', () => {
  expect(firstFacts(fragment('', 'umaal r0, r1, r2, r3')).steps[0].caption).toMatch(
    /^Adds a·b \(product 1 of 1\) to c and d/,
  );
  const loop = 'mov r3, #100; 1: ldr r1, [r0], #4; add r2, r1; subs r3, #1; bne 1b';
  expect(firstFacts(fragment('', loop))).toMatchObject({ inputs: [], columns: 0 });
});

test('a borrow that fired differs from one that did not', () => {
  const subject = fragment(
    'computes: out = a - b; in a: r0-r2; in b: r3-r5; out out: r0-r2',
    'subs r0, r3; sbcs r1, r4; sbcs r2, r5',
  );
  const { carries } = firstFacts(subject, { a: [0, 0, 9], b: [1, 0, 2] });
  expect(carries.map(({ kind, from, fired, chain }) => `${kind} ${from} ${fired} ${chain}`)).toEqual([
    'borrow 0 true 0',
    'borrow 1 true 0',
    'borrow 2 false 0',
  ]);
});

test('factors of 19 and 2 made beforehand fold and double a product', () => {
  const operands = ['in a: [r1]', 'in b: [r2]', 'out out: [r0]']
    .map((line) => `${line}, radix 25.5, signed`)
    .join('; ');
  const code =
    'ldr r3, [r1, #4]; ldr r4, [r2, #36]; lsl r3, r3, #1; movs r5, #19; mul r4, r4, r5; smull r6, r7, r3, r4';
  const { products, folds, sums } = firstFacts(fragment(`computes: mulmod:25519; ${operands}`, code));
  expect(products?.list).toMatchObject([{ label: '38·a₁·b₉', column: 10, factor: 38, doubled: 'before' }]);
  expect(folds).toMatchObject([{ step: 5, from: 10, to: 0, identity: '2²⁵⁵ ≡ 19' }]);
  expect(sums.at(-1)?.column).toBe(0);
});

describe('techniques', () => {
  const doubling = ({ products }: Facts) =>
    new Set(products?.list.map(({ i, j, doubled }) => `${i === j ? 'square' : 'cross'} ${doubled}`));

  test('a squaring doubles its cross products after, or before', async () => {
    expect(doubling(await factsOf('sqr-256-variant1'))).toEqual(new Set(['square undefined', 'cross after']));
    expect(doubling(await factsOf('sqr-256-variant2'))).toEqual(
      new Set(['square undefined', 'cross before']),
    );
  });

  test('three levels of Karatsuba on the M0 are 27 products of four 16-bit parts', async () => {
    const { products } = await factsOf('x25519-m0-mul-256');
    expect(products?.list.map(({ steps }) => steps.length)).toEqual(new Array(27).fill(4));
    expect(products?.blocks.map(({ label }) => label)).toContain('|aᵢ − aᵢ₊₄|·|bⱼ − bⱼ₊₄|');
  });

  test('the signed multiplier has a block of sums, and its carry chain squeezes the limbs', async () => {
    const facts = await factsOf('x25519-m4-radix25-mul');
    expect(facts.products?.blocks[1]).toMatchObject({
      kind: 'sum',
      label: '(aᵢ + aᵢ₊₅)·(bⱼ + bⱼ₊₅)',
      columnOffset: 5,
    });
    expect(Math.max(...facts.headroom.map(({ bits }) => bits))).toBeGreaterThan(52);
    const last = momentAt(facts, facts.operation.end).headroom.slice(0, 10);
    expect(last.map(({ number }) => Number(number))).toEqual(
      facts.results[0].limbs.map(({ number }) => number),
    );
  });

  test('2^255 − 19 folds its top half by 38, and what is left by 19', async () => {
    const { folds } = await factsOf('x25519-m4-mul');
    const expected = [0, 1, 2, 3, 4, 5, 6, 7].map((to) => `${to + 8} ${to} 38`);
    expect(folds.map(({ from, to, factor }) => `${from} ${to} ${factor}`).sort()).toEqual(
      [...expected, '8 0 19'].sort(),
    );
  });

  test.each(['x448-m4-mul', 'x448-m4-sqr', 'x448-m4-reduce'])(
    '%s folds each high word as p allows',
    async (id) => {
      const {
        folds,
        values,
        operation: { modulus = 0n },
      } = await factsOf(id);
      const weights = new Map<number, bigint>();
      for (const { value, to, factor } of folds)
        weights.set(value, (weights.get(value) ?? 0n) + (BigInt(factor) << BigInt(32 * to)));
      const words = [...weights].filter(([value]) => values[value].meaning.kind !== 'carry');
      expect(words).toHaveLength(15);
      for (const [value, weight] of words)
        expect(weight).toBe((1n << BigInt(32 * (values[value].meaning.column ?? 0))) % modulus);
      expect(folds[0].identity).toBe('2⁴⁴⁸ ≡ 2²²⁴ + 1');
    },
  );

  test('spills to the FPU are spills', async () => {
    const { transfers, lanes } = await factsOf('x25519-m4-fpu-mul');
    expect(transfers.some(({ kind, place }) => kind === 'spill' && place.name.startsWith('s'))).toBe(true);
    expect(lanes.length).toBeGreaterThan(14);
  });
});

test('the code around the field operations knows its pointers and the numbers that it stores', async () => {
  const { call, contracts } = await libraryRoutine('x25519-m4');
  const recording = record(call);
  const analyser = new Analyser(call, recording, contracts);
  expect(meaningsAt(analyser.factsAt(0), 0)).toMatchObject({
    r0: 'a pointer to out',
    r1: 'a pointer to scalar',
    r2: 'a pointer to u',
  });
  let facts = analyser.factsAt(recording.result.instructions >> 1);
  while (facts.operation.kind !== 'multiplication') facts = analyser.factsAt(facts.operation.end);
  const stored = analyser.factsAt(facts.operation.end).results[0];
  expect(stored.value).toBe(facts.results[0].value);
});

/** What must hold of any operation's facts. */
function expectSound(facts: Facts, registerAt: (step: number, register: number) => number): void {
  const {
    operation: { first, end },
    products,
    values,
    sums,
    steps,
  } = facts;
  expect(
    steps.filter(({ caption }) => !/^[A-Z].*\.$/.test(caption) || /undefined|NaN/.test(caption)),
  ).toEqual([]);
  expect(values.filter(({ meaning }) => /undefined|NaN/.test(meaning.text + meaning.short))).toEqual([]);
  const wrongSums = sums.filter(
    ({ low, total }) => low && BigInt.asUintN(facts.wordBits, total) !== BigInt(values[low.value].word),
  );
  expect(wrongSums).toEqual([]);
  for (const step of [first, (first + end) >> 1, end]) {
    const { registers } = momentAt(facts, step);
    expect(registers.map(({ value }) => values[value].word)).toEqual(
      registers.map(({ place }) => place.kind === 'register' && registerAt(step, place.register)),
    );
  }
  expect([products?.missing ?? [], products?.list.filter(({ repeats }) => repeats) ?? []]).toEqual([[], []]);
}

/** At every step, the finished limbs, the waiting words and the products to come add up to a·b. */
function expectColumnsToAddUp(facts: Facts): void {
  const [a, b] = facts.inputs;
  const at = (word: bigint | number, column: number): bigint => BigInt(word) << BigInt(32 * column);
  for (let step = 0; step <= facts.operation.end; step++) {
    const { columns, productsDone } = momentAt(facts, step);
    const held = columns.flatMap(({ waiting, result }, column) =>
      [...waiting.map(({ value }) => value), result ?? []]
        .flat()
        .map((value) => at(facts.values[value].word, column)),
    );
    const pending = facts.products?.list
      .slice(productsDone)
      .map(({ i, j }) => at(BigInt(a.limbs[i].word) * BigInt(b.limbs[j].word), i + j));
    expect([...held, ...(pending ?? [])].reduce((sum, part) => sum + part, 0n)).toBe(a.value * b.value);
  }
}

const routines = (await listRoutines()).filter(({ family }) => family !== 'broken');

describe('every routine of the library', () => {
  const isChain = ({ id, contract }) =>
    contract.spec.composite ||
    /(ladder-step|double|twist|base-step|base-affine|qdsa-m4-check|ed25519-m4-(add|add-affine|prepare|root-power))$/.test(
      id,
    );

  test.each(routines.filter((routine) => !isChain(routine)).map(({ id }) => id))('%s', async (id) => {
    const { call, contracts } = await libraryRoutine(id);
    const recording = record(call, randomInputs(call, 2));
    const facts = new Analyser(call, recording, contracts).factsAt(0);
    const { spec } = call.contract;
    expect(facts.operation).toMatchObject({ first: 0, end: recording.result.instructions, inferred: false });
    expectSound(facts, (step, register) => recording.stateAt(step).register(register));
    if (!spec || spec.kind === 'formula') return;
    const expected = expectedValues(spec, new Map(facts.inputs.map(({ name, value }) => [name, value])));
    for (const { name, value } of facts.results)
      expect(spec.modulus ? residue(value, spec.modulus) : value).toBe(expected.get(name));
    const kind = { mul: 'multiplication', mulmod: 'multiplication', sqr: 'squaring', sqrmod: 'squaring' }[
      spec.kind
    ];
    expect([facts.products && facts.operation.kind, facts.note === undefined]).toEqual([
      kind,
      kind !== undefined,
    ]);
    if (spec.kind === 'mul' && call.program.core === 'm4') expectColumnsToAddUp(facts);
  });

  describe.each(['with contracts', 'with none'])('in a long run, %s', (mode) => {
    test.each(routines.filter(({ spec }) => /^x(25519|448)$/.test(spec)).map(({ id }) => id))(
      '%s',
      async (id) => {
        const { call, contracts } = await libraryRoutine(id);
        const recording = record(call);
        const analyser = new Analyser(call, recording, mode === 'with none' ? [] : contracts);
        let step = analyser.factsAt(recording.result.instructions >> 1).operation.first;
        for (let multiplications = 0; multiplications < 4; ) {
          const facts = analyser.factsAt(step);
          const { first, end, modulus = 0n } = facts.operation;
          expect([first, end > step]).toEqual([step, true]);
          expectSound(facts, (at, register) => recording.stateAt(at).register(register));
          step = end;
          if (!facts.products) continue;
          multiplications++;
          const { a, b } = facts.products;
          expect(Math.min(a.limbs, b.limbs)).toBeGreaterThanOrEqual(8);
          const [x, y] = [a, b].map(
            ({ name }) => facts.inputs.find((input) => input.name === name)?.value ?? 0n,
          );
          // The product is a result, or lies midway between a sum and a difference that it went straight into.
          const errors = facts.results.map(({ value }) => value - x * y);
          if (id === 'x448-m4-record' && errors.length === 2) errors.push(errors[0] + errors[1]);
          expect(errors.map((error) => residue(error, modulus))).toContain(0n);
        }
      },
    );
  });
});

test('a long loop that is no field operation is drawn in short pieces, which meet', () => {
  const { call, contracts } = fragment('', 'movw r2, #4000; 1: adds r3, r2; subs r2, #1; bne 1b');
  const analyser = new Analyser(call, record(call), contracts);
  const { first, end } = analyser.factsAt(6100).operation;
  expect([first, end]).toEqual([6000, 6250]);
  expect(analyser.factsAt(end).operation.first).toBe(end);
});

test('in a long loop with no calls, no multiplication is drawn in halves', async () => {
  const { call, contracts } = await libraryRoutine('x25519-m4-record-fpu');
  const recording = record(call, randomInputs(call, 1));
  const analyser = new Analyser(call, recording, contracts);
  const loop = recording.calls.find(
    ({ firstStep, endStep }) => firstStep > 0 && endStep - firstStep > 200_000,
  );
  // The code is read 5,000 steps at a time.
  const counts = [1, 2, 3, 4, 5, 6].map(
    (windows) => analyser.factsAt(loop.firstStep + 5000 * windows).products?.list.length,
  );
  expect(new Set(counts.filter(Boolean))).toEqual(new Set([36, 64]));
});

test('the clamped scalar is not called a result', async () => {
  const { call, contracts } = await libraryRoutine('x25519-m4');
  const recording = record(call);
  const clamp = [...recording.trace(0, 100)].find(({ instruction }) => instruction.immediate === 7);
  const facts = new Analyser(call, recording, contracts).factsAt(clamp.step);
  expect(meaningsAt(facts, clamp.step + 1).r0).toBe('limb 0 of t');
});
