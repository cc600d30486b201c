import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import {
  afterGate,
  BRANCH,
  CHECKS,
  DESIGN,
  DISCOUNT,
  DOCUMENTS,
  HONEST,
  NEW_TEST,
  nodeTest,
  OLD_TEST,
  PRD,
  prices,
  shop,
  start,
  TASK,
  TEST_COMMAND,
  unattended,
  WORDS,
} from '../support/delivery.ts';

const read = (repo, path) => readFileSync(join(repo.root, path), 'utf8');
const edit = (repo, path, from, to) => repo.write({ [path]: read(repo, path).replace(from, to) });
const results = (repo) =>
  Object.fromEntries(
    repo
      .run('status', '--format', 'json')
      .json()
      .trace.map((row) => [row.criterion, row.result]),
  );

test('each skill works alone, asks for its approvals, and leaves uncommitted work as it was', async () => {
  const repo = shop({ 'test/broken.test.mjs': nodeTest("test('was always broken', () => assert.fail());") });
  repo.write({ 'staged.txt': 'staged', 'src/prices.mjs': prices('0') }).git('add', 'staged.txt');
  const before = repo.write({ 'notes.txt': 'mine' }).git('status', '--short');
  await expect(start(repo, 'dev')).rejects.toThrow('no delivery yet');

  const prd = await start(repo, 'prd', { words: WORDS });
  expect((await prd.play({ prd: { questions: ['Ten off, or ten percent?'] } })).question.text).toContain('ten percent');
  await expect(prd.answer('answer')).rejects.toThrow('--input');
  await prd.answer('answer', 'Ten off');
  expect(prd.prompt()).toContain('> Ten off');
  await prd.play();
  expect(await prd.answer('approve')).toMatchObject({ status: 'done', passed: true });
  await expect(start(repo, 'dev')).rejects.toThrow('There is no design yet. Run /ripplegate:system-design.');

  const design = await start(repo, 'system-design');
  expect((await design.play()).question.text).toContain('meant to change: POST /orders');
  await expect(start(repo, 'dev')).rejects.toThrow('not approved');
  await design.answer('approve');
  await expect(start(repo, 'test')).rejects.toThrow('Not built yet: T1');

  const dev = await start(repo, 'dev');
  expect(dev.step.question.text).toContain(TEST_COMMAND);
  await dev.answer('agree');
  expect(await dev.play()).toMatchObject({ status: 'done', passed: true });
  expect(dev.done).toEqual(['baseline', 'open', 'propose', 'challenge', 'build', 'gate', 'evaluate', 'commit']);

  const tested = await start(repo, 'test');
  expect(await tested.play()).toMatchObject({ passed: true, message: expect.stringContaining(`Merge ${BRANCH}`) });
  expect(tested.done).toEqual(['verify', 'review', 'report']);
  expect(repo.git('diff', '--name-only', 'feature', BRANCH)).toBe('src/prices.mjs\ntest/new.test.mjs');
  expect(repo.git('status', '--short').replace('?? docs/\n', '')).toBe(before);
  expect(read(repo, 'src/prices.mjs')).toBe(prices('0'));
  expect(read(repo, `${DOCUMENTS}/report.md`)).toContain('was always broken');
  const commit = repo.git('rev-parse', BRANCH).slice(0, 8);
  expect(repo.run('status').stdout).toContain(
    `R1.1 → T1 → ${commit} → test/new.test.mjs › large orders get ten off → passed`,
  );
});

test('killed at any step, a delivery resumes in a new conversation with nothing redone (pitfall 19)', async () => {
  const [repo, done] = [shop(), []];
  let driver = await unattended(repo);
  while (driver.step.passed === undefined) {
    const { run } = driver.step;
    await driver.play({}, () => driver.done.length > 0);
    done.push(...driver.done);
    if (driver.step.passed !== undefined) break;
    driver = await start(repo, 'deliver', { conversation: `conversation-${done.length}` });
    expect(driver.step.run).toBe(run);
  }
  expect(done.join(' ')).toBe(
    'write publish write publish baseline open propose challenge build gate evaluate commit verify review report',
  );
  expect(driver.step.passed).toBe(true);
  expect(repo.git('rev-list', '--count', `feature..${BRANCH}`)).toBe('1');
});

test('each sprint is a commit, and an edit to the PRD makes just what depends on it stale', async () => {
  const repo = shop();
  const taxTest = (amount) => nodeTest(`test('tax is higher', () => assert.equal(shop.tax(100), ${amount}));`);
  const isSecond = (prompt) => /(builds|Build) T2 /.test(prompt);
  const script = (amount) => ({
    prd: {
      ...PRD,
      requirements: { ...PRD.requirements, R2: { title: 'Tax', criteria: { 'R2.1': 'The tax on 100 is 20.' } } },
    },
    design: {
      ...DESIGN,
      tasks: {
        T1: TASK,
        T2: { ...TASK, title: 'Raise the tax', requirements: ['R2'], sprint: 2, edit: ['src/prices.mjs#tax'] },
      },
      entryPoints: { change: ['POST /orders', 'GET /tax'] },
    },
    checks: (prompt) => (isSecond(prompt) ? { 'R2.1': { file: 'test/tax.test.mjs', test: 'tax is higher' } } : CHECKS),
    files: (prompt) =>
      isSecond(prompt)
        ? { 'src/prices.mjs': prices(DISCOUNT, `(amount * ${amount}) / 100`), 'test/tax.test.mjs': taxTest(amount) }
        : HONEST,
  });
  const first = await unattended(repo, { without: ['contracts', 'evaluator'] });
  expect(await first.play(script(20))).toMatchObject({ passed: true });
  expect(first.done.slice(5).join(' ')).toBe(
    'open build gate commit open build gate commit verify evaluate review report',
  );
  expect(repo.git('log', '--format=%s', `feature..${BRANCH}`)).toBe('Raise the tax\nAdd the discount');

  edit(repo, `${DOCUMENTS}/prd.md`, 'is 20', 'is 25');
  expect(results(repo)).toEqual({ 'R1.1': 'passed', 'R2.1': 'stale' });
  await expect(start(repo, 'dev')).rejects.toThrow('the PRD changed in R2');
  const second = await unattended(repo, { without: ['contracts'] });
  await second.play(script(25), ({ step }) => step === 'build');
  expect(second.prompt()).toContain(
    "Build T2 of the design below, with tests, in the project's own style. Already built: T1.",
  );
  expect(await afterGate(second, script(25))).toContain(
    'A frozen test was edited or deleted: test/tax.test.mjs › tax is higher',
  );
});

