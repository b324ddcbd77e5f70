import type { Locator, Page } from '@playwright/test';
import { expect, expectAccessible, test } from './workbench.ts';

async function tabTo(page: Page, target: Locator) {
  await expect(target).toBeVisible();
  for (let presses = 0; presses < 80; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press('Tab');
  }
  throw new Error(`Tab does not reach ${target}`);
}

async function expectNoPageScroll(page: Page) {
  const overflow = await page
    .locator('html')
    .evaluate((html) => [html.scrollWidth - html.clientWidth, html.scrollHeight - html.clientHeight]);
  expect(overflow).toEqual([0, 0]);
}

test('goes from the home page to a count, a step and a routine by keyboard alone', async ({
  bench,
  page,
}) => {
  await page.goto('#/');
  await tabTo(page, page.getByRole('link', { name: /Count my cycles/ }));
  await page.keyboard.press('Enter');
  await tabTo(page, bench.editor);
  await page.keyboard.type('movs r0, #6\nmuls r0, r0\n');
  await expect(bench.total('cycles')).toHaveText('2');
  await page.keyboard.press('Escape');
  await tabTo(page, bench.scrubber);
  await page.keyboard.press('End');
  await expect(bench.register('r0')).toHaveText('00000024');

  await tabTo(page, page.getByRole('button', { name: /^Open another/ }));
  await page.keyboard.press('Enter');
  await page.keyboard.type('mul-3x3');
  await tabTo(page, page.getByRole('link', { name: /mul-3x3/ }));
  await page.keyboard.press('Enter');
  await expect(bench.verdict).toHaveText(/^Matches the reference/);
  // Tab passes through the editor without typing into it, which would make the example a workspace.
  await tabTo(page, bench.button('Play'));
  await page.keyboard.press('Enter');
  await expect(bench.scrubber).not.toHaveValue('0');
  await expect(page).toHaveURL(/routine\/mul-3x3/);
});

for (const colorScheme of ['light', 'dark'] as const) {
  test(`axe finds nothing in the workbench, ${colorScheme}`, async ({ bench, page }) => {
    await page.emulateMedia({ colorScheme });
    await bench.openRoutine('mul-3x3');
    await bench.scrubber.fill('9');
    await expect(bench.currentLine).toBeVisible();
    await expectNoPageScroll(page);
    await expectAccessible(page);
    for (const opener of [/^Open another/, /^Call$/, /^Inputs$/]) {
      await page.getByRole('button', { name: opener }).click();
      await expect(page.getByRole('dialog')).toBeVisible();
      await expectAccessible(page);
      await page.keyboard.press('Escape');
    }
    await bench.paste('nop\neorr r0, r0');
    await expect(bench.problems).toBeVisible();
    await expectAccessible(page);
  });
}

test('fits a tablet whole, and a phone one pane at a time', async ({ bench, page }) => {
  await page.setViewportSize({ width: 820, height: 1100 });
  await bench.openRoutine('mul-3x3');
  for (const part of [
    bench.editor,
    bench.register('r0'),
    bench.scrubber,
    page.getByRole('tab', { name: 'Result' }),
  ]) {
    await expect(part).toBeInViewport();
  }
  await expectNoPageScroll(page);

  await page.setViewportSize({ width: 375, height: 667 });
  await expect(bench.register('r0')).toBeHidden();
  await page.getByRole('radio', { name: 'Source' }).check();
  await bench.button('Step forwards').click();
  await expect(bench.currentLine).toBeInViewport();
  await expectNoPageScroll(page);
  await page.getByRole('radio', { name: 'Registers and memory' }).check();
  await expect(bench.register('r0')).toBeInViewport();
  await expectAccessible(page);
});

for (const colorScheme of ['light', 'dark'] as const) {
  test(`axe finds nothing on the Routines, Accuracy and Checks pages, ${colorScheme}`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    for (const [route, lastToCome] of [
      ['#/routines', '[data-picture] svg'],
      ['#/accuracy', '[data-picture] svg'],
      ['#/workbench/routine/broken-short-chain/checks', '[data-check] mark'],
      ['#/workbench/routine/broken-secret-branch/checks', '[data-check] [data-picture] svg'],
    ]) {
      await page.goto('about:blank');
      await page.goto(route);
      await expect(page.locator(lastToCome)).toBeVisible();
      await expectAccessible(page);
    }
  });
}
