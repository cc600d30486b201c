// Real runners with detected commands. Each new test calls a new function, so it has to fail with that body emptied.
import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BRANCH, DESIGN, TASK, unattended } from '../support/delivery.ts';
import { requireProgram } from '../support/programs.ts';
import { createRepository, ROOT } from '../support/repository.ts';

const SLOW = { timeout: 600_000 };

async function deliver(repo, files, name) {
  const [source, file] = Object.keys(files);
  const design = { ...DESIGN, tasks: { T1: { ...TASK, edit: [source] } }, entryPoints: {} };
  const driver = await unattended(repo, { without: ['contracts'] });
  const step = await driver.play(
    { design, files, checks: { 'R1.1': { file, test: name } } },
    () => driver.done.filter((each) => each === 'build').length > 1,
  );
  expect(step, step.dispatch[0] && driver.prompt()).toMatchObject({ status: 'done', passed: true });
  expect(repo.git('diff', '--name-only', 'feature', BRANCH).split('\n')).toEqual([source, file].sort());
  expect(readdirSync(driver.path('dev-1/sprint-1/logs')).filter((log) => /base|emptied/.test(log))).toEqual([
    'gate-1-base.log',
    'gate-1-emptied.log',
  ]);
}

test('Maven', SLOW, async (context) => {
  requireProgram(context, 'mvn');
  const prices = (more = '') =>
    `package shop;\npublic class Prices {\n  static int tax(int amount) { return amount / 10; }\n${more}}\n`;
  const tests = (more = '') =>
    `package shop;\nimport static org.junit.Assert.*;\nimport org.junit.Test;\npublic class PricesTest {\n  @Test public void tax() { assertEquals(1, Prices.tax(10)); }\n${more}}\n`;
  const [source, file] = ['src/main/java/shop/Prices.java', 'src/test/java/shop/PricesTest.java'];
  const pom = `<project><modelVersion>4.0.0</modelVersion><groupId>shop</groupId><artifactId>shop</artifactId><version>1</version>
<properties><maven.compiler.source>8</maven.compiler.source><maven.compiler.target>8</maven.compiler.target></properties>
<dependencies><dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.13.2</version></dependency></dependencies></project>`;
  const files = {
    [source]: prices('  static int total(int amount) { return amount > 100 ? amount - 10 : amount; }\n'),
    [file]: tests('  @Test public void discount() { assertEquals(190, Prices.total(200)); }\n'),
  };
  await deliver(createRepository({ 'pom.xml': pom, [source]: prices(), [file]: tests() }), files, 'discount');
});

test('Vitest', SLOW, async () => {
  const repo = createRepository({
    'package.json': '{ "type": "module", "scripts": { "test": "vitest" } }',
    'prices.ts': 'export const TAX = 10;\n',
    '.ripplegate.yaml': 'delivery:\n  commands:\n    setup: none\n',
  });
  symlinkSync(join(ROOT, 'node_modules'), join(repo.root, 'node_modules'));
  const files = {
    'prices.ts':
      'export const TAX = 10;\nexport function total(amount: number): number {\n  return amount > 100 ? amount - 10 : amount;\n}\n',
    'prices.test.ts':
      "import { describe, expect, it } from 'vitest';\nimport { total } from './prices.ts';\ndescribe('total', () => {\n  it('takes ten off', () => expect(total(200)).toBe(190));\n});\n",
  };
  await deliver(repo, files, 'takes ten off');
});

test('pytest', SLOW, async (context) => {
  requireProgram(context, 'pytest');
  const repo = createRepository({
    'pytest.ini': '[pytest]\n',
    'src/prices.py': 'TAX = 10\n',
    'tests/test_old.py': 'def test_broken():\n    assert False\n',
  });
  const files = {
    'src/prices.py': 'TAX = 10\n\n\ndef total(amount):\n    return amount - 10 if amount > 100 else amount\n',
    'tests/test_prices.py': 'from prices import total\n\n\ndef test_discount():\n    assert total(200) == 190\n',
  };
  await deliver(repo, files, 'test_discount');
});
