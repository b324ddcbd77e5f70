import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { expect, expectAccessible, test } from './workbench.ts';

/** Figure 1 of Lenngren's paper: row i holds aᵢ·b₇ down to aᵢ·b₀. */
const FIGURE_1 = [
  [42, 43, 26, 9, 7, 4, 2, 1],
  [46, 45, 44, 12, 11, 8, 5, 3],
  [49, 48, 47, 16, 15, 14, 10, 6],
  [52, 51, 50, 20, 19, 18, 17, 13],
  [55, 54, 53, 25, 24, 23, 22, 21],
  [58, 57, 56, 31, 30, 29, 28, 27],
  [61, 60, 59, 36, 35, 34, 33, 32],
  [64, 63, 62, 41, 40, 39, 38, 37],
];

/** No contract, and its last product should be a₁·b₁. */
const FAULTY_2X2 = `.syntax unified
.thumb
.global mul
.type mul, %function
mul:
    push  {r4-r7}
    ldm   r1, {r3, r4}
    ldm   r2, {r5, r6}
    umull r1, r2, r3, r5
    umull r7, r12, r3, r6
    umaal r2, r7, r4, r5
    umaal r7, r12, r4, r5
    stm   r0, {r1, r2, r7, r12}
    pop   {r4-r7}
    bx    lr
`;
const CONTRACT_2X2 = '// contract v1: mul\n//   computes: mul:2\n\n';

const picture = (page: Page) => page.locator('[data-picture] svg');
const cell = (page: Page, i: number, j: number) => page.locator(`[data-cell="${i},${j}"]`);
const caption = (page: Page) => page.locator('figcaption');
const showView = (page: Page, name: string) => page.getByRole('tab', { name, exact: true }).click();

test('draws Lenngren’s Figure 1, number for number and place for place', async ({ page }) => {
  await page.goto('#/workbench/routine/mul-256');
  await expect(page.locator('[data-cell]')).toHaveCount(64);
  const cells = await page.locator('[data-cell] text').evaluateAll((texts) =>
    texts.map((text) => {
      const { x, y, width } = text.getBoundingClientRect();
      return { order: Number(text.textContent), x: x + width / 2, y: Math.round(y) };
    }),
  );
  const asRead = cells.toSorted((p, q) => p.y - q.y || p.x - q.x);
  expect(asRead.map(({ order }) => order)).toEqual(FIGURE_1.flat());
  const column7 = FIGURE_1.map((row, i) => cells.find(({ order }) => order === row[i]).x);
  expect(Math.max(...column7) - Math.min(...column7)).toBeLessThan(1);
  const umulls = await page.locator('[data-strong] text').allTextContents();
  expect(umulls.map(Number).sort((p, q) => p - q)).toEqual([1, 2, 5, 10, 17, 26, 37, 43]);
  await expect(page.locator('[data-count=load]')).toHaveText('16 loads');
});

test('jumps to a product by mouse and by keyboard, and all views follow', async ({ bench, page }) => {
  await bench.openRoutine('mul-256', 'products');
  await cell(page, 5, 2).click();
  await expect(bench.currentLine).toContainText('a5*b2');
  await expect(caption(page)).toContainText('product 29 of 64');
  await expect(page.locator('[data-cell][data-state=done]')).toHaveCount(28);
  await page.keyboard.press('ArrowRight');
  await expect(cell(page, 5, 3)).toHaveAttribute('aria-current', 'step');

  await picture(page).focus();
  await page.keyboard.press('Enter');
  await expect(cell(page, 5, 3)).toBeFocused();
  await page.keyboard.press('ArrowUp');
  await page.keyboard.press('Enter');
  await expect(bench.currentLine).toContainText('a4*b4');
  await expectAccessible(page);

  await showView(page, 'Registers');
  await page.getByRole('button', { name: /holds b₇/ }).click();
  await expect(caption(page)).toContainText('Loads b7');
  await expect(page.getByRole('button', { name: /holds a₁,.* to 2\d$/ })).toHaveCount(1);
  await page.getByRole('radio', { name: 'Close up' }).check();
  await expect(page.getByRole('button', { name: /holds a₁,.* to 2\d$/ })).toHaveCount(0);
  await expectAccessible(page);
});

