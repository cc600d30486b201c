import { expect, test } from 'vitest';
import { project } from '../support/contract.ts';

const PYTHON = 'def f(a):\n    HERE\n\n\ndef g():\n    pass\n';

test.each([
  [false, 'a.py', PYTHON, ''],
  [false, 'a.py', PYTHON, 'x = 1\n          y = 2'],
  [false, 'a.py', PYTHON, 'if a:'],
  [false, 'a.py', PYTHON, 'print "a"'],
  [true, 'a.py', PYTHON, 'if a: b(); c()\nx = 1 + \\\n  2\n  # note\nmatch a:\n    case 1:\n        print(a)'],
  [true, 'a.py', 'print "old"\nHERE\n', 'print "new"'],
  [false, 'a.py', PYTHON, 'await g()'],
  [true, 'a.py', `async ${PYTHON}`, 'await g()'],
  [false, 'a.js', 'HERE;\n', 'let a: number = 1'],
  [false, 'a.ts', 'function f() {\n  HERE;\n}\n', 'await g()'],
  [true, 'a.ts', 'HERE;\n', 'await g(async (a) => await a, { async m() { await g(); } })'],
  [false, 'a.json', '{ "HERE": 1 }\n', 'a" "b'],
  [true, 'a.json', '{ "HERE": 1 } // note\n', 'a": 1, "b'],
])('without a compiler, sound is %s in %s: %j with %j', async (isSound, path, text, code) => {
  const shop = project({ [path]: text });
  expect(await shop.broken(shop.replace(path, 'HERE', code))).toEqual(isSound ? [] : ['compile']);
});

test('constraints are still judged while the tree is whole', async () => {
  const shop = project({ 'a.ts': 'function f() {\n  HERE;\n}\n' });
  const step = shop.replace('a.ts', 'HERE', "await g()['then'](h)");
  const broken = await shop.broken(step, { constraints: { must_use_async_await: true } });
  expect(broken).toEqual(['compile', 'must_use_async_await']);
});
