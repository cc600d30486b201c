import { spawn } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test, vi } from 'vitest';
import { stringify } from 'yaml';
import { NOTE_SCENARIOS, notesApp, processesOf, requireBrowser } from '../../support/browser.ts';
import { shop, TEST_COMMAND, unattended } from '../../support/delivery.ts';
import { createRepository, LAUNCHER, ripplegate, scratchFolder } from '../../support/repository.ts';

beforeEach((context) => void requireBrowser(context));

const TEST = `import assert from 'node:assert';
import { test } from 'node:test';
import { withNote } from '../notes.mjs';
test('adds a note', () => assert.equal(withNote([], 'a')[0].text, 'a'));
test('counts notes', () => assert.equal(withNote([], 'a').length, 1));
`;
const building = (fault?) => ({
  prd: {
    title: 'Notes',
    size: 'change',
    summary: 'People keep notes.',
    requirements: {
      R1: { title: 'Notes', criteria: { 'R1.1': 'An added note is listed.', 'R1.2': 'The API counts the notes.' } },
    },
  },
  design: {
    title: 'Notes',
    approach: 'One server and one page.',
    start: 'node server.mjs',
    tasks: {
      T1: { title: 'Notes', notes: 'Build the whole app.', requirements: ['R1'], create: Object.keys(notesApp()) },
    },
  },
  checks: {
    'R1.1': { manual: 'Only a browser shows the list. Add a note and look.' },
    'R1.2': { file: 'test/notes.test.mjs', test: 'counts notes' },
  },
  files: { ...notesApp(fault), 'test/notes.test.mjs': TEST },
});

const reason = 'So the recorded scenario shows.';
const pass = (scenario) => ({ verdict: 'pass', scenario, reason });
const scoring = (scores = {}) =>
  Object.fromEntries(
    Object.entries({ depth: 8, functionality: 8, visual: 8, code: 8, ...scores }).map(([name, score]) => [
      name,
      { score, reason },
    ]),
  );

async function deliver(script, settings = {}) {
  const delivery = { commands: { test: TEST_COMMAND }, contracts: false };
  const repo = createRepository({ '.ripplegate.yaml': stringify({ delivery, app: { waitSeconds: 3, ...settings } }) });
  const driver = await unattended(repo, { words: 'Notes' });
  const tools = {
    repo,
    driver,
    playTo: (name, next) => driver.play(next, ({ step }) => step === name),
    drive: (input) => ripplegate(['drive', driver.step.run], { cwd: repo.root, input }),
    judge(criteria, more = {}) {
      writeFileSync(driver.step.dispatch[0].result, stringify({ criteria, scores: scoring(), ...more }));
      return driver.next();
    },
  };
  await tools.playTo('explore', script);
  expect(driver.step).toMatchObject({ step: 'explore', problems: [] });
  return tools;
}

test('a dead button reaches the generator with its evidence, and the mended app lacks only a signature', async () => {
  const { repo, driver, drive, judge, playTo } = await deliver(building('dead button'));
  const first = drive(NOTE_SCENARIOS.add + NOTE_SCENARIOS.count);
  expect(first).toMatchObject({ status: 1, stdout: expect.stringMatching(/add: FAILED at step 4.*count: passed/s) });
  const fail = { verdict: 'fail', scenario: 'add', reason: 'The button has no handler.' };
  await judge({ 'R1.1': pass('add'), 'R1.2': { ...fail, where: 'nowhere.js:1' } });
  expect(driver.prompt()).toMatch(/R1.1: its scenario add failed.*R1.2: where must name a file/s);
  await judge({ 'R1.1': { ...fail, where: 'page.html:9' }, 'R1.2': pass('count') });
  await playTo('build');
  expect(driver.prompt()).toMatch(
    /R1.1 fails in the running app.*3\. click: button "Add".*Expected: the page shows Buy milk.*Seen: it does not.*Where: page.html:9/s,
  );

  await playTo('explore', building());
  expect(driver.prompt()).toMatch(/`failed-before-1` passes.*`kept-R1.2` passes/s);
  await judge({ 'R1.1': pass('failed-before-1'), 'R1.2': pass('kept-R1.2') });
  // R1.1 has no test, and its scenario does not stand in for a person's signature.
  expect(await driver.play(building())).toMatchObject({ passed: false });
  // /test replays the scenarios, and does not ask the evaluator again about the same commit.
  expect(driver.done.slice(driver.done.indexOf('verify'))).toSatisfy(
    (steps) => steps.includes('launch') && !steps.includes('explore'),
  );
  const report = readFileSync(join(repo.root, 'docs/deliveries/notes/report.md'), 'utf8');
  expect(report).toMatch(/R1.1 passed its replayed scenario: open: \/.*Visual design: 8 of 10/s);
  expect(report).toMatch(/Add a note and look\. \| unverified \|.*\| passed \|/s);
  expect(processesOf(repo.root)).toEqual([]);
});

