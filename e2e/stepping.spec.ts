import { KNOWN_ANSWERS } from '../emulator/specs/vectors.ts';
import { expect, test } from './workbench.ts';

const CALLS = `.syntax unified
.thumb
.macro twice reg
    adds \\reg, #10
    adds \\reg, #20
.endm
.global main
.type main, %function
main:
    push {r4, lr}
    movs r4, #3
    movs r0, #0
again:
    bl bump
    subs r4, #1
    bne again
    twice r0
    pop {r4, pc}
.type bump, %function
bump:
    adds r0, #1
    bx lr
`;

test('steps the multiplier to a correct product, and back again', async ({ bench, page }) => {
  const [a, b] = [2n ** 256n - 189n, 3n ** 160n];
  const limbs = (value: bigint, count: number) =>
    Array.from({ length: count }, (_, index) =>
      BigInt.asUintN(32, value >> BigInt(32 * index))
        .toString(16)
        .padStart(8, '0'),
    );
  await bench.openRoutine('mul-256');
  await bench.button('Inputs').click();
  await page.getByRole('textbox', { name: 'a', exact: true }).fill(`0x${a.toString(16)}`);
  await page.getByRole('textbox', { name: 'b', exact: true }).fill(b.toString());
  await page.keyboard.press('Escape');
  await expect(bench.words('b')).toHaveText(limbs(b, 8));
  const steps = Number(await bench.total('instructions').textContent());
  const registersOnEntry = await page.locator('[data-register] dd > :first-child').allTextContents();

  await page.keyboard.press('ArrowRight');
  for (let step = 1; step < steps; step++) await page.keyboard.press('ArrowRight');
  await expect(bench.scrubber).toHaveValue(String(steps));
  // Its contract leaves the low half on the stack, and the high half in r4 to r11.
  const highHalf = page.locator('[data-register]:nth-child(n+5):nth-child(-n+12) dd > :first-child');
  await expect(bench.words('stack')).toHaveText(limbs(a * b, 8));
  await expect(highHalf).toHaveText(limbs((a * b) >> 256n, 8));
  await expect(bench.verdict).toHaveText(/^Matches the reference/);

  for (let step = 0; step < steps; step++) await page.keyboard.press('ArrowLeft');
  await expect(bench.scrubber).toHaveValue('0');
  await expect(bench.words('stack')).toHaveText(limbs(0n, 8));
  await expect(page.locator('[data-register] dd > :first-child')).toHaveText(registersOnEntry);
});

test('runs the RFC 7748 vector', async ({ bench, page }) => {
  await bench.openRoutine('x25519-m4');
  await bench.button('Inputs').click();
  await bench.button('RFC 7748 vector 1').click();
  await expect(page.locator('[data-operand=out] dd')).toHaveText(KNOWN_ANSWERS.x25519.vectors[0].out);
  await expect(bench.verdict).toHaveText(/^Matches the reference/);
});

test('counts 16 cycles for two pasted rows of loads, a wide store and five umaal', async ({
  bench,
  page,
}) => {
  const row = (index: number, low: string, done: string) => `
    ldr   r0, [r1, #4*${index}]
    ldr   ${low}, [sp, #4*${index + 1}]
    str.w ${done}, [sp, #4*${index}]
    umaal ${low}, r4, r0, r8
    umaal r4, r5, r0, r9
    umaal r5, r6, r0, r10
    umaal r6, r7, r0, r11
    umaal r7, lr, r0, r12`;
  await bench.openWith(row(1, 'r2', 'r3') + row(2, 'r3', 'r2'));
  await expect(bench.total('cycles')).toHaveText('16');
  await expect(bench.total('instructions')).toHaveText('16');
  await expect(page.locator('.cm-gutter [data-stalls] > :last-child')).toHaveText([...'2101111121011111']);
});