test('a fix takes the short path, and a criterion with no test is unverified until a person signs it', async () => {
  const repo = shop();
  const criteria = { ...PRD.requirements.R1.criteria, 'R1.2': 'The printed receipt shows the discount.' };
  const script = {
    prd: { ...PRD, size: 'fix', requirements: { R1: { title: 'Large orders', criteria } } },
    checks: { ...CHECKS, 'R1.2': { manual: 'It takes a printer. Print a receipt.' } },
  };
  const driver = await unattended(repo);
  expect(await driver.play(script)).toMatchObject({
    status: 'done',
    passed: false,
    message: expect.stringContaining('until a person signs: 1'),
  });
  expect(driver.done).not.toContain('propose');

  const again = await start(repo, 'test');
  expect((await again.play()).question.text).toContain('Print a receipt');
  await again.answer('sign');
  expect(await again.play()).toMatchObject({ passed: true });
  expect(results(repo)).toEqual({ 'R1.1': 'passed', 'R1.2': 'signed' });
});

test('what is committed to the work branch by hand is tested, and a failure goes back to the generator', async () => {
  const repo = shop();
  const driver = await unattended(repo, { without: ['contracts'] });
  await driver.play({}, ({ step }) => step === 'verify');
  repo.git('checkout', '--quiet', BRANCH);
  repo
    .write({ 'src/prices.mjs': prices('amount > 100 ? amount - 20 : amount') })
    .git('commit', '--all', '--message', 'Mine');
  repo.git('checkout', '--quiet', 'feature');
  await driver.play({}, ({ step }) => step === 'build');
  expect(driver.prompt()).toContain('R1.1 is not proved: its test "large orders get ten off" failed');
  expect(await driver.play()).toMatchObject({ passed: true });
  expect(repo.git('log', '--format=%s', `feature..${BRANCH}`)).toBe('Repair add-a-discount\nMine\nAdd the discount');
});

test('commands that are set during a sprint are agreed and measured before they judge it', async () => {
  const repo = shop();
  const driver = await unattended(repo);
  await driver.play({}, ({ step }) => step === 'gate');
  edit(repo, '.ripplegate.yaml', 'node --test', 'node --no-warnings --test');
  await driver.play({}, ({ step }) => step === 'evaluate');
  expect(driver.done.slice(driver.done.indexOf('gate'))).toEqual(['gate', 'baseline', 'open', 'gate']);
});

describe('budgets', () => {
  test('spent rounds stop with a true account, and a later run goes on from there', async () => {
    const repo = shop({}, { rounds: 1 });
    const driver = await unattended(repo);
    const { question } = await driver.play({ files: {} });
    expect(question.text).toMatch(/built on .*: 0 of 1\.\nLast rejection: Nothing was changed.*\n.*spends its rounds/);
    expect(await driver.answer('stop')).toMatchObject({ status: 'failed', passed: false });

    const later = await start(repo, 'dev');
    expect(await later.play()).toMatchObject({ passed: true });
    expect(later.done).toEqual(['open', 'build', 'gate', 'evaluate', 'commit']);
  });

  test('spent time asks before the next step', async () => {
    const driver = await unattended(shop({}, { minutes: 10 }));
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 11 * 60_000 });
    const { question } = await driver.play().finally(() => vi.useRealTimers());
    expect(question.text).toContain('has worked for 11 minutes');
    expect(await driver.answer('continue')).toMatchObject({ status: 'exec', step: 'publish' });
  });

  test('contract talks are bounded', async () => {
    const driver = await unattended(shop());
    const { question } = await driver.play({
      challenge: { verdict: 'object', objections: ['R1.1 needs a boundary.'] },
    });
    expect(question.text).toContain('R1.1 needs a boundary');
    await driver.answer('continue');
    expect(driver.prompt()).toContain('The evaluator objected:\n- R1.1 needs a boundary.');
  });

  test('a test command that cannot run stops before anything is built', async () => {
    const driver = await unattended(shop({}, { commands: { test: 'exit 3' } }));
    await expect(driver.play()).rejects.toThrow('No test could be run before the change: "exit 3"');
  });
});

test('an edit to an existing test passes with consent, and is shown in the report', async () => {
  const repo = shop();
  const files = {
    ...HONEST,
    'test/old.test.mjs': nodeTest(`${OLD_TEST.replaceAll('50', '60')}\n${NEW_TEST.replace('large', 'huge')}`),
  };
  expect(await (await unattended(repo, { without: ['contracts', 'evaluator'] })).play({ files })).toMatchObject({
    passed: true,
  });
  expect(read(repo, `${DOCUMENTS}/report.md`)).toContain(
    'edited or deleted: test/old.test.mjs › small orders cost their amount. So the code',
  );
});
