import { expect, test } from 'vitest';
import { randomInputs } from '../../run/inputs.ts';
import { Runner } from '../../run/run.ts';
import { ladderMutants } from './mutation.ts';
import { editedLadder, linkOf, openOf, wholeProofOf } from './testing.ts';

const TAKEN_BIT = 'and     r2, r2, #1';
const CLAMP = 'bic     r0, r0, #7 ';
const U_UNPACKED = /mov +r7, r8\n +bl +fe_unpack/;

// biome-ignore format: a row for each ladder
const WRONG = [
  ['bit 255 of u is kept', 'tested unpack', ['bic     r7, r7, #1 << 31', 'nop']],
  ['bit 254 of the scalar is not set', 'tested ladder/bits', ['orr     r7, r7, #1 << 30', 'nop']],
  ['one step takes the opposite bit', 'tested ladder/bits', [TAKEN_BIT, '$&; cmp r1, #240; it eq; eoreq r2, r2, #1']],
  ['one step takes its neighbour’s bit', 'tested ladder/bits', ['and     r3, r1, #7', '$&; cmp r1, #243; it eq; subeq r3, #1']],
  ['one word of the scalar is special', 'tested ladder/bits', [CLAMP, 'cmp r3, #0x55555555; it eq; addeq r4, #1; $&']],
  ['the scalar has a say outside its steps', 'tested ladder/step', [TAKEN_BIT, '$&; cmp r1, #250; bne 1f; ldr r3, [sp, #SCALAR + 8]; lsls r3, #1; it cs; strcs r1, [sp, #X3]; 1:']],
  ['one scalar in 2^32 loses a bit by arithmetic alone', 'tested ladder/bits', [CLAMP, 'subs r9, r3, #1; adc r9, r4, #0; sub r4, r9, #1; $&']],
  ['one word of u takes a branch', 'tested ladder/step', [U_UNPACKED, '$&; cmp r3, #0x55555555; bne 1f; adds r4, #1; 1:']],
  ['a step writes into the code', 'tested ladder/step', [TAKEN_BIT, '$&; cmp r1, #250; bne 1f; cbz r2, 1f; mov r3, pc; str r2, [r3]; 1:']],
  ['a24 is wrong in the code and in its contract', 'tested ladder/step', [/121666/g, '121665']],
  ['a subtraction overwrites the next element', 'tested ladder/step', ['sbcs    r7, r7, r12', '$&; str r7, [r8, #16]']],
  ['a subtraction overwrites the bit', 'tested ladder/step', ['sbcs    r7, r7, r12', '$&; str r7, [sp, #8]']],
  ['x₂ lies below sp for a moment', 'tested ladder/step', [TAKEN_BIT, '$&; add sp, #X2 + 4; sub sp, #X2 + 4']],
  ['the first point is (1 : 1)', 'tested ladder/step', ['store_compact Z2', 'movs r0, #1; $&']],
];

test.each(WRONG)('no proof where %s', async (_, open, edit) => {
  expect(openOf(wholeProofOf(await editedLadder('x25519-m4', edit)))).toEqual([open]);
});

// A run puts its buffers at these addresses, so the tests pass. Another caller puts them elsewhere.
test.each([
  ['out', 'r0: 0x20000200', ['push    {r0, r4-r11, lr}', 'push {r2, r4-r11, lr}']],
  ['u', 'r2: 0x20000100', ['mov     r8, r2', 'mov r8, r0']],
])(
  'no proof where %s is at a fixed address, and the code takes another buffer for it',
  async (_, set, edit) => {
    const subject = await editedLadder('x25519-m4', ['computes:  x25519', `$&\n//   set ${set}`], edit);
    expect(new Runner(subject.call).run(randomInputs(subject.call, 1)).failed).toBe(false);
    expect(wholeProofOf(subject).reason).toContain('at a fixed address');
  },
);

// None of these faults stops the prover, so one run finds them all, and each must have its link.
test('no proof of faults that only a few inputs show', async () => {
  const proof = wholeProofOf(
    await editedLadder(
      'x25519-m4',
      [
        U_UNPACKED,
        '$&; eor r9, r0, #0x55555555; orr r9, r1; orr r9, r2; orr r9, r3; orr r9, r4; orr r9, r5; orr r9, r6; orrs r9, r7; it eq; addeq r0, #1',
      ],
      [/(subs +r0, r0, r8\n +\.irp limb, r1, r2, r3, r4, r5, r6), r7/, '$1'],
      [/(computes: +mulmod:25519(?:\n.*){2}\n.*)< 2\^256 - 38/, '$1< 2^255 + 2^200'],
      ['bl      fe_freeze', 'nop'],
    ),
  );
  expect(
    openOf(proof)
      .map((link) => link.replace(/^\w+ /, ''))
      .sort(),
  ).toEqual(['bounds Call of `fe_pack`', 'operations `fe_mul`', 'operations `fe_sub`', 'unpack Inlined a']);
  expect(openOf(proof)).toContain('failed bounds Call of `fe_pack`');
  // With no freeze the result is not below p, so that claim and the ladder's must not stand bare.
  for (const id of ['ladder', 'ladder/step', 'inversion', 'pack']) {
    expect(linkOf(proof, id)).toMatchObject({ status: 'proved', isConditional: true });
    expect(linkOf(proof, id).summary).toMatch(/takes as given .*“The bounds meet”/);
  }
});

test('no mutant of the glue that fails a test is proved', async () => {
  const outcomes = [...ladderMutants(await editedLadder('x25519-m4'), 'glue', 6, 2)];
  const wrong = outcomes.filter(({ failsAt }) => failsAt !== undefined);
  expect(wrong.length).toBeGreaterThan(3);
  expect(wrong.filter(({ isProved }) => isProved)).toEqual([]);
});

test('a ladder that the prover cannot follow has no mutants to pass for proved', async () => {
  expect([...ladderMutants(await editedLadder('x25519-m4-blinded'), 'glue', 2, 2)]).toEqual([]);
});