test('writes out a umaal whose lines add up to its registers', async ({ bench, page }) => {
  await bench.openRoutine('mul-3x3', 'columns');
  await bench.scrubber.fill('14');
  await expect(caption(page)).toContainText('product 5 of 9');
  const line = async (key: string) => {
    const digits = await page.locator(`[data-line="${key}"] g text`).allTextContents();
    return BigInt(`0x${digits.join('')}`);
  };
  const product = await line('product');
  expect(product).toBe((await line('factor 0')) * (await line('factor 1')));
  const total = (product + (await line('addend 0')) + (await line('addend 1')))
    .toString(16)
    .padStart(16, '0');
  await expect(bench.register('r6')).toHaveText(total.slice(0, 8));
  await expect(bench.register('r4')).toHaveText(total.slice(8));
  await expect(page.locator('[data-gauge]')).toContainText('It cannot overflow');
  await expect(page.locator('[data-column="3"]')).toContainText('r6');
  await expectAccessible(page);

  await page.locator('[data-line="addend 1"]').click();
  await expect(bench.currentLine).toContainText('a1*b0');
});

test('tells the borrows that fired from those that did not', async ({ bench, page }) => {
  await bench.openRoutine('x25519-m4-sub', 'products');
  await page.getByRole('button', { name: 'Show its limbs and carries' }).click();
  await expect(page.locator('[data-carry=pending]')).toHaveCount(16);
  await bench.scrubber.press('End');
  await expect(page.locator('[data-carry=pending]')).toHaveCount(0);
  const fired = await page
    .locator('[data-band="pass 1"] [data-carry]')
    .evaluateAll((arcs) => arcs.map((arc) => arc.dataset.carry === 'true'));
  await expectAccessible(page);

  await page.getByRole('radio', { name: 'Decimal' }).check();
  const number = async (name: string) =>
    BigInt((await page.locator(`[data-band=${name}] > g text`).allTextContents()).join(''));
  const [a, b] = [await number('a'), await number('b')];
  expect(fired).toEqual(
    fired.map((_, limb) => BigInt.asUintN(32 * limb + 32, a) < BigInt.asUintN(32 * limb + 32, b)),
  );
  expect(new Set(fired).size).toBe(2);
  expect((a - b - (await number('out'))) % (2n ** 255n - 19n)).toBe(0n);
});

test('folds the top half down, and squeezes a reduced radix', async ({ bench, page }) => {
  await bench.openRoutine('x25519-m4-mul', 'carries');
  await page.getByRole('button', { name: /^Column 11 folds down to column 3/ }).click();
  await expect(caption(page)).toContainText('Folds column 11 down to column 3');

  await bench.openRoutine('x25519-m4-radix25-reduce', 'carries');
  const spare = async () =>
    Number(
      /(\d+) to spare/.exec(
        await page.locator('[data-band=bits] title', { hasText: 'Column 5 is' }).textContent(),
      )[1],
    );
  await expect(page.locator('[data-band=bits]')).toContainText('/63');
  await bench.scrubber.press('End');
  await expect(page.locator('[data-band=bits]')).not.toContainText('/63');
  expect(await spare()).toBeGreaterThanOrEqual(31 - 26);
  await expectAccessible(page);
});

test('shows a missing and a repeated product in pasted code', async ({ bench, page }) => {
  await bench.openWith(CONTRACT_2X2 + FAULTY_2X2);
  await showView(page, 'Products');
  await expect(cell(page, 1, 1)).toHaveAttribute('data-state', 'missing');
  await expect(cell(page, 1, 0)).toContainText('×2');
  await cell(page, 1, 0).click();
  await expect(bench.currentLine).toContainText('umaal r2, r7');
  await cell(page, 1, 0).click();
  await expect(bench.currentLine).toContainText('umaal r7, r12');
});

