import { expect, test } from 'vitest';
import { dialectOf } from '../../script/contract/dialects/index.ts';
import { fitIndentation } from '../../script/contract/generator/indentation.ts';
import { fillTemplate } from '../../script/contract/generator/template.ts';
import { project } from '../support/contract.ts';

test.each([
  ['{parse}(x)', 'parse(x)'],
  ['`${parse} ${other}`', '`${parse} ${other}`'],
  ['<a b={{user}} c={{{{ d: 1 }}}} />', '<a b={user} c={{ d: 1 }} />'],
  ['import {{{parse}}} from', 'import {parse} from'],
  ['x = { a: { b }}; y = {}', 'x = { a: { b }}; y = {}'],
  ['[][]int{{1}, {2}}', '[][]int{{1}, {2}}'],
  ['$& } {', '$& } {'],
])('the template %s gives %s', (template, code) => {
  expect(fillTemplate(template, ['parse'])).toEqual({ code, undeclared: [] });
});

// The bars mark what a step replaces.
test.each([
  ['a.ts', '{\n  |a();|\n}', 'if (x) {\n  b();\n}', 'if (x) {\n    b();\n  }'],
  ['a.ts', '{\n  |a();|\n}', 'if (x) {\n    b();\n  }', 'if (x) {\n    b();\n  }'],
  ['a.ts', '{\n  ||a();\n}', 'b();\n', 'b();\n  '],
  ['a.ts', '{\n||  a();\n}', 'b();\n', '  b();\n'],
  ['a.ts', '{\n  |a();|\n}', 'b(`\nx`);\nc();', 'b(`\nx`);\n  c();'],
  ['a.ts', '{\n  |a();\n}|', 'b();\n}\nfunction c() {}', 'b();\n}\nfunction c() {}'],
  ['a.go', '{\n\t|a()|\n}', 'if x {\n    b()\n}', 'if x {\n\t\tb()\n\t}'],
  ['a.py', 'def f():\n    |a()|\n', 'if x:\n    b()', 'if x:\n        b()'],
  ['a.py', 'def f():\n    |a()|\n', 'if x:\n        b()\n    c()', 'if x:\n        b()\n    c()'],
  ['a.py', 'def f():\n    |a()|\n', 'b()\n\n\ndef g():\n    pass', 'b()\n\n\ndef g():\n    pass'],
])('in %s %j, the code %j keeps the indentation', (path, marked, code, fitted) => {
  const span = { start: marked.indexOf('|'), end: marked.lastIndexOf('|') - 1 };
  expect(fitIndentation(code, marked.replaceAll('|', ''), span, dialectOf(path).literals)).toBe(fitted);
});

test('the shown diff has exact lines for an insert, a delete and a new file', async () => {
  const shop = project({ 'a.txt': 'a\r\nb\r\nc\r\nd\r\n' });
  const steps = [
    shop.insert('a.txt', 'b', 'new\n'),
    { ...shop.remove('a.txt', 'd'), expect: 'd\n' },
    { ...shop.insert('a.txt', 'a', 'only\n'), target_file: 'b.txt' },
  ];
  expect((await shop.apply(steps, {}, { dryRun: true })).diff).toBe(
    '--- a.txt\n+++ a.txt\n@@ -1,0 +2,1 @@\n+new\n@@ -4,1 +4,0 @@\n-d\n--- b.txt\n+++ b.txt\n@@ -1,0 +1,1 @@\n+only',
  );
});
