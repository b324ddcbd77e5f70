import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { illegibleIn } from './legibility.ts';
import { expect, expectAccessible, test } from './workbench.ts';

const PHONE = { width: 390, height: 780 };

const legend = (page: Page) => page.getByRole('list', { name: 'Legend' }).getByRole('listitem');
const numbers = (page: Page) => page.locator('[data-cell] text', { hasText: /\d/ });
const switches = (page: Page) => page.getByRole('group', { name: 'Layers' }).getByRole('button');

async function openFigure(page: Page, lesson: string, title: string) {
  await page.goto(`#/learn/${lesson}`);
  const figure = page.locator(`[data-live^="${title}"]`);
  await figure.scrollIntoViewIfNeeded();
  await expect(figure.getByText(/^[\d,]+ cycles/)).toBeVisible();
  return figure;
}

for (const [id, step] of [
  ['x448-m4-mul', '380'],
  ['x25519-m0-mul-256', '800'],
  ['x25519-m4-radix25-mul', '200'],
  ['x25519-m0-sqr', '102'],
  ['x25519-avr-mul', '3500'],
  ['x25519-msp430x-mpy32-mul', '600'],
]) {
  test(`every label of ${id} can be read, on a laptop and on a phone`, async ({ bench, page }) => {
    await bench.openRoutine(id, 'products');
    await bench.scrubber.fill(step);
    for (const onPhone of [false, true]) {
      if (onPhone) {
        await page.setViewportSize(PHONE);
        await page.getByRole('radio', { name: 'Pictures' }).check();
      }
      for (const name of ['Products', 'Columns', 'Carries', 'Registers']) {
        await page.getByRole('tab', { name, exact: true }).click();
        const view = page.getByRole('tabpanel', { name });
        await expect(view.locator(`[data-shown-step="${step}"] [data-picture] svg`)).toBeVisible();
        await expect.poll(() => illegibleIn(view), `${name}, on a phone: ${onPhone}`).toEqual([]);
      }
    }
  });
}

test('the ring on the current load covers no number', async ({ bench, page }) => {
  for (const id of ['x25519-m4-mul', 'x448-m4-mul']) {
    await bench.openRoutine(id, 'products');
    let rings = 0;
    for (let step = 1; step <= 40; step++) {
      await bench.scrubber.fill(String(step));
      const figure = page.locator(`[data-drawn][data-shown-step="${step}"]`);
      await expect(figure).toBeVisible();
      if ((await figure.locator('[data-ring]').count()) === 0) continue;
      rings++;
      expect(await illegibleIn(figure), `${id}, step ${step}`).toEqual([]);
    }
    expect(rings).toBeGreaterThan(2);
  }
});

test('shows an array of halfwords by its elements', async ({ bench, page }) => {
  await bench.openWith(
    '// contract v1:\n//   computes: out = a\n//   in a: [r1], int16[3]\n//   out out: [r0], int16[3]\nldrh r2, [r1, #2]\nstrh r2, [r0, #2]',
  );
  await bench.button('Inputs').click();
  await page.getByRole('textbox', { name: 'a', exact: true }).fill('limbs: 7 -8687 -1');
  await expect(page.locator('[data-region=a] li > :last-child')).toHaveText(['7', '−8687', '−1']);
  await page.keyboard.press('Escape');
  await bench.scrubber.fill('2');
  await expect(page.locator('[data-region=out] mark')).toHaveText(['de11']);
});

test('keeps the number in a register’s meaning, and arcs off the column numbers', async ({ bench, page }) => {
  await bench.openRoutine('x448-m4-mul', 'carries');
  await bench.scrubber.fill('380');
  const registers = page.getByRole('region', { name: 'Registers', exact: true });
  const sum = page.locator('[data-register=r10] button');
  await expect(sum).toHaveText('sum of col. 26');
  await expect(page.locator('[data-register=r2] button')).toHaveText('product word 23');
  expect(await illegibleIn(registers)).toEqual([]);

  const edges = (selector: string) =>
    page
      .locator(`[data-band=top] ${selector}`)
      .evaluateAll((all) => all.map((each) => each.getBBox()).map(({ y, height }) => ({ y, height })));
  const [arcs, [number]] = [
    await edges('[data-carry] path:first-child'),
    await edges('[data-column-number]'),
  ];
  expect(arcs.length).toBeGreaterThan(0);
  // A quarter of a text's box is the space over its digits.
  for (const { y, height } of arcs) expect(y + height).toBeLessThan(number.y + number.height / 4);

  await page.setViewportSize({ width: 1100, height: 720 });
  await expect(sum).toHaveText(/^(sum |Σ)26$/);
  await expect.poll(() => illegibleIn(registers)).toEqual([]);
});