test('labels registers, and says where a value comes from', async ({ bench, page }) => {
  await bench.openRoutine('mul-3x3', 'products');
  await bench.scrubber.fill('14');
  const meaning = (name: string) => page.locator(`[data-register=${name}] button`);
  await expect(meaning('r7')).toHaveText('a1');
  await expect(meaning('r2')).toHaveText('result limb 0');
  await meaning('r6').hover();
  await expect(page.getByRole('tooltip')).toContainText('r6: carry into column 3');
  await expect(page.getByRole('tooltip')).toContainText('Made by umaal at step 14');
  await expect(meaning('r7')).toHaveAttribute('data-relation', 'source');
  await expectAccessible(page);
  await meaning('r2').click();
  await expect(bench.currentLine).toContainText('a0*b0');
});

test('finds the multiplications of a whole X448, in both directions', async ({ bench, page }) => {
  await bench.openRoutine('x448-m4', 'products');
  await page.getByRole('button', { name: 'Go to the next multiplication' }).click();
  await expect(caption(page)).toContainText('product 1 of');
  const inside = await page.locator('[data-cell]').count();
  expect([120, 225]).toContain(inside);
  await bench.button('Previous operation').click();
  await expect(page.getByText('No limb products here')).toBeVisible();
  await bench.button('Next operation').click();
  await expect(page.locator('[data-cell]')).toHaveCount(inside);
});

test('saves a picture that stands without the page', async ({ bench, page }) => {
  await bench.openRoutine('mul-256', 'products');
  await expect(cell(page, 7, 7)).toBeVisible();
  const save = async (format: string) => {
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      bench.button(`Save as ${format}`).click(),
    ]);
    return readFile(await download.path());
  };
  const svg = String(await save('SVG'));
  expect(svg).toContain('>64</text>');
  expect(svg).toContain('@font-face');
  expect(svg).not.toMatch(/var\(--|class=/);
  const png = await save('PNG');
  expect(png.readUInt32BE(16)).toBe(3 * (await picture(page).evaluate((element) => element.clientWidth)));
});

test('fills its pane again once that has room, and has room on a phone held sideways', async ({
  bench,
  page,
}) => {
  await page.setViewportSize({ width: 1280, height: 580 });
  await bench.openRoutine('x25519-avr-mul-64', 'products');
  const stage = page.locator('[data-fills]');
  await expect(stage).toHaveAttribute('data-fills', 'false');
  await page.setViewportSize({ width: 1280, height: 1000 });
  await expect(stage).toHaveAttribute('data-fills', 'true');

  await page.setViewportSize({ width: 390, height: 844 });
  await bench.button('Enlarge the picture').click();
  await page.setViewportSize({ width: 844, height: 390 });
  await bench.button('Back to the page').click();
  for (const [width, height] of [
    [844, 390],
    [1280, 500],
    [320, 568],
  ]) {
    await page.setViewportSize({ width, height });
    await expect.poll(async () => (await stage.boundingBox())?.height).toBeGreaterThan(180);
    await expect(bench.scrubber).toBeInViewport();
  }
});

test('sends a dot along each arrow of a step that rests', async ({ bench, page }) => {
  await bench.openRoutine('x25519-m4-sqr', 'columns');
  await bench.scrubber.fill('30');
  const dots = picture(page).locator('circle[style*=offset-path]');
  await expect(dots).toHaveCount(2);
  await expect(dots.first()).not.toHaveCSS('animation-name', 'none');
});

test('fits a phone in the dark, and holds still if asked to', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 780 });
  await page.emulateMedia({ colorScheme: 'dark', reducedMotion: 'reduce' });
  await page.goto('#/workbench/routine/mul-480/products');
  await expect(page.getByRole('radio', { name: 'Pictures' })).toBeChecked();
  await cell(page, 8, 5).click();
  for (const view of ['Products', 'Columns', 'Carries', 'Registers']) {
    await showView(page, view);
    await expect(caption(page)).toContainText('of 225');
    const { x, width } = await picture(page).boundingBox();
    expect(x + width).toBeLessThanOrEqual(390);
    expect(await picture(page).evaluate((svg) => svg.getAnimations({ subtree: true }).length)).toBe(0);
  }
  await expectAccessible(page);
});
