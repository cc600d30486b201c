// What docs/limits.md promises for input far beyond real use: a refusal or a named blind spot, and never a crash.
import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { analyseChange } from '../../script/impact/analysis.ts';
import { checkOf } from '../support/check.ts';
import { changeOf } from '../support/reach.ts';
import { begin } from '../support/runs.ts';
import { shopRepository } from '../support/shop.ts';

const nested = (open, close, inside = '1') => open.repeat(20_000) + inside + close.repeat(20_000);
const aliases = (level) => `a${level + 1}: &a${level + 1} [${Array(9).fill(`*a${level}`)}]\n`;
const ALIAS_BOMB = `a0: &a0 [x]\n${Array.from({ length: 12 }, (_, level) => aliases(level)).join('')}`;
const RESOURCES = 'src/main/resources';

test.each([
  ['A.java', `class A { «→${nested('class B {', '}', '')}» }`, 'nested too deeply'],
  ['a.ts', `export function a() { return «1→${nested('(', ')', '2')}»; }`, 'nested too deeply'],
  ['a.py', `def a():\n    return «1→${nested('(', ')', '2')}»\n`, 'nested too deeply'],
  ['a.go', `package a\nfunc A() int { return «1→${nested('(', ')', '2')}» }\n`, 'nested too deeply'],
  [
    `${RESOURCES}/M.xml`,
    `<mapper namespace="M"><select id="a">«→${nested('<if>', '</if>')}»</select></mapper>`,
    'not parse',
  ],
  [`${RESOURCES}/application.yml`, `a: «1→${nested('[', ']')}»`, 'not parse'],
  [`${RESOURCES}/application-bomb.yml`, ['a: 1', ALIAS_BOMB], 'not parse'],
  ['Long.java', ['class Long {}', `class Long { String a = "${'a '.repeat(2_500_000)}"; }`], 'larger than 4 MB'],
])('%s is a blind spot that blocks', async (file, content, reason) => {
  const { verdict, blindSpots } = await checkOf({ [file]: content });
  expect(verdict).toBe('block');
  expect(blindSpots).toContainEqual(expect.objectContaining({ file, reason: expect.stringContaining(reason) }));
});

test.each([
  ['an alias bomb', `${ALIAS_BOMB}protected: *a12`],
  ['deep nesting', `protected: ${nested('[', ']')}`],
])('settings with %s are refused', async (_, text) => {
  await expect(changeOf({ '.ripplegate.yaml': ['', text] })).rejects.toThrow('.ripplegate.yaml is not valid');
});

test.each([
  ['an alias bomb', `${ALIAS_BOMB}F1:\n  - *a12`],
  ['deep nesting', `{"F1": ${nested('[', ']')}}`],
  ['over 1 MB', `F1: ${'a'.repeat(2 ** 20)}`],
])('a result with %s is sent back', async (_, text) => {
  const run = await begin(shopRepository());
  writeFileSync(run.step.dispatch[0].result, text);
  expect((await run.next()).problems).toEqual([expect.stringContaining('is sent back')]);
});

test('a change of too many files is refused, unless they are filtered (pitfall 12)', async () => {
  const change = await changeOf({ 'a.rb': '«1→2»' });
  const many = (more) => ({ ...change, files: Array(20_001).fill({ ...change.files[0], ...more }) });
  await expect(analyseChange(many())).rejects.toThrow('has 20001 files, and the limit is 20000');
  expect((await analyseChange(many({ filtered: 'generated' }))).impact.blindSpots).toEqual([]);
});

test('a file too large to review is listed as not reviewed', async () => {
  const { review } = await (await begin(shopRepository().write({ 'rows.rb': 'row\n'.repeat(3_000_000) }))).finish();
  expect(review.notReviewed).toEqual([{ file: 'rows.rb', reason: expect.stringContaining('larger than 10 MB') }]);
});