for (const [id, step, register, label] of [
  ['x25519-msp430x-mpy32-mul', '95', 'res1', /^Σ\d+$/],
  ['x25519-avr-mul', '1500', 'r8', /^\|a0±(a4±)?…$/],
] as const) {
  test(`words each bank of ${id}’s registers for its own room`, async ({ bench, page }) => {
    await page.setViewportSize(PHONE);
    await page.goto(`#/workbench/routine/${id}`);
    await page.getByRole('radio', { name: 'Registers and memory' }).check();
    await expect(page.locator(`[data-register=${register}]`)).toBeVisible();
    await bench.scrubber.fill(step);
    await expect(page.locator(`[data-register=${register}] button`)).toHaveText(label);
    expect(await illegibleIn(page.getByRole('region', { name: 'Registers', exact: true }))).toEqual([]);
  });
}

test('enlarges a picture, which gains detail and goes on stepping', async ({ bench, page }) => {
  await bench.openRoutine('x448-m4-mul', 'products');
  await bench.scrubber.fill('200');
  await expect(page.locator('[data-cell]')).toHaveCount(225);
  expect(await numbers(page).count()).toBeLessThan(60);

  await bench.button('Enlarge the picture').click();
  const dialog = page.getByRole('dialog', { name: 'Products, enlarged' });
  const step = dialog.getByRole('slider', { name: 'Step' });
  await expect(numbers(page)).toHaveCount(225);
  expect((await dialog.locator('[data-picture] svg').boundingBox()).width).toBeGreaterThan(1200);
  expect(await illegibleIn(dialog)).toEqual([]);
  await page.keyboard.press('ArrowRight');
  await expect(step).toHaveValue('201');
  await dialog.getByRole('button', { name: 'Step forwards' }).click();
  await page.keyboard.press('PageDown');
  await expect(step).toHaveValue('203');
  await dialog.locator('[data-cell="0,0"]').click();
  await expect(dialog.locator('figcaption')).toContainText('product 1 of 225');
  await page.keyboard.press('End');
  await expect(dialog.locator('[data-cell][data-state=done]')).toHaveCount(225);
  await expectAccessible(page);

  await page.keyboard.press('Escape');
  await expect(dialog).toBeHidden();
  await expect(bench.button('Enlarge the picture')).toBeFocused();
  await expect(page.locator('[data-cell][data-state=done]')).toHaveCount(225);
});

test('steps an enlarged figure of a lesson, and comes back to the same place', async ({ page }) => {
  const figure = await openFigure(page, 'limbs', 'Three limbs');
  const enlarge = figure.getByRole('button', { name: 'Enlarge the picture' });
  await expect(figure.locator('[data-cell]')).toHaveCount(9);
  await enlarge.click();
  await expect(page.getByRole('dialog').locator('[data-cell]')).toHaveCount(9);
  await page.keyboard.press('ArrowLeft');
  await page.getByRole('button', { name: 'Back to the page' }).click();
  await expect(figure.getByRole('slider', { name: 'Step' })).toHaveValue('6');
  await expect(enlarge).toBeInViewport();
});

test('switches the rhombus’s layers, and the legend follows', async ({ bench, page }) => {
  await bench.openRoutine('mul-256', 'products');
  await bench.scrubber.press('End');
  const fillOf = (selector: string) =>
    page
      .locator(`${selector} > rect`)
      .first()
      .evaluate((rect) => getComputedStyle(rect).fill);
  const [umull, final] = ['[data-strong][data-state=done]', '[data-hue=result][data-look=solid]'];
  expect(await fillOf(umull)).not.toBe(await fillOf(final));
  expect(await fillOf(umull)).toBe(await fillOf('[data-state=done]:not([data-strong])'));
  await expect(legend(page)).toHaveText([
    'umull',
    'umaal',
    'done',
    'order',
    'in register',
    'waiting',
    'final',
  ]);

  await bench.button('Memory').click();
  await expect(page.locator('[data-count]')).toHaveCount(0);
  await expect(page.getByRole('button', { name: /^Loads / })).toHaveCount(0);
  await bench.button('Carries').click();
  await bench.button('In registers').click();
  await expect(page.locator(`${umull}, ${final}`)).toHaveCount(0);
  await expect(legend(page)).toHaveText(['product to come', 'done', 'order']);
  await bench.button('Order').click();
  await expect(numbers(page)).toHaveCount(0);

  await page.getByRole('tab', { name: 'Columns' }).click();
  await page.getByRole('tab', { name: 'Products' }).click();
  await expect(legend(page)).toHaveText(['product to come', 'done']);
});

test('embeds the layers that are switched on', async ({ bench, page }) => {
  await bench.openRoutine('mul-3x3', 'products');
  await bench.button('Memory').click();
  await bench.button('Carries').click();
  await bench.button('Share').click();
  await bench.button('Embed').click();
  const html = await page.getByRole('textbox', { name: /^HTML/ }).inputValue();
  await page.goto(/src="([^"]+)"/.exec(html)[1]);
  await expect(switches(page)).toHaveText(['Order', 'In registers']);
});

