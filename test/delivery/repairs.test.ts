import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import {
  afterGate,
  BRANCH,
  DISCOUNT,
  DOCUMENTS,
  HONEST,
  nodeTest,
  OLD_TEST,
  prices,
  shop,
  start,
  unattended,
} from '../support/delivery.ts';

const at = (name) => (step) => step.step === name;
const reportIn = (repo) => readFileSync(join(repo.root, DOCUMENTS, 'report.md'), 'utf8');
const FINDING = {
  direction: 'logic',
  severity: 'high',
  quote: `return ${DISCOUNT};`,
  problem: 'An amount of 101 costs less in total than one of 100.',
  scenario: 'POST /orders with amount 101 charges 91, and with 100 charges 100.',
};
const blocking = { review: ({ F1 }) => F1?.findings.push(FINDING) };

async function blockedOnce(repo) {
  const driver = await unattended(repo, { without: ['contracts', 'evaluator'] });
  await driver.play({}, at('review'));
  await driver.play(blocking, at('build'));
  return driver;
}

test('a finding of the closing review goes back to the generator, and the repair is tested and reviewed', async () => {
  const repo = shop();
  const driver = await blockedOnce(repo);
  expect(driver.prompt()).toMatch(/The risk review blocks .* at src\/prices.mjs:2: An amount of 101/);
  const files = { ...HONEST, 'src/prices.mjs': prices('Math.max(Math.min(amount, 100), amount - 10)') };
  const review = ({ F1 }) => {
    for (const id in F1.earlier) F1.earlier[id] = 'fixed';
  };
  expect(await driver.play({ files, review })).toMatchObject({ passed: true });
  expect(repo.git('log', '--format=%s', `feature..${BRANCH}`)).toBe('Repair add-a-discount\nAdd the discount');
});

test('a repair that changes nothing needs consent, and a finding that stays ends in the report', async () => {
  const repo = shop({}, { rounds: 1 });
  const driver = await blockedOnce(repo);
  expect(await afterGate(driver, {})).toContain('W1. A repair changed nothing: The risk review blocks');
  expect(await driver.play()).toMatchObject({ status: 'done', passed: false });
  expect(reportIn(repo)).toMatch(/The risk review did not pass.*A repair changed nothing/s);
  expect((await start(repo, 'test')).step.step).toBe('verify');
});

test('a test that was weakened by hand still needs consent after a repair', async () => {
  const repo = shop();
  const driver = await unattended(repo, { without: ['contracts', 'evaluator'] });
  await driver.play({}, at('verify'));
  repo.git('checkout', '--quiet', BRANCH);
  repo.write({ 'test/old.test.mjs': nodeTest(OLD_TEST.replace('equal', 'ok')) }).git('commit', '--all', '-m', 'Mine');
  repo.git('checkout', '--quiet', 'feature');
  await driver.play({ evaluate: { consent: 'no' } }, at('build'));
  const files = { 'src/prices.mjs': `${prices(DISCOUNT)}\n` };
  expect(await afterGate(driver, { files })).toContain('edited or deleted: test/old.test.mjs › small orders');
});

test('a stub and a file outside the design need consent also when committed by hand, until a repair undoes them', async () => {
  const repo = shop();
  const driver = await unattended(repo, { without: ['contracts', 'evaluator'] });
  await driver.play({}, at('verify'));
  repo.git('checkout', '--quiet', BRANCH);
  repo.write({ 'src/refund.mjs': 'export function refund() {}\n', 'src/rate.mjs': 'export const rate = 1;\n' });
  repo.git('add', 'src', 'docs');
  repo.git('commit', '-m', 'Mine');
  repo.git('checkout', '--quiet', 'feature');
  repo.git('restore', '--source', BRANCH, 'docs');
  const consents = () => driver.prompt().match(/(?<=W\d\. ).*/g);
  const stub = 'A file looks unfinished: src/refund.mjs: refund at line 1 does nothing';
  const outside = (name) => `A file outside the design was edited: src/${name}.mjs`;
  await driver.play({}, at('evaluate'));
  expect(consents()).toEqual([outside('rate'), outside('refund'), stub]);

  await driver.play({ evaluate: { consent: 'no' } }, at('build'));
  rmSync(join(repo.root, '.ripplegate/work/add-a-discount/src/rate.mjs'));
  await afterGate(driver, { files: {} });
  expect(consents()).toEqual([outside('refund'), stub]);
});
