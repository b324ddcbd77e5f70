import { expect, expectAccessible, test } from './workbench.ts';

// Each test generates and runs dozens of routines.
test.slow();
const SOON = { timeout: 40_000 };

test('an ordering is run, checked, kept in the address and opened in the workbench', async ({
  page,
  bench,
}) => {
  await page.goto('#/lab');
  await expect(bench.verdict).toContainText('Proved right', SOON);
  await expectAccessible(page);
  await page.getByRole('radio', { name: /^Product scanning/ }).click();
  await page.getByRole('slider', { name: 'Words' }).fill('4');
  await page.getByRole('checkbox', { name: /textbook/ }).click();
  await page.reload();
  await expect(page.locator('[data-count=loads]')).toHaveText('32', SOON);
  await expect(page.locator('[data-cell="0,2"]')).toHaveAccessibleName(/product 4,/, SOON);
  await page.getByRole('button', { name: 'Open in the workbench' }).click();
  await expect(bench.editor).toContainText('Product scanning, textbook form', SOON);
});

test('the rhombus follows the window from wide to narrow and back', async ({ page }) => {
  await page.goto('#/lab');
  const stage = page.locator('[data-fills]').first();
  for (const width of [1280, 600, 1280]) {
    await page.setViewportSize({ width, height: 720 });
    await expect(stage).toHaveAttribute('data-fills', String(width === 1280));
    await expect.poll(() => stage.evaluate((it) => it.scrollHeight - it.clientHeight)).toBe(0);
    expect((await stage.boundingBox()).height).toBeGreaterThan(200);
  }
});

test('two orderings race, and a plot has a line for each', async ({ page }) => {
  await page.goto('#/lab/v1/race/m0/6/karatsuba/hybrid');
  await expect(page.getByRole('table', { name: 'What each costs' })).toContainText('Hybrid, width 4', SOON);
  await expect(page.locator('[data-cell="0,0"]')).toHaveCount(2, SOON);
  await expectAccessible(page);
  await page.goto('#/lab/v1/plot/m4/8/doubling-before');
  await expect(page.locator('[data-series] circle')).toHaveCount(45, SOON);
  await expectAccessible(page);
});

test('choosing the AVR keeps the length in bits, and gives its code and its registers', async ({
  page,
  bench,
}) => {
  await page.goto('#/lab/v1/run/m4/2/operand-caching');
  await page.getByRole('radio', { name: 'AVR' }).click();
  await expect(page).toHaveURL(/run\/avr\/8\/operand-caching/);
  await expect(page.locator('[data-cell="7,7"]')).toBeVisible(SOON);
  await expect(bench.verdict).toContainText('Proved right', SOON);
  await page.getByRole('tab', { name: 'Registers' }).click();
  await expect(page.locator('[data-seat=register]')).toHaveCount(32);
});

test('too wide a block runs out of registers', async ({ page }) => {
  await page.goto('#/lab/v1/registers');
  await expect(page.getByText(/takes 13 registers.*extra loads/)).toBeVisible(SOON);
  await page.getByRole('slider', { name: 'Block width' }).fill('7');
  await expect(page.locator('[data-seat=none]')).toHaveCount(3);
  await expectAccessible(page);
});

test('an order is drawn by mouse and by keys, and gets its code', async ({ page, bench }) => {
  await page.goto('#/lab/v1/draw/m4/8/hybrid/hybrid/2.');
  const figure = page.getByRole('figure', { name: 'Your own order' });
  await figure.locator('[data-cell="1,1"]').click();
  await figure.locator('[data-cell="0,0"]').focus();
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'Finish by rows' }).click();
  await expect(page).toHaveURL(/\/2\.11000110$/);
  await expect(bench.verdict).toContainText('Proved right', SOON);
  await expect(page.getByRole('row', { name: /Your own order/ })).toBeVisible(SOON);
  await expectAccessible(page);
});

test('a damaged link says so, and the lab still works', async ({ page, bench }) => {
  await page.goto('#/lab/v1/run/m4/3/spiral');
  await expect(page.getByText('Part of this link could not be read')).toBeVisible(SOON);
  await expect(bench.verdict).toContainText('Proved right', SOON);
});

test('one press of Back undoes one click on a tab', async ({ page }) => {
  await page.goto('#/lab/v1/draw');
  await page.getByRole('tab', { name: 'Registers' }).click();
  await expect(page).toHaveURL(/\/registers\//);
  await page.goBack();
  await expect(page.getByRole('tab', { selected: true })).toHaveText('Draw');
});

test('a drawn order outlasts the Words slider, and a reload at a smaller size', async ({ page }) => {
  await page.goto('#/lab/v1/draw/m4/8/hybrid/hybrid/3.220011');
  const words = page.getByRole('slider', { name: 'Words' });
  const toGo = (count) => expect(page.getByText(`${count} products to go`)).toBeVisible();
  await words.fill('4');
  await toGo(13);
  await words.fill('2');
  await page.reload();
  await toGo(2);
  await words.fill('3');
  await toGo(6);
  await expect(page).toHaveURL(/\/3\.220011$/);
});