test('labels a stall in the gutter, and marks what a step changed', async ({ bench, page }) => {
  await bench.openWith('adds r1, #4\nldr r0, [r1]\nmovs r2, #42\nstr r2, [r1]\ncmp r2, #42');
  await expect(page.locator('.cm-gutter [data-stalls=true]')).toHaveText('+1 address3');
  await bench.scrubber.fill('3');
  await expect(bench.currentLine).toHaveText('movs r2, #42');
  await expect(page.locator('[data-register] mark')).toHaveText('0000002a');
  await bench.button('Step forwards').click();
  await expect(page.locator('[data-region=r1] mark')).toHaveText('0000002a');
  await bench.button('Step forwards').click();
  await expect(page.locator('[data-flag]:has(mark)')).toHaveText(['Z 1', 'C 1']);
});

test('steps over, out, to breakpoints and to the cursor, by keyboard', async ({ bench, page }) => {
  await bench.openWith(CALLS);
  await expect(bench.total('instructions')).toHaveText('21');
  const press = async (key: string, line: string) => {
    await page.keyboard.press(key);
    await expect(bench.currentLine).toHaveText(line);
  };
  await bench.line('bl bump').click();
  await press('Control+Enter', 'bl bump');
  await press('F10', 'subs r4, #1');
  await press('Control+,', 'bx lr');

  await bench.line('adds r0, #1').click();
  await page.keyboard.press('F9');
  await press('F8', 'adds r0, #1');
  await expect(bench.register('r0')).toHaveText('00000002');
  await page.keyboard.press('Shift+F8');
  await expect(bench.register('r0')).toHaveText('00000001');
  await press('Shift+F11', 'subs r4, #1');

  // The breakpoint moves with its line, and playing stops there.
  await page.keyboard.press('Control+Home');
  await page.keyboard.press('Enter');
  await expect(bench.currentLine).toHaveText('subs r4, #1');
  await bench.button('Play').click();
  await expect(bench.register('r0')).toHaveText('00000002');
  await expect(bench.button('Play')).toBeVisible();
  await expect(bench.currentLine).toHaveText('adds r0, #1');
});

