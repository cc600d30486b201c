import { expect, test } from 'vitest';
import { project } from '../support/contract.ts';

const FILES = {
  'a.ts':
    "import type { Row } from './b';\nimport { gone, kept } from './b';\nimport { addDays } from 'date-fns';\n\njQuery(1);\nexport function f() {\n  HERE();\n  const late = 1;\n}\n",
  'b.ts': 'export interface Row {}\nexport function kept() {}\n',
  'A.java': 'import java.util.*;\n\nclass A {\n  B b;\n  void f() {\n    HERE();\n  }\n}\nclass B { void kept() {} }\n',
  'a.py': 'import os\nimport b\nfrom b import gone\n\n\ndef f():\n    HERE()\n',
  'b.py': 'def kept():\n    pass\n',
  'a.go': 'package a\n\nimport "strings"\n\nfunc f() {\n\tHERE()\n}\n',
};

test.each([
  ['a.ts', 'kept', '{kept}()', []],
  ['a.ts', 'date-fns', 'addDays(1)', []],
  ['a.ts', 'Math.max', '{Math.max}(1)', []],
  ['a.ts', 'jQuery', '{jQuery}(2)', []],
  ['a.ts', 'Row', 'let row: {Row}', []],
  ['a.ts', 'Row', '{Row}()', ['template']],
  ['a.ts', 'kept', 'let row: {kept}', ['template']],
  ['a.ts', 'gone', '{gone}()', ['dependency']],
  ['a.ts', 'late', 'kept({late})', ['dependency']],
  ['a.ts', 'kept', "addDays('{kept}')", ['dependency']],
  ['a.ts', 'kept', 'addDays({ {kept}: 1 })', ['dependency']],
  ['a.ts', 'own', 'const {own} = 1', ['dependency']],
  ['a.ts', 'own', 'const {own} = 1; addDays({own})', []],
  ['a.py', 'os', 'dict({os}=1)', ['dependency']],
  ['A.java', 'kept', 'b.{kept}()', []],
  ['A.java', 'Math.max', '{Math.max}(1, 2)', []],
  ['A.java', 'ArrayList', 'new {ArrayList}<String>()', []],
  ['A.java', 'gone', 'b.{gone}()', ['dependency']],
  ['a.py', 'os.path.join', '{os.path.join}("a")', []],
  ['a.py', 'kept', 'b.{kept}()', []],
  ['a.py', 'gone', '{gone}()', ['dependency']],
  ['a.py', 'json', '{json}.dumps(1)', ['dependency']],
  ['a.go', 'strings.ToUpper', '{strings.ToUpper}("a")', []],
  ['a.go', 'fmt', '{fmt}.Sprint(1)', ['dependency']],
])('in %s, the dependency %s in %s breaks %j', async (path, dependency, code, broken) => {
  const shop = project(FILES);
  const step = shop.replace(path, 'HERE()', code);
  expect(await shop.broken(step, { dependencies: [dependency] })).toEqual(broken);
});

test('old code may not end up in another function', async () => {
  const shop = project({ 'a.py': 'def f():\n    a()\n    b()\n' });
  const step = shop.insert('a.py', '\n    b()', '\n\n\ndef g():\n    c()');
  expect(await shop.broken(step)).toEqual(['structure']);
});

test.each([
  ['go.mod', 'module a\n\nrequire a.test/old v1.0.0\n', 'a.test/old v1.0.0', 'a.test/old v1.1.0', 'a.test/new v1.0.0'],
  ['pyproject.toml', '[project]\ndependencies = ["old>=1"]\n', '"old>=1"', '"old>=2"', '"old>=1", "new"'],
  ['requirements.txt', 'old==1\n', 'old==1', 'old==2', 'new==1'],
])('no_new_dependency in %s', async (path, text, old, upgraded, added) => {
  const shop = project({ [path]: text });
  const under = (code) => shop.broken(shop.replace(path, old, code), { constraints: { no_new_dependency: true } });
  expect([await under(upgraded), await under(added)]).toEqual([[], ['no_new_dependency']]);
});
