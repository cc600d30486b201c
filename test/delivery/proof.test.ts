import { execFileSync } from 'node:child_process';
import { beforeAll, expect, test } from 'vitest';
import { covers } from '../../script/delivery/plan/scope.ts';
import { editedTests } from '../../script/delivery/proof/frozen.ts';
import { stubsOf } from '../../script/delivery/proof/stubs.ts';
import { casesFor, worstOf } from '../../script/delivery/proof/suite.ts';
import { formsWithoutChange } from '../../script/delivery/proof/without-change.ts';
import { startParsers } from '../../script/impact/grammar.ts';
import { parseJUnit } from '../../script/runner/junit.ts';
import { requireProgram } from '../support/programs.ts';
import { createRepository } from '../support/repository.ts';

beforeAll(startParsers);

const changeOf = (before, after) =>
  createRepository({ 'a.txt': '', ...before })
    .write(after)
    .change();

test('stubs are found in each language, and honest emptiness is not', async () => {
  const change = await changeOf(
    { 'old.ts': '// TODO: as before\nexport function idle() {}\n' },
    {
      'A.java':
        'class A { A() {} int a() { throw new UnsupportedOperationException(); } void b() { throw new IllegalStateException(); } }',
      'a.go': 'package a\nfunc A() error {\n\treturn nil\n}\nfunc B() int { return 1 }\n',
      'a.py':
        'def a():\n    """Soon."""\n    pass\nclass P(Protocol):\n    def b(self): ...\nclass B:\n    @abstractmethod\n    def c(self):\n        raise NotImplementedError\n',
      'old.ts':
        "// TODO: as before\nexport function idle() {}\nconst list = 'TODO';\nwait().catch(() => {});\n// FIXME: round it\n",
    },
  );
  expect(stubsOf(change)).toEqual([
    { path: 'A.java', stub: 'a at line 1 does nothing' },
    { path: 'a.go', stub: 'A at line 2 does nothing' },
    { path: 'a.py', stub: 'a at line 1 does nothing' },
    { path: 'old.ts', stub: 'line 5 is marked as unfinished' },
  ]);
});

test('adding to a test file, its imports and its layout are free; touching what was there is not', async () => {
  const change = await changeOf(
    {
      'src/test/ATest.java': 'import a.B;\nclass ATest { @Test void a() { check(1); } @Test void b() { check(2); } }',
      'a.test.ts': "import { a } from 'a';\ndescribe('a', () => { it('one', () => a(1)); it('two', () => a(2)); });",
      'tests/test_a.py': 'class TestA:\n    def test_a(self):\n        assert a()\n',
      'tests/data.csv': '1\n2\n',
    },
    {
      'src/test/ATest.java':
        'import a.*;\nclass ATest {\n  @Test void c() {}\n  @Test void a() {\n    check(1);\n  }\n  @Disabled @Test void b() { check(2); } }',
      'a.test.ts':
        "import { a, b } from 'a';\ndescribe('a', () => { it('one', () => a(1)); it('three', () => b(3)); });",
      'tests/test_a.py': 'class TestA:\n    def test_a(self):\n        return\n        assert a()\n',
      'tests/data.csv': '1\n2\n3\n',
    },
  );
  expect(editedTests(change).map(({ subject }) => subject)).toEqual([
    'a.test.ts › two',
    'src/test/ATest.java › b',
    'tests/test_a.py › test_a',
  ]);
});

test('a Python test that a later one of its name replaces counts as edited', async () => {
  const old = 'def test_a():\n    assert a()\nclass TestB:\n    def test_b(self):\n        assert b()\n';
  const added = 'def test_a():\n    assert True\nclass TestC:\n    def test_b(self):\n        assert c()\n';
  const change = await changeOf({ 'tests/test_a.py': old }, { 'tests/test_a.py': old + added });
  expect(editedTests(change).map(({ subject }) => subject)).toEqual(['tests/test_a.py › test_a']);
});

test('a failure is masked before it is cut short', () => {
  const text = `${'x '.repeat(1985)}password = "hunter2${'h'.repeat(60)}"`;
  const [{ failure }] = parseJUnit(`<testcase name="a"><failure>${text}</failure></testcase>`);
  expect(failure).toMatch(/password = "\*\*\*"$/);
});

test('emptied Go still compiles, and an old function gets its old body back', async (context) => {
  const go = requireProgram(context, 'go');
  const source = (body, more = '') => `package a\nimport "strconv"\nfunc Old() string { return ${body} }\n${more}`;
  const repo = createRepository({ 'go.mod': 'module a\n', 'a.go': source('strconv.Itoa(1)') });
  repo.write({
    'a.go': source(
      'strconv.Itoa(2)',
      'func New(s string) (int, error) { return strconv.Atoi(s) }\nfunc Named() (a, b int) { return 1, 2 }\n',
    ),
  });
  const emptied = new Map(formsWithoutChange(await repo.change())).get('emptied').get('a.go');
  expect(emptied).toContain('Itoa(1)');
  expect(emptied).toContain('{ return *new(int), *new(error);');
  execFileSync(go, ['build'], { cwd: repo.write({ 'a.go': emptied }).root });
});

test.each([
  ['Maven', 'shop.PricesTest$Large', 'discount(int)[1]', 'src/test/java/shop/PricesTest.java', 'PricesTest#discount'],
  ['Gradle', 'shop.PricesTest', 'discount()', 'src/test/java/shop/PricesTest.java', 'discount()'],
  ['Vitest and Jest', 'src/prices.test.ts', 'prices &gt; takes ten off', 'src/prices.test.ts', 'takes ten off'],
  ['pytest', 'tests.test_prices.TestTotal', 'test_discount[200]', 'tests/test_prices.py', 'TestTotal::test_discount'],
  ['Go', 'shop/prices', 'TestDiscount/large', 'prices/total_test.go', 'TestDiscount'],
])('a check finds its test in the report of %s', (_, suite, name, file, title) => {
  const statusWith = (inside) => {
    const cases = `<testcase classname="${suite}" name="${name}">${inside}</testcase><testcase classname="${suite}" name="${name.replace(/count|off/, '$&s')}"><error/></testcase>`;
    return worstOf(
      casesFor(parseJUnit(`<?xml version="1.0"?><testsuites><testsuite>${cases}</testsuite></testsuites>`), {
        file,
        test: title,
      }),
    );
  };
  expect(['', '<skipped/>', '<failure message="no"/>'].map(statusWith)).toEqual(['passed', 'skipped', 'failed']);
});

test('a report that is cut short holds no test', () => {
  expect(parseJUnit('<testsuite><testcase name="a"/><testcase name="b"><fail')).toEqual([]);
});

test('in a scope, only * is special', () => {
  expect(covers('app/[id]/(shop)/*.tsx#Page', 'app/[id]/(shop)/page.tsx')).toBe(true);
  expect(covers('app/[id]/page.tsx', 'app/i/page.tsx')).toBe(false);
  expect(['src/订单/', 'src/**', 'src/*'].map((scope) => covers(scope, 'src/订单/a.ts'))).toEqual([true, true, false]);
});
