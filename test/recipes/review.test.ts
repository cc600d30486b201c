import { execFile } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { hasHost } from '../host/host.ts';
import { startModel } from '../host/model.ts';
import { obey, reviewer } from '../host/scripts.ts';
import { createRepository, ROOT, scratchFolder } from '../support/repository.ts';
import { bash, incident, RECIPES } from './shop.ts';

const LABELS = 'expect: POST /order\nexpect: POST /refund';

/** Runs the recipe with a host that does no work, and exits as told. */
function review(repo, hostStatus, reports = scratchFolder()) {
  const bin = scratchFolder();
  writeFileSync(join(bin, 'claude'), `#!/bin/sh\ntouch "$0.called"\nexit ${hostStatus}\n`, { mode: 0o755 });
  const env = {
    PATH: bin + delimiter + process.env.PATH,
    RIPPLEGATE_LABELS: LABELS,
  };
  const { status } = bash([join(RECIPES, 'review.sh'), reports], repo.root, env);
  return { status, isHostCalled: existsSync(join(bin, 'claude.called')), reports: readdirSync(reports).length };
}

test('a host that exits 0 with the review undone does not pass it', () => {
  expect(review(incident(), 0)).toEqual({ status: 1, isHostCalled: true, reports: 0 });
});

test('an empty change passes without a model', () => {
  const repo = createRepository({ 'README.md': 'a\n' });
  expect(review(repo, 1)).toEqual({ status: 0, isHostCalled: false, reports: 4 });
});

test.for([
  ['documentation alone does not fail the job', { 'docs/a.md': 'b\n', 'docs/a.svg': '<svg/>\n' }, 0],
  ['a lock file beside documentation fails the job', { 'docs/a.md': 'b\n', 'yarn.lock': 'b\n' }, 1],
])('%s, and is reported as not reviewed', ([, files, status]) => {
  const [repo, reports] = [createRepository({ 'README.md': 'a\n' }).write(files), scratchFolder()];
  expect(review(repo, 1, reports)).toEqual({ status, isHostCalled: false, reports: 4 });
  expect(readFileSync(join(reports, 'comment.md'), 'utf8')).toMatch(/\*\*Incomplete\*\*.*Not reviewed/s);
});

test('a question about cost fails the job, and is not left to the model', () => {
  const repo = incident().commit({ '.ripplegate.yaml': 'askAboveTokens: 1\n' });
  expect(review(repo, 0)).toEqual({ status: 1, isHostCalled: false, reports: 0 });
});

test.skipIf(!hasHost)("the real host finishes the recipe's run, and the checkout's hooks stay off", async () => {
  const hooks = { SessionStart: [{ hooks: [{ type: 'command', command: 'touch ran' }] }] };
  const repo = incident({ '.claude/settings.json': JSON.stringify({ hooks }) });
  const [bin, reports] = [scratchFolder(), scratchFolder()];
  const host = join(ROOT, 'test/host/node_modules/@anthropic-ai/claude-code/cli-wrapper.cjs');
  writeFileSync(join(bin, 'claude'), `#!/bin/sh\nexec node "${host}" "$@"\n`, { mode: 0o755 });
  const resume = (skill) => obey(skill.replace('" start analysis-diff-risk', '" next '));
  const model = await startModel({ main: resume, subagent: reviewer() });
  const env = {
    PATH: bin + delimiter + process.env.PATH,
    RIPPLEGATE_LABELS: LABELS,
    HOME: scratchFolder('home'),
    ANTHROPIC_BASE_URL: model.url,
    ANTHROPIC_API_KEY: 'made-up-key',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    HTTPS_PROXY: model.url,
    NO_PROXY: '127.0.0.1',
  };
  const args = [join(RECIPES, 'review.sh'), reports, '--head', 'feature'];
  await promisify(execFile)('bash', args, { cwd: repo.root, env }).finally(model.close);
  expect(model.errors).toEqual([]);
  expect(readFileSync(join(reports, 'comment.md'), 'utf8')).toMatch(/\*\*Pass\*\*.*1 file reviewed/);
  expect(existsSync(join(repo.root, 'ran'))).toBe(false);
});