test('unfolds a macro call, and steps through it', async ({ bench, page }) => {
  await bench.openWith(CALLS);
  await expect(bench.total('instructions')).toHaveText('21');
  const unfolded = page.getByRole('group', { name: 'Instructions of line 17' });
  await bench.line('twice r0').click();
  await page.keyboard.press('F4');
  await expect(unfolded.locator('code')).toHaveText([/adds\s+r0, #10/, /adds\s+r0, #20/]);
  await page.keyboard.press('Control+Enter');
  await expect(unfolded.locator('[aria-current] code')).toHaveText(/#10/);
  await page.keyboard.press('Control+.');
  await expect(unfolded.locator('[aria-current] code')).toHaveText(/#20/);
  await page.keyboard.press('Control+,');
  await page.keyboard.press('F10');
  await expect(bench.currentLine).toHaveText('pop {r4, pc}');

  // Text that comes as from an input method leaves the lines around the open call alone.
  await page.keyboard.press('Control+End');
  await page.keyboard.insertText('nop\nnop\n');
  await expect(bench.line(/^nop$/)).toHaveCount(2);
  await expect(bench.line('twice r0')).toHaveText('twice r0');
});

test('draws the part of a long stack that is stored to or scrolled to', async ({ bench, page }) => {
  await bench.openWith('sub sp, #960\nmovs r0, #17\nstr r0, [sp, #8]\nmovs r0, #34\nstr r0, [sp, #900]\nnop');
  await expect(bench.total('instructions')).toHaveText('6');
  const word = (offset) =>
    page.locator('[data-region=stack] li', { has: page.getByText(`+${offset}`, { exact: true }) });
  await bench.scrubber.fill('5');
  await expect(word(900)).toContainText('00000022');
  await expect(word(900)).toBeInViewport();
  await expect(word(8)).toHaveCount(0);
  await page.getByRole('list', { name: 'Words of stack', exact: true }).scrollIntoViewIfNeeded();
  await expect(word(8)).toContainText('00000011');
});

test('keeps the current instruction in sight after a jump, and after scrolling away', async ({
  bench,
  page,
}) => {
  await bench.openRoutine('x448-m4');
  const row = page.getByRole('group', { name: /^Instructions of line/ }).locator('[aria-current]');
  for (const step of ['536000', '535374']) {
    await bench.scrubber.fill(step);
    await expect(page.locator(`[data-shown-step="${step}"]`)).toBeVisible();
    await expect(row).toBeInViewport({ ratio: 0.9 });
  }
  await page.locator('.cm-scroller').evaluate((scroller) => scroller.scrollTo(0, 0));
  await expect(row).not.toBeInViewport();
  await bench.button('Step forwards').click();
  await expect(row).toContainText('str');
  await expect(row).toBeInViewport({ ratio: 0.9 });
});

test('the keyboard reaches the labels of memory that is out of sight', async ({ bench, page }) => {
  await bench.openRoutine('x448-m4', 'products');
  await bench.scrubber.fill('5100');
  await expect(page.locator('[data-shown-step="5100"]')).toHaveCount(2);
  const memory = page.getByRole('region', { name: 'Memory', exact: true });
  const focusedWord = memory.locator('li:has(:focus)');
  await memory.evaluate((panel) => panel.scrollTo(0, 0));
  await memory.press('Enter');
  await expect(focusedWord).toContainText('+0');
  for (let presses = 0; presses < 60; presses++) await page.keyboard.press('ArrowDown');
  await expect(focusedWord).toContainText('+356');
  await memory.evaluate((panel) => panel.scrollTo(0, 0));
  await expect(focusedWord).not.toBeInViewport();
  await expect(page.getByRole('tooltip')).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(page.getByRole('tooltip')).toBeHidden();
});

test('keeps the instructions of a wrapped macro call in sight', async ({ bench, page }) => {
  const nops = 'nop\n'.repeat(40);
  for (const words of [40, 300]) {
    const call = `two // ${'word '.repeat(words)}\n`;
    await bench.openWith(`.macro two\nadds r0, #1\nadds r0, #2\n.endm\n${nops}${call}${nops}`);
    await expect(bench.total('instructions')).toHaveText('82');
    await bench.scrubber.fill('40');
    await expect(bench.currentLine).toBeInViewport();
    await bench.scrubber.fill('42');
    const unfolded = page.getByRole('group', { name: 'Instructions of line 45' });
    await expect(unfolded.locator('[aria-current]')).toBeInViewport({ ratio: 0.9 });
    await bench.untilSaved();
  }
});

test('stops at a fault, and keeps the run up to it', async ({ bench }) => {
  await bench.openWith('movs r0, #7\nmovs r1, #0\nstr r0, [r1]\nmovs r0, #8');
  await expect(bench.verdict).toHaveText('Stopped by a fault');
  await expect(bench.problems).toContainText('line 3');
  await bench.button('Go to the end').click();
  await expect(bench.register('r0')).toHaveText('00000007');
});

test('ends an endless loop at the limit, or when it is cancelled', async ({ bench, page }) => {
  await bench.openWith('');
  await bench.button('Defines and options').click();
  await page.getByLabel('Stop a run after').selectOption('1 million instructions');
  await page.keyboard.press('Escape');
  await bench.paste('movs r0, #0\nloop: adds r0, #1\nb loop');
  await expect(bench.verdict).toHaveText('Stopped at the limit');
  await bench.button('Go to the end').click();
  await expect(bench.register('r0')).toHaveText((500_000).toString(16).padStart(8, '0'));

  await bench.button('Defines and options').click();
  await page.getByLabel('Stop a run after').selectOption('2 billion instructions');
  await page.keyboard.press('Escape');
  await bench.button('Cancel').click();
  await expect(bench.verdict).toHaveText('Cancelled');
  await bench.scrubber.fill('4');
  await expect(bench.register('r0')).toHaveText('00000002');
});

test('a long file opens with its entry in sight', async ({ bench }) => {
  await bench.openRoutine('x25519-m4');
  await expect(bench.line(/^function x25519$/)).toBeInViewport();
});

test('the keys step after a click on any control, and work the control for a keyboard user', async ({
  bench,
  page,
}) => {
  await bench.openRoutine('x25519-m4-radix25-cswap');
  const tab = (name: string) => page.getByRole('tab', { name, exact: true });
  const clicked = [
    tab('Ladder'),
    page.getByRole('radio', { name: 'Zoom' }),
    tab('x25519-m4-radix25-cswap.S'),
  ];
  for (const [index, control] of clicked.entries()) {
    await control.click();
    await page.keyboard.press('ArrowRight');
    await expect(bench.scrubber).toHaveValue(String(index + 1));
  }
  await expect(tab('Ladder')).toHaveAttribute('aria-selected', 'true');
  await expect(page.getByRole('radio', { name: 'Zoom' })).toBeChecked();

  const speed = page.getByLabel('Steps a second');
  await speed.click();
  await page.keyboard.press('Enter');
  await page.keyboard.press('ArrowRight');
  await expect(bench.scrubber).toHaveValue('4');
  await expect(speed).toHaveValue('4');

  await bench.button('Go to the start').click();
  await page.keyboard.press('Space');
  await expect(bench.scrubber).not.toHaveValue('0');
  await page.keyboard.press('Home');

  await tab('Ladder').click();
  await page.keyboard.press('Tab');
  await page.keyboard.press('Shift+Tab');
  await page.keyboard.press('ArrowRight');
  await expect(tab('Pipeline')).toHaveAttribute('aria-selected', 'true');
  await expect(bench.scrubber).toHaveValue('0');
});

test('a breakpoint on a label stops Step over, and one that cannot stop says so', async ({ bench, page }) => {
  await bench.openWith(`${CALLS}// the end`);
  await expect(bench.total('instructions')).toHaveText('21');
  await bench.toggleBreakpoint('bump:');
  await bench.toggleBreakpoint('// the end');
  await expect(page.locator('[data-note]')).toHaveText('// the end');
  await expect(page.locator('[data-note]')).toHaveAttribute('data-note', /no instruction follows/);
  await bench.scrubber.fill('4');
  await expect(bench.currentLine).toHaveText('bl bump');
  await bench.button('Step over').click();
  await expect(bench.currentLine).toHaveText('adds r0, #1');
});

test('the race plays on the workbench’s player', async ({ bench, page }) => {
  await bench.openWith(CALLS);
  await expect(bench.total('instructions')).toHaveText('21');
  await bench.toggleBreakpoint('subs r4, #1');
  await page.getByRole('tab', { name: 'Compare' }).click();
  await page.getByLabel('Cycles a second').selectOption('20');
  await bench.button('Play the race').click();
  await expect(bench.currentLine).toHaveText('subs r4, #1');
  await expect(bench.button('Play the race')).toBeVisible();
  await expect(bench.scrubber).toHaveValue('7');

  await bench.toggleBreakpoint('subs r4, #1');
  await page.getByLabel('Cycles a second').selectOption('2');
  await bench.button('Play the race').click();
  await bench.button('Pause').click();
  await expect(bench.button('Play the race')).toBeVisible();
});

test('a register never bears the label of another operation, however fast the run plays', async ({
  bench,
  page,
}) => {
  await bench.openRoutine('x25519-m4', 'columns');
  await bench.scrubber.fill('20000');
  await page.getByLabel('Steps a second').selectOption('1000');
  await bench.button('Play').click();
  const pointers = await page.evaluate(async () => {
    const words = [];
    while (words.length < 120) {
      await new Promise(requestAnimationFrame);
      for (const row of document.querySelectorAll('[data-register] dd'))
        if (row.lastChild.textContent.startsWith('pointer')) words.push(row.firstChild.textContent);
    }
    return words;
  });
  expect(pointers.filter((word) => !word.startsWith('200'))).toEqual([]);
  await expect(page.locator('[data-region=out]')).toContainText('r0 on entry: 0x200');
});

for (const viewport of [
  { width: 1280, height: 720 },
  { width: 844, height: 390 },
]) {
  test(`the line being typed stays in sight as its problem is listed, ${viewport.height} pixels high`, async ({
    page,
  }) => {
    await page.setViewportSize(viewport);
    await page.goto('#/workbench/routine/x25519-m4-mul');
    await page.getByRole('textbox', { name: /^Source of/ }).press('Control+End');
    await page.keyboard.type('\nfrobnicate');
    await expect(page.getByText('1 error')).toBeVisible();
    const isOnTop = (line) => {
      const { x, y, height } = line.getBoundingClientRect();
      return line.contains(document.elementFromPoint(x + 10, y + height / 2));
    };
    await expect.poll(() => page.locator('.cm-line', { hasText: 'frobnicate' }).evaluate(isOnTop)).toBe(true);
  });
}