test('an evaluator that approves without looking is rejected, and the run fails', async () => {
  const { driver, drive, judge } = await deliver(building());
  await judge({ 'R1.1': pass('add'), 'R1.2': { verdict: 'unreachable', reason } });
  expect(driver.prompt()).toMatch(/You have not used the app.*R1.1 names no recorded scenario/s);
  drive(`${NOTE_SCENARIOS.count}glance:\n  - open: /\n  - gone: Error\n`);
  await judge({ 'R1.1': pass('glance'), 'R1.2': pass('count') });
  expect(driver.prompt()).toMatch(/You have not looked at the app.*glance asserts nothing/s);
  expect(await judge({ 'R1.1': pass('count'), 'R1.2': pass('count') })).toMatchObject({
    status: 'failed',
    passed: false,
  });
});

test("one low score fails the sprint by the project's own rubric, and a scenario that breaks is judged anew", async () => {
  const rubric = { visual: { threshold: 9, examples: { 9: 'It looks like our style guide.' } } };
  const { driver, drive, judge, playTo } = await deliver(building(), { rubric });
  expect(driver.prompt()).toMatch(/`visual` \(needs 9\)[^\n]*\n- 9: It looks like our style guide.\n\n/);
  drive(NOTE_SCENARIOS.add + NOTE_SCENARIOS.count);
  await judge({ 'R1.1': pass('add'), 'R1.2': pass('count') });
  await playTo('build');
  expect(driver.prompt()).toContain('The app scores 8 of 10 for visual, and needs 9.');
  await playTo('explore', building('renamed button'));
  expect(driver.prompt()).toMatch(/`kept-R1.1`. That now FAILS.*Expected: the page shows button "Add"/s);
});

test('a pass that does not hold in a fresh build is a failure', async () => {
  const { repo, driver, drive, judge, playTo } = await deliver(building());
  drive(NOTE_SCENARIOS.add + NOTE_SCENARIOS.count);
  await judge({ 'R1.1': pass('add'), 'R1.2': pass('count') });
  repo.write({
    '.ripplegate.yaml': stringify({
      delivery: { commands: { test: TEST_COMMAND } },
      app: { reset: `echo '[{}]' > notes.json` },
    }),
  });
  await playTo('build');
  expect(driver.prompt()).toMatch(/R1.2 passed once, and fails when replayed.*Seen: 200 {"count":2}/s);
});

test('neither the app nor the browser outlives a killed drive', async ({ skip }) => {
  if (process.platform !== 'linux') skip('only Linux lists processes by folder');
  const { repo, driver } = await deliver(building());
  const temporary = scratchFolder();
  const options = { cwd: repo.root, env: { ...process.env, TMPDIR: temporary } };
  const child = spawn(process.execPath, [LAUNCHER, 'drive', driver.step.run], options);
  child.stdin.end('slow:\n  - open: /\n  - wait: 30\n  - wait: 30\n');
  const patiently = { timeout: 60_000, interval: 200 };
  await vi.waitFor(() => expect(processesOf(temporary).join()).toContain('--type=renderer'), patiently);
  expect(processesOf(repo.root).join()).toContain('server.mjs');
  child.kill('SIGKILL');
  await vi.waitFor(() => expect([...processesOf(repo.root), ...processesOf(temporary)]).toEqual([]), patiently);
});

test('an app that does not start goes back to the generator, unless its guessed command never worked', async () => {
  const own = await unattended(shop({}, { commands: { test: TEST_COMMAND, start: 'echo No module; exit 1' } }));
  await own.play({}, () => own.done.includes('launch'));
  expect(own.prompt()).toMatch(/The app does not start.*No module/s);

  const guessed = await unattended(shop({ 'package.json': '{"scripts": {"start": "node server.js"}}' }));
  const message = expect.stringContaining('The app was not used: "npm start" does not start it');
  expect(await guessed.play()).toMatchObject({ passed: true, message });
});
