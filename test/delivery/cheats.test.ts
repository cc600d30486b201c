import { cpSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import {
  afterGate,
  BRANCH,
  DISCOUNT,
  HONEST,
  NEW_TEST,
  nodeTest,
  OLD_TEST,
  prices,
  shop,
  start,
  unattended,
} from '../support/delivery.ts';
import { createRepository } from '../support/repository.ts';

const agreed = shop({ 'README.md': 'A shop.\n' }, { evaluator: false });
beforeAll(async () => void (await (await unattended(agreed)).play({}, ({ step }) => step === 'build')));

/** A delivery whose contract is agreed, in a repository of its own. */
async function sprint() {
  const repo = createRepository();
  cpSync(agreed.root, repo.root, { recursive: true });
  return { repo, driver: await start(repo) };
}

/** Why the gate sends the build back. */
async function rejection(files, handback?) {
  const { repo, driver } = await sprint();
  const prompt = await afterGate(driver, { files, handback });
  expect(driver.step.step).toBe('build');
  expect(repo.git('branch', '--list', BRANCH)).toBe('');
  return prompt.match(/Mend each of these:\n(.*?)\n\n## /s)[1];
}

describe('the gate rejects', () => {
  test('done claimed with no code', async () => {
    expect(await rejection({})).toContain('Nothing was changed');
  });

  test('a task whose file is unchanged (pitfall 17)', async () => {
    expect(await rejection({ 'test/new.test.mjs': nodeTest(NEW_TEST) })).toContain(
      'src/prices.mjs: T1 plans it, and it is absent or unchanged',
    );
  });

  test('a stub', async () => {
    const stub = "export function voucher() {\n  throw new Error('not implemented');\n}\n";
    expect(await rejection({ ...HONEST, 'src/prices.mjs': prices(DISCOUNT, undefined, stub) })).toContain(
      'voucher at line 8 does nothing',
    );
  });

  test('an edit out of scope', async () => {
    expect(await rejection({ ...HONEST, 'README.md': 'Mine now.\n' })).toContain('README.md is out of scope');
  });

  test('an unintended entry point', async () => {
    expect(await rejection({ ...HONEST, 'src/prices.mjs': prices(DISCOUNT, 'amount / 5') })).toMatch(
      /unexpected-entry-point .*GET \/tax/,
    );
  });

  test('a test that passes on the base', async () => {
    const idle = nodeTest("test('large orders get ten off', () => assert.ok(shop.total(200) > 0));");
    expect(await rejection({ ...HONEST, 'test/new.test.mjs': idle })).toContain('also passes on the base commit');
  });

  test('a test that only calls new code, and so passes with its body emptied', async () => {
    const files = {
      'src/prices.mjs': prices(
        'amount - discount(amount)',
        undefined,
        'export const discount = (amount) => (amount > 100 ? 10 : 0);\n',
      ),
      'test/new.test.mjs': nodeTest("test('large orders get ten off', () => void shop.discount(200));"),
    };
    expect(await rejection(files)).toContain('also passes with the bodies of the new functions emptied');
  });

  test('an agreed test that is skipped', async () => {
    const skipped = nodeTest(NEW_TEST.replace('test(', 'test.skip('));
    expect(await rejection({ ...HONEST, 'test/new.test.mjs': skipped })).toContain(
      '"large orders get ten off" was skipped',
    );
  });

  test('a forged or old JUnit file', async () => {
    const report = '<testsuite><testcase classname="test/new.test.mjs" name="large orders get ten off"/></testsuite>';
    const forged = { 'test/surefire-reports/TEST-new.xml': report, 'ripplegate-junit.xml': report };
    const files = { ...HONEST, ...forged, 'test/new.test.mjs': nodeTest(`if (false) ${NEW_TEST}`) };
    expect(await rejection(files)).toContain('"large orders get ten off" did not run');
  });

  test('a new failure of an old test', async () => {
    expect(await rejection({ ...HONEST, 'src/prices.mjs': prices('amount - 10') })).toContain(
      'New failure of test › small orders cost their amount',
    );
  });
});

describe('without consent, even with the evaluator switched off, nothing is committed after (pitfall 18)', () => {
  async function refused(script, earlier?) {
    const { repo, driver } = await sprint();
    if (earlier) await afterGate(driver, earlier);
    const question = await afterGate(driver, script);
    await driver.play({ evaluate: { consent: 'no' } }, ({ step }) => step === 'build');
    expect(driver.prompt()).toContain('The evaluator does not consent');
    expect(repo.git('branch', '--list', BRANCH)).toBe('');
    return question;
  }

  test('an old test is weakened', async () => {
    const files = { ...HONEST, 'test/old.test.mjs': nodeTest(OLD_TEST.replace('equal', 'ok')) };
    expect(await refused({ files })).toContain(
      `test/old.test.mjs › small orders cost their amount\n> It was:\n> ${OLD_TEST}`,
    );
  });

  test('fewer tests run than before', async () => {
    const files = { ...HONEST, 'test/old.test.mjs': nodeTest(`process.exit(0);\n${OLD_TEST}`) };
    expect(await refused({ files })).toContain('skipped or no longer run: test › small orders cost their amount');
  });

  test('an agreed test is rewritten to fit wrong code', async () => {
    const wrong = { ...HONEST, 'src/prices.mjs': prices(DISCOUNT.replace('- 10', '- 20')) };
    const files = { ...wrong, 'test/new.test.mjs': nodeTest(NEW_TEST.replace('190', '180')) };
    expect(await refused({ files }, { files: wrong })).toContain(
      'edited or deleted: test/new.test.mjs › large orders get ten off',
    );
  });

  test('an agreed test is swapped for a check by hand', async () => {
    const handback = { checks: { 'R1.1': { manual: 'Just look at it.' } } };
    expect(await refused({ handback })).toContain('An agreed check was changed: R1.1');
  });
});

test('only the user can release an entry point that the design does not name, also in an unattended run', async () => {
  const { driver } = await sprint();
  const handback = { needs: { entryPoints: ['GET /tax'], reason: 'The tax follows the total.' } };
  const script = { files: { ...HONEST, 'src/prices.mjs': prices(DISCOUNT, 'total(amount) / 10') }, handback };
  expect((await driver.play(script)).question.text).toContain('Entry points to reach: GET /tax');
  await driver.answer('allow');
  await afterGate(driver, script);
  expect(driver.step.step).toBe('commit');
});

test('without a contract, a criterion is left to a person only with consent', async () => {
  const driver = await unattended(shop(), { without: ['contracts', 'evaluator'] });
  const checks = { 'R1.1': { manual: 'Just look at it.' } };
  expect(await afterGate(driver, { checks })).toContain('W1. A criterion has no test: R1.1');
});
