import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { machineNamed } from '../../script/cli/workflows.ts';
import { constraintFaults, subjectOf } from '../../script/contract/evaluator/constraints.ts';
import { project } from '../support/contract.ts';
import { begin } from '../support/runs.ts';
import { LANGUAGES } from './languages.ts';

const { files, path, body } = LANGUAGES.typescript;

async function started(words) {
  const shop = project({ ...files, 'tsconfig.json': '{ "compilerOptions": { "strict": true } }' });
  shop.commit().write({ 'src/round.ts': 'export const round = (value: number) => Math.floor(value);\n' });
  const driver = await begin(shop, { machine: await machineNamed('contract-edit'), words });
  const hand = (result) => {
    writeFileSync(driver.step.dispatch[0].result, stringify(result));
    return driver.next();
  };
  const planning = (code, rest = {}) =>
    hand(shop.plan(shop.insert(path, body, `${code}\n`), { constraints: { no_console_log: true }, ...rest }));
  return { shop, driver, hand, planning };
}

test('the planner gets the outline, the callers, the diff and the settings', async () => {
  const prompt = (await started('Cap the price in price.ts:6-7')).driver.prompt();
  for (const part of [
    '5-8 total',
    '   6|  const base',
    'src/app.ts:5',
    'GET /total',
    '+export const round',
    '"strict": true',
    '`{{…}}` gives `{…}`',
  ]) {
    expect(prompt).toContain(part);
  }
});

test('a vague request comes back as a question, and a rejection goes back to the planner', async () => {
  const { shop, driver, hand, planning } = await started('Improve `total`');
  expect(await hand({ question: 'Improve what?' })).toMatchObject({ status: 'ask' });
  await driver.answer('answer', 'Never above 100.');
  expect(driver.prompt()).toMatch(/Never above 100.*## src\/price.ts/s);
  expect((await planning('count++;', { intent: 'refactor' })).problems.join()).toContain('backward_compatible');
  expect(await planning('console.log(base);')).toMatchObject({ status: 'exec' });
  await driver.exec();
  expect(driver.prompt()).toContain('src/price.ts:7:2 [no_console_log]');
  expect(shop.read(path)).toBe(files[path]);
  await planning('if (base > 100) return 100;');
  expect(await driver.exec()).toMatchObject({ status: 'done', passed: true });
  expect(shop.read(path)).toContain('  if (base > 100) return 100;\n  return round(base);');
});

test('the rounds are bounded, and a run without an accepted plan fails', async () => {
  const { shop, driver, planning } = await started('Log the price');
  for (let round = 0; round < 4 && driver.step.status === 'dispatch'; round++) {
    await planning('console.log(base);');
    await driver.exec();
  }
  expect(driver.step.status).toBe('ask');
  expect(await driver.answer('stop')).toMatchObject({ status: 'failed', passed: false });
  expect(shop.read(path)).toBe(files[path]);
});

test("a change without a plan, such as a sprint's, is held to the same constraints", async () => {
  const shop = project(files).commit();
  const edited = files[path].replace('log(count)', 'log(count, 1)').replace(body, `console.log(base);\n  ${body}`);
  shop.write({
    [path]: edited,
    'src/round.ts': null,
    'package.json': files['package.json'].replace('"dayjs"', '"left-pad"'),
  });
  const constraints = { no_console_log: true, backward_compatible: true, no_new_dependency: true };
  const faults = await constraintFaults(await subjectOf(await shop.change()), constraints);
  const places = faults.map(({ constraint, file, line }) => `${constraint} ${file}:${line}`);
  expect(places.filter((place) => place.startsWith('no_'))).toEqual([
    'no_console_log src/price.ts:7',
    'no_new_dependency package.json:1',
  ]);
  expect(places).toContain('backward_compatible src/round.ts:1');
});
