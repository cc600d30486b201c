import { expect, test } from 'vitest';
import { impactOf } from '../../../support/reach.ts';
import { routesReached, serving } from '../../../support/scripts.ts';

const changedIn = async (path, versions) => (await impactOf({ [path]: versions })).changed.map(({ name }) => name);

test.each([
  ['a.ts', "const f = (x) => g('a', x);", '\uFEFF// why\r\nconst f = x =>\r\n  g("a", /* it */ (x),)\r\n'],
  ['a.tsx', 'const A = () => <p>one two</p>;', 'const A = () => (\n<p>\n  {/* note */}\n  one\n  two\n</p>);'],
  [
    'a.vue',
    '<template><p/></template><script>let a</script>',
    '<template>\n<!-- x --><p/></template>\n<script>\nlet a; // y\n</script>',
  ],
])('comments and layout change nothing in %s', async (path, before, after) => {
  expect(await changedIn(path, [before, after])).toEqual([]);
});

test.each([
  'const f = () => «(a + b) * c→a + b * c»;',
  "const f = () => '«a b→ab»';",
  "const f = () => 'http://«a→b»';",
  'const f = () => { const [«→,» a] = g(); };',
  'function f() { return«→\n» g(); }',
  '«→async »function f() {}',
])('sees the change in %s', async (source) => {
  expect(await changedIn('a.ts', source)).toEqual(['f']);
});

test('a new method leaves its class and the other methods unchanged', async () => {
  expect(await changedIn('a.ts', '@A() export class C { a() {} «→@B() b() {}» }')).toEqual(['b']);
});

test('a syntax error in changed code is never passed over', async () => {
  const { blindSpots } = await impactOf({ 'a.ts': 'export function f() { «→if (» }' });
  expect(blindSpots.map(({ kind }) => kind)).toContain('not-analysed');
});

test.each([
  ['a.ts', "export type * from './b';\nlet x: import('b').B[] = f<typeof import('b')>();\ninterface A<in out T> {}"],
  ['a.jsx', 'const a = <a href="?a=1&b=2">this & that</a>;'],
])('valid syntax that the grammar lacks is no error in %s', async (path, source) => {
  const { blindSpots } = await impactOf({ [path]: [null, source] });
  expect(blindSpots.filter(({ kind }) => kind === 'not-analysed')).toEqual([]);
});

test('code that runs on load, or is called from outside, is a blind spot', async () => {
  const { blindSpots } = await impactOf({
    'a.ts': "process.on('exit', () => «1→2»);\nexport const handler = () => «1→2»;\nconst unused = «1→2»;",
  });
  expect(blindSpots.map(({ line }) => line)).toEqual([1, 2]);
});

test('a deleted function reaches those who called it', async () => {
  const files = { 'src/lib.ts': '«export const total = () => 1;→»\nexport const count = () => 1;' };
  const routes = { hit: 'lib.total()', miss: 'lib.count()' };
  expect(await routesReached(files, "import * as lib from './lib';", routes)).toEqual(['hit']);
});

test.each(['src/a.test.ts', 'src/a.spec.js', 'src/__tests__/a.ts', 'test/a.ts'])(
  '%s has no entry points',
  async (path) => {
    const { entryPoints } = await impactOf({
      'src/lib.ts': 'export const total = () => «1→2»;',
      [path]: serving("import { total } from '../src/lib';", { hit: 'total()' }),
    });
    expect(entryPoints).toEqual([]);
  },
);

test('a chain of thousands of strings is compared like any other code', async () => {
  expect(await changedIn('a.js', `const text = '«a→b»'${"\n+ 'c'".repeat(8000)};`)).toEqual(['text']);
});

test('minified code is not analysed, and says so', async () => {
  const { changed, blindSpots } = await impactOf({ 'app.js': `«1→2»;${'var a=1;'.repeat(500)}` });
  expect(changed).toEqual([]);
  expect(blindSpots).toMatchObject([{ file: 'app.js', kind: 'unsupported' }]);
});
