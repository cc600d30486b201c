import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { expect, test } from 'vitest';
import { newPage } from './browser.ts';
import { assessment, assessmentSaying, MARKUP, report } from './shop.ts';

const [library] = buildSync({
  stdin: {
    contents: "import mermaid from 'mermaid'; window.mermaid = mermaid;",
    resolveDir: fileURLToPath(new URL('.', import.meta.url)),
  },
  bundle: true,
  write: false,
}).outputFiles;

test('Mermaid draws the picture of any result, with every label as it was written', async (context) => {
  const page = await newPage(context);
  await page.addScriptTag({ content: library.text });
  // Spaces are left out, since Mermaid drops them where it wraps a label.
  const labelsOf = async (result, language?) => {
    const [, source] = /^```mermaid\n(.*?)\n```$/ms.exec(await report('markdown', result, language));
    return page.evaluate(async (text) => {
      document.body.innerHTML = (await window.mermaid.render('picture', text)).svg;
      return [...document.querySelectorAll('.node')].map((node) => node.textContent.replaceAll(' ', ''));
    }, source);
  };

  expect(await labelsOf(assessment(1))).toEqual([
    'POST/order/create',
    'OrderController.create',
    'OrderService.amount',
    'PriceService.total',
  ]);
  const wide = await labelsOf(assessment(300), 'zh');
  expect(wide[0]).toBe('POST/refund/create');
  expect(wide.length).toBeLessThanOrEqual(40);
  for (const text of [
    'GET /订单/{id:\\d+}/**',
    'end',
    '1. "a" --> `b` <i>c</i> #35; %%{init}%% _d_',
    MARKUP.slice(0, 46),
  ]) {
    expect(await labelsOf(assessmentSaying(text))).toEqual(Array(3).fill(text.replaceAll(' ', '')));
  }
});
