import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import axe from 'axe-core';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../support/repository.ts';
import { newPage } from '../browser.ts';
import { assessment, assessmentSaying, impact, MARKUP, report } from '../shop.ts';

async function open(context, result, { language = 'en', hash = '', ...options } = {}) {
  const file = join(scratchFolder(), 'report.html');
  writeFileSync(file, await report('html', result, language));
  const [page, faults] = [await newPage(context, options), []];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => faults.push(message.text()));
  page.on('request', (request) => request.isNavigationRequest() || faults.push(request.url()));
  await page.goto(pathToFileURL(file).href + hash);
  return { page, faults, shown: (selector) => page.locator(`${selector}:visible`).allInnerTexts() };
}

test('picking an entry point shows its path, its findings and its diff, and going back shows all', async (context) => {
  const { page, faults, shown } = await open(context, assessment());
  expect(await shown('h1')).toEqual(['Blocked']);
  expect(await shown('.overview a')).toEqual(['POST /refund/create', 'POST /invoice/create']);

  await page.click('nav a:has-text("POST /invoice/create")');
  await page.waitForSelector('.entry:visible');
  expect(await shown('.path li > code')).toEqual([
    'InvoiceController.create',
    'InvoiceService.amount',
    'PriceService.total',
  ]);
  expect((await shown('.path pre'))[1]).toContain('return prices.total(items);');
  expect(await shown('.finding h3')).toEqual([
    expect.stringContaining('/invoice/create'),
    'Each total now loads the coupons.',
  ]);
  expect(await shown('.row.added code')).toEqual(['        return sum.subtract(coupons.best(sum));']);

  await page.goBack();
  await page.waitForSelector('.overview:visible');
  expect([(await shown('.finding')).length, (await shown('.diff')).length, faults]).toEqual([4, 3, []]);
});

test('300 entry points fold into their groups, and a search or a link finds one', async (context) => {
  const { page, shown } = await open(context, assessment(300));
  expect([(await shown('nav summary')).length, await shown('nav li')]).toEqual([10, []]);
  await page.fill('input', 'GIFT cancelv5');
  expect(await shown('nav li code')).toEqual(['POST /gift/cancelV5']);
  await page.fill('input', 'no such route');
  expect(await shown('#no-match')).toEqual(['No entry point matches.']);

  const linked = await open(context, assessment(300), { hash: '#e250' });
  expect(await linked.shown('[aria-current] code')).toEqual(await linked.shown('.entry h2'));
  expect(await linked.shown('.entry h2')).toHaveLength(1);
});

test('text from the code or a model stays text', async (context) => {
  const { page, faults, shown } = await open(context, assessmentSaying(MARKUP));
  expect((await shown('.finding h3'))[0]).toContain('</script><img src=x onerror="document.title=1">');
  const elements = () =>
    [...document.querySelectorAll(':not(wbr)')].map((element) => element.tagName + element.getAttributeNames());
  const plain = await open(context, assessmentSaying('plain'));
  expect(await page.evaluate(elements)).toEqual(await plain.page.evaluate(elements));
  expect([await page.title(), faults]).toEqual(['Blocked · Ripplegate report', []]);
});

test('without scripts everything is shown, and a bare impact claims nothing about findings', async (context) => {
  const { shown } = await open(context, impact(), { javaScriptEnabled: false });
  expect([(await shown('.entry')).length, await shown('#findings')]).toEqual([3, []]);
});

test.for([
  { colorScheme: 'light', hash: '' },
  { colorScheme: 'dark', hash: '#e1', language: 'zh', viewport: { width: 360, height: 700 } },
])('the page is accessible and fits its window: %j', async (options, context) => {
  const { page } = await open(context, assessment(30), options);
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate('axe.run()');
  expect(violations.map(({ id, nodes }) => `${id} ${nodes[0].html}`)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
});
