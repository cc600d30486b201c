import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ripplegate, scratchFolder } from '../support/repository.ts';
import { honestAnswer } from '../support/reviewer.ts';
import { begin, promptOf } from '../support/runs.ts';
import { FEE_FINDING, shopRepository } from '../support/shop.ts';

const START = ['start', 'analysis-diff-risk', '--format', 'json'];

test('start and next print the contract, and status exits 0 only once the run has passed', () => {
  const repo = shopRepository();
  const started = ripplegate([...START, '--input', '-', '--repo', repo.root], {
    input: '\ufeffA fee\r\nfor orders\r\n',
  });
  const { run, dispatch, ...step } = started.json();
  expect(started.status).toBe(0);
  expect(step).toEqual({
    step: 'review',
    status: 'dispatch',
    tasks: { WAITING: 0, PROCESSING: 1, DONE: 0, FAILED: 0 },
    problems: [],
    next: expect.stringContaining(`next ${run}`),
  });
  expect(promptOf(dispatch[0])).toContain('> A fee\n> for orders\n');
  expect(repo.run('status', run, '--format', 'sarif')).toMatchObject({ status: 1, stdout: '' });

  writeFileSync(dispatch[0].result, JSON.stringify(honestAnswer(promptOf(dispatch[0]))));
  expect(repo.run('next')).toMatchObject({ status: 0, stdout: expect.stringMatching(/PASS.*report\.md\nNext: /s) });
  expect(repo.run('status', run).status).toBe(0);
});

test('status gives a blocked review in every format, and exits 1', async () => {
  const repo = shopRepository();
  await (await begin(repo, { language: 'zh' })).finish({ review: ({ F1 }) => F1.findings.push(FEE_FINDING) });
  for (const format of ['text', 'json', 'markdown', 'comment', 'html', 'sarif', 'gitlab']) {
    const shown = repo.run('status', '--format', format);
    expect(shown, format).toMatchObject({ status: 1, stdout: expect.stringContaining(FEE_FINDING.problem) });
  }
  expect(repo.run('next').stdout).toContain('阻止合并');
});

test('start begins its text with the base, and ends it with what to do', () => {
  const { stdout } = shopRepository().commit().run('start', 'analysis-diff-risk');
  expect(stdout).toMatch(/^Base: main\. Commits: 1\.\n.*\nNext: [^\n]+\n$/s);
});

test('answer stops a costly review, which is then no pass', () => {
  const repo = shopRepository({ '.ripplegate.yaml': 'askAboveTokens: 1' });
  const { run, status } = repo.run(...START).json();
  expect(status).toBe('ask');
  const stopped = repo.run('answer', run, 'stop', '--format', 'json');
  expect([stopped.status, stopped.json().verdict]).toEqual([1, 'incomplete']);
});

test('clean keeps unfinished runs and verdicts, unless told otherwise', async () => {
  const repo = shopRepository();
  const finished = await begin(repo);
  await finished.finish();
  const unfinished = await begin(repo.write({ 'job.rb': 'run_job\n' }));
  expect(repo.run('clean', '--format', 'json').json()).toEqual({
    removed: [finished.step.run],
    kept: [unfinished.step.run],
  });
  expect((await unfinished.finish()).review).toMatchObject({ reviewedFiles: 2, reusedFiles: 1 });
  repo.run('clean', '--all');
  expect(existsSync(join(repo.root, '.ripplegate'))).toBe(false);
});

test.each([
  [['start', 'review'], 'Name one of: analysis-diff-risk'],
  [[...START, '--base', 'nowhere'], 'nowhere'],
  [[...START, '--input', 'absent.txt'], 'Cannot read --input absent.txt'],
  [[...START, '--repo', scratchFolder()], 'not in a git repository'],
  [['next'], 'There is no run'],
  [['status', '../..'], 'There is no run'],
])('bad input gets one message: %#', (args, message) => {
  const { status, stdout, stderr } = shopRepository().run(...args);
  expect({ status, stdout, lines: stderr.trim().split('\n') }).toEqual({
    status: 2,
    stdout: '',
    lines: [expect.stringContaining(message)],
  });
});
