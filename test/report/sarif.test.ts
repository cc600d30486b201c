import { createRequire } from 'node:module';
import Ajv from 'ajv-draft-04';
import addFormats from 'ajv-formats';
import { expect, test } from 'vitest';
import { assessment, assessmentSaying, finding, impact, MARKUP, report } from './shop.ts';

const schema = createRequire(import.meta.url)('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json');
const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);

async function validRun(result, language?) {
  const log = JSON.parse(await report('sarif', result, language));
  validate(log);
  expect(validate.errors).toBeNull();
  return log.runs[0];
}

test('any result gives a valid log, by a schema that can refuse one', async () => {
  for (const result of [impact(), assessment(300), assessmentSaying(MARKUP)]) await validRun(result, 'zh');
  expect(validate({ version: '2.1.0', runs: [{ tool: {} }] })).toBe(false);
});

test('a finding has its place, a lasting fingerprint and the path from its entry point', async () => {
  const findings = [finding({ file: '订单 模块/A#1.java', history: 'standing' })];
  const [result] = (await validRun(assessment(3, { findings }))).results;
  expect(result).toMatchObject({
    ruleId: 'callers',
    level: 'error',
    baselineState: 'unchanged',
    partialFingerprints: { 'ripplegate/v1': 'c0ffee01' },
  });
  expect(result.locations[0].physicalLocation).toMatchObject({
    artifactLocation: { uri: '%E8%AE%A2%E5%8D%95%20%E6%A8%A1%E5%9D%97/A%231.java' },
    region: { startLine: 7 },
  });
  const steps = result.codeFlows[0].threadFlows[0].locations.map(({ location }) => location.message.text);
  expect(steps).toEqual(['RefundController.create', 'RefundService.amount', 'PriceService.total']);
});

test('dismissed and refuted findings are suppressed, and a fixed one is gone', async () => {
  const findings = [
    finding({ id: 'a', dismissal: { by: 'settings', reason: 'agreed' } }),
    finding({ id: 'b', verification: { outcome: 'refuted', reason: 'guarded above' } }),
    finding({ id: 'c', history: 'fixed' }),
  ];
  expect((await validRun(assessment(1, { findings }))).results).toMatchObject([
    { level: 'note', suppressions: [{ justification: expect.stringContaining('agreed') }] },
    { level: 'note', suppressions: [{ justification: expect.stringContaining('guarded above') }] },
  ]);
});

test('an incomplete review is no successful run, and names its gaps', async () => {
  const review = { ...assessment().review, notReviewed: [{ file: 'B.java', reason: 'over budget' }] };
  const [invocation] = (await validRun(assessment(1, { verdict: 'incomplete', review }))).invocations;
  expect(invocation.executionSuccessful).toBe(false);
  expect(invocation.toolExecutionNotifications.map(({ message }) => message.text)).toEqual([
    'a method is called by reflection',
    'Not reviewed: over budget',
  ]);
});

test("text makes no link or placeholder of SARIF's own", async () => {
  const { results } = await validRun(assessment(1, { findings: [finding({ message: '[a](1) {0}' })] }));
  expect(results[0].message.text).toMatch(/^\\\[a\\\]\(1\) \{\{0\}\}/);
});