test('shows only the layers that a page or an address names', async ({ page }) => {
  await page.goto('#/');
  await expect(legend(page)).toHaveText(['product to come', 'done', 'order']);
  await expect(switches(page)).toHaveCount(0);
  await openFigure(page, 'limbs', 'Three limbs');
  await expect(switches(page)).toHaveText(['Order', 'Carries']);
  for (const [views, layers] of [
    ['products', ['Order', 'Carries', 'In registers', 'Memory']],
    ['rhombus', ['Order', 'Carries', 'In registers']],
    ['products:memory,order+code', ['Order', 'Memory']],
  ]) {
    await page.goto(`#/embed/${views}/routine/mul-3x3`);
    await expect(switches(page)).toHaveText(layers);
  }
  await page.goto('#/embed/rhombus:memory/routine/mul-3x3');
  await expect(page.getByText('no layer "memory". Choose from order, carries, registers.')).toBeVisible();
});

test('saves the legend under a picture, in each format', async ({ bench, page }) => {
  await bench.openRoutine('x25519-m4-mul', 'carries');
  const picture = await page.locator('[data-picture] svg').boundingBox();
  const labels = await legend(page).allTextContents();
  const save = async (format: string) => {
    const download = page.waitForEvent('download');
    await bench.button(`Save as ${format}`).click();
    return readFile(await (await download).path());
  };
  const [svg, png] = [String(await save('SVG')), await save('PNG')];
  await page.goto('about:blank');
  await page.setContent(svg);
  const sheet = await page.locator('body > svg').boundingBox();
  const texts = page.locator('body > svg > svg:last-child text');
  await expect(texts).toHaveText(labels);
  for (const text of await texts.all()) {
    const { x, y, width, height } = await text.boundingBox();
    expect(y).toBeGreaterThan(sheet.y + picture.height);
    expect(y + height).toBeLessThanOrEqual(sheet.y + sheet.height);
    expect(x + width).toBeLessThanOrEqual(sheet.x + sheet.width);
  }
  expect(png.readUInt32BE(20)).toBe(3 * sheet.height);
});

test('shows whole comments in the lessons’ listings on a phone', async ({ page }) => {
  await page.setViewportSize(PHONE);
  for (const [lesson, title] of [
    ['squaring', 'Eight limbs, doubling before'],
    ['karatsuba', 'What one'],
    ['reduction', 'Two ways'],
    ['records', 'A sum and a difference'],
  ]) {
    const figure = await openFigure(page, lesson, title);
    const listing = figure.getByRole('group', { name: 'Instructions, with their cycles' });
    await expect(listing).toContainText('//');
    await expect.poll(() => illegibleIn(listing), lesson).toEqual([]);
    await figure.getByRole('button', { name: 'Go to the end' }).click();
    await expect(listing.locator('[aria-current]')).toContainText(/bx|pc/);
    expect(await illegibleIn(listing), lesson).toEqual([]);
  }
});

test('keeps each instruction of the zoom within its box', async ({ page }) => {
  await page.goto('#/learn/records');
  const figure = page.locator('[data-live^="From the whole run"]');
  await figure.scrollIntoViewIfNeeded();
  await expect(figure.getByText('Instructions, and their cycles')).toBeVisible();
  await expect.poll(() => illegibleIn(figure)).toEqual([]);
});

test('gives a figure’s count both ways, as the text beside it does', async ({ page }) => {
  const figure = await openFigure(page, 'karatsuba', 'What one');
  const [whole, body] = (await figure.getByText('without call and return').textContent()).match(/\d+/g);
  await expect(page.getByText('The product itself takes')).toContainText(
    `${whole} cycles with the call and the return. The product itself takes ${body},`,
  );
});

test('multiplies the decimal numbers that are typed into the first figure', async ({ page }) => {
  const figure = await openFigure(page, 'limbs', 'Long multiplication');
  await figure.getByRole('button', { name: 'Pause' }).click();
  await figure.getByRole('button', { name: 'Inputs' }).click();
  const field = (name: string) => figure.getByRole('textbox', { name, exact: true });
  await expect(field('a')).toHaveValue('467');
  for (const [a, b] of [
    [100, 25],
    [123, 0],
    [999, 999],
  ]) {
    await field('a').fill(String(a));
    await field('b').fill(String(b));
    await figure.getByRole('button', { name: 'Go to the end' }).click();
    await expect(figure.locator('figcaption')).toHaveText(`${a} × ${b} = ${a * b}.`);
  }
  await field('a').fill('1000');
  await expect(figure.getByRole('alert')).toHaveText('Type a whole number from 0 to 999.');
  await figure.getByRole('button', { name: 'Inputs' }).click();
  await expect(field('a')).toBeHidden();
  await figure.getByRole('button', { name: 'Inputs' }).click();
  await expect(field('a')).toHaveValue('1000');
  await expect(figure.getByText('The figure still uses 999.')).toBeVisible();
});
