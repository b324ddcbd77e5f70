import { expect, expectAccessible, test } from './workbench.ts';

const verdict = (page) => page.getByRole('figure', { name: 'The race' }).locator('figcaption');
const clock = (page) => page.getByRole('slider', { name: 'Cycle' });

const SUM = `.syntax unified
.global f
f:
  adds r0, r1
  adds r0, r2
  adds r0, #0
  bx lr
`;

test('two library routines run on one clock, with the same inputs', async ({ page }) => {
  await page.goto('#/compare/mul-256/x25519-m4-caching-mul-256');
  await expect(verdict(page)).toContainText('Both are at the start');
  await clock(page).fill('70');
  await expect(verdict(page)).toContainText(
    /^mul-256 is ahead, with \d+ of 64 multiplications done against \d+ of 64\.$/,
  );
  await expectAccessible(page);

  await page.getByLabel('Cycles a second').selectOption('100');
  await page.getByRole('button', { name: 'Play the race' }).click();
  await expect(verdict(page)).toContainText(/^mul-256 wins by \d+ cycles/);

  // Signed limbs can spell negative numbers, which the second routine's cannot.
  await page.goto('#/compare/x25519-m4-radix25-ladder-step/x25519-m4-ladder-step');
  await expect(verdict(page)).toContainText(/takes .* reduced, to fit its limbs/);
});

test('an edit races the pinned copy, and the clock and the workbench move each other', async ({
  page,
  bench,
}) => {
  await bench.openWith(SUM);
  await page.getByRole('tab', { name: 'Compare' }).click();
  await bench.button('Go to the end of the race').waitFor();
  await expect(verdict(page)).toContainText('Both are at the start');
  await bench.button('Go to the end of the race').click();
  await expect(verdict(page)).toContainText('It is a tie');
  await expect(bench.scrubber).toHaveValue('4');

  await bench.paste(SUM.replace('  adds r0, #0\n', ''));
  await expect(verdict(page)).toContainText('This code wins by 1 cycle');
  await expect(page.getByLabel('Against').locator(':checked')).toHaveText('A temporary copy');

  await bench.scrubber.fill('1');
  await expect(bench.scrubber).toHaveAttribute('aria-valuetext', /^step 1 /);
  await expect(verdict(page)).toContainText('with 1 of 3 instructions done against 1 of 4');
  await expectAccessible(page);

  await bench.button('Pin a copy').click();
  await expect(verdict(page)).toContainText('They are level');

  await bench.paste(SUM);
  await bench.button('Go to the end of the race').click();
  await expect(verdict(page)).toContainText('The pinned copy wins by 1 cycle');
  await page.reload();
  await expect(verdict(page)).toContainText(/The pinned copy (wins by 1 cycle|is ahead, with . of 3)/);
});
