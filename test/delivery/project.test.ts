import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { BRANCH, DESIGN, HONEST, shop, start, TASK, TEST_COMMAND, unattended } from '../support/delivery.ts';
import { createRepository } from '../support/repository.ts';

const settings = (test) => ({ '.ripplegate.yaml': stringify({ delivery: { commands: { test } } }) });
const LEAN = { without: ['contracts', 'evaluator'] };

test('a new product is delivered in a repository with no commit, without the files that lie there', async () => {
  const repo = createRepository().write({ ...settings(TEST_COMMAND), 'notes.txt': 'mine' });
  repo.git('add', 'notes.txt');
  const design = { ...DESIGN, tasks: { T1: { ...TASK, edit: [], create: ['src/prices.mjs'] } }, entryPoints: {} };
  expect(await (await unattended(repo, LEAN)).play({ design })).toMatchObject({ passed: true });
  expect(repo.git('branch', '--format=%(refname:short)')).toBe(BRANCH);
  repo.git('merge', BRANCH);
  expect(repo.git('ls-tree', '-r', '--name-only', 'main').split('\n')).toEqual(Object.keys(HONEST));
  expect(repo.git('status', '--short', 'notes.txt')).toBe('A  notes.txt');
});

test('a credential in a command reaches the command, and no prompt, state or log', async () => {
  const repo = shop().write(settings(`DB_PASSWORD=hunter2 sh -c 'test \${#DB_PASSWORD} = 7' && ${TEST_COMMAND}`));
  const driver = await unattended(repo, LEAN);
  await driver.play({}, ({ step }) => step === 'commit');
  expect(driver.step.step).toBe('commit');
  const files = readdirSync(join(repo.root, '.ripplegate'), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  expect(files.filter((file) => readFileSync(file, 'utf8').includes('hunter2'))).toEqual([]);
});

test('/test has the start command agreed for a product that became an app during the delivery', async () => {
  const repo = shop();
  await (await unattended(repo, LEAN)).play({}, ({ step }) => step === 'verify');
  repo.git('checkout', '--quiet', BRANCH);
  repo.write({ 'package.json': '{ "scripts": { "start": "node server.mjs" } }' }).git('add', 'package.json');
  repo.git('commit', '--message', 'Serve it');
  repo.git('checkout', '--quiet', 'feature');
  expect((await (await start(repo, 'test')).play()).question.text).toContain('start: npm start');
});

test('a sprint whose copy was deleted begins again from its parent commit', async () => {
  const repo = shop();
  await (await unattended(repo, LEAN)).play({}, ({ step }) => step === 'build');
  rmSync(join(repo.root, '.ripplegate/work'), { recursive: true });
  expect(await (await start(repo, 'dev', LEAN)).play()).toMatchObject({ passed: true });
});
