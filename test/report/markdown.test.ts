import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { describe, expect, test } from 'vitest';
import { assessment, assessmentSaying, finding, MARKUP, report } from './shop.ts';

const parser = new MarkdownIt({ html: true, linkify: true });
const tokensOf = (markdown) => parser.parse(markdown, {}).flatMap((token) => token.children ?? [token]);
/** What a reader would see as formatting. */
const structureOf = (markdown) =>
  tokensOf(markdown).flatMap(({ type }) => (['text', 'code_inline'].includes(type) ? [] : [type]));

test.each([
  [
    'en',
    ['Reached but not intended', 'Other affected', 'Findings', 'Dismissed', 'Paths', 'What to test', 'Blind spots'],
  ],
  ['zh', ['预期之外', '其他受影响', '问题', '已忽略', '调用路径', '需要测试', '盲区']],
])('the sections stand in the order in which they matter, in %s', async (language, titles) => {
  const headings = (await report('markdown', assessment(), language)).match(/(?<=^## ).*/gm);
  expect(headings.slice(0, titles.length)).toEqual(titles.map((title) => expect.stringContaining(title)));
});

test('a finding gives its place, its quote and a way to fail', async () => {
  const html = parser.render(await report('markdown', assessment()));
  expect(html).toMatch(
    /PriceService\.java:7<\/code>.*<pre><code[^>]*>return sum\.subtract.*How it fails.*refund is 90/s,
  );
});

describe.each(['markdown', 'comment'])('%s', (format) => {
  test('gains no formatting, link or mention from any text', async () => {
    const pieces = [
      ...'*_`~#>-+=|[]()!<&\\$:@/.1 \n',
      '```',
      '\n\n',
      '    ',
      '<b>',
      '<!--',
      '&amp;',
      'www.a.com',
      'http://a.b',
      'é',
    ];
    const texts = fc.sample(fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 9 }), {
      seed: 3,
      numRuns: 200,
    });
    const plain = structureOf(await report(format, assessmentSaying('plain')));
    for (const text of [MARKUP, ...texts.map((parts) => `${parts.join('')}x`)]) {
      const markdown = await report(format, assessmentSaying(text));
      expect(structureOf(markdown), text).toEqual(plain);
      const prose = tokensOf(markdown).filter(({ type }) => type === 'text');
      expect(
        prose.filter(({ content }) => /@\w|#\d/.test(content)),
        text,
      ).toEqual([]);
    }
  });

  test('shows such text as it was written', async () => {
    const message = 'List<T> a_b *c* [d](e) \\n &amp; | ~f~';
    const markdown = await report(format, assessment(1, { findings: [finding({ message })] }));
    expect(tokensOf(markdown).map(({ content }) => content)).toContain(`: ${message}`);
  });
});

describe('a comment', () => {
  test('can be found again by its marker, and folds what matters less', async () => {
    const comment = await report('comment', assessment());
    expect(comment).toMatch(/^<!-- ripplegate -->\n/);
    expect(comment).toMatch(/### Reached but not intended \(2\).*<details><summary>Other affected entry points \(1\)/s);
    expect(comment).not.toContain('cut short');
  });

  test.each(['en', 'zh'])('fits whatever the size of the change, with true totals, in %s', async (language) => {
    const long = '很长的句子。'.repeat(2000);
    const findings = Array.from({ length: 500 }, (_, id) =>
      finding({ id: `f${id}`, message: long, quote: long, fix: long }),
    );
    const comment = await report('comment', assessment(3000, { findings }), language);
    expect(Buffer.byteLength(comment)).toBeLessThan(65_536);
    expect(comment).toMatch(/### .*2700.*POST \/refund\/create.*### .*500.*--format html/s);
  });
});
