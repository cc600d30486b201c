import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { requireProgram } from '../support/programs.ts';
import { createRepository, scratchFolder } from '../support/repository.ts';
import { bash, incident, RECIPES, recipe, toolSource } from './shop.ts';

const [origin, RIPPLEGATE_SOURCE] = [incident(), toolSource()];
const head = origin.git('rev-parse', 'feature');
origin.git('update-ref', 'refs/pull/7/head', head);

/** Runs a job's own shell lines in a checkout such as its runner makes. */
function runJob(script, branch, env) {
  const checkout = createRepository();
  checkout.git('remote', 'add', 'origin', origin.root);
  checkout.git('fetch', '--quiet', 'origin', branch);
  checkout.git('checkout', '--quiet', '--detach', 'FETCH_HEAD');
  const reports = join(checkout.root, 'ripplegate-report');
  return {
    ...bash(['-eo', 'pipefail', '-c', script], checkout.root, { RIPPLEGATE_SOURCE, ...env }),
    checkout,
    reports,
  };
}

function onGitHub(labels) {
  const { steps } = parse(recipe('github-actions.yml')).jobs.ripplegate;
  const env = { NUMBER: '7', HEAD_COMMIT: head, GITHUB_BASE_REF: 'main', RUNNER_TEMP: scratchFolder('runner temp') };
  return runJob(steps.find(({ name }) => name === 'Check the change').run, 'main', {
    ...env,
    LABELS: JSON.stringify(labels),
  });
}

function onGitLab(labels) {
  const env = { CI_COMMIT_SHA: head, CI_MERGE_REQUEST_TARGET_BRANCH_NAME: 'main', TMPDIR: scratchFolder() };
  const { script } = parse(recipe('gitlab-ci.yml')).ripplegate;
  return runJob(script.join('\n'), 'feature', { ...env, CI_MERGE_REQUEST_LABELS: labels.join(',') });
}

describe.each([
  ['GitHub', onGitHub],
  ['GitLab', onGitLab],
])('the job on %s', (_, run) => {
  test('blocks the incident and leaves every report, until a label dismisses the finding', () => {
    const blocked = run(['bug', 'expect: POST /order']);
    expect(blocked).toMatchObject({ status: 1, output: expect.stringMatching(/not intended \(1\)\s+- POST \/refund/) });
    expect(readdirSync(blocked.reports)).toEqual(['code-quality.json', 'comment.md', 'report.html', 'report.sarif']);
    const issues = JSON.parse(readFileSync(join(blocked.reports, 'code-quality.json'), 'utf8'));

    const dismissed = run(['expect: POST /order', ...issues.map(({ fingerprint }) => `dismiss: ${fingerprint}`)]);
    expect(dismissed).toMatchObject({ status: 0, output: expect.stringContaining('dismissed for this change only') });
  });

  test('passes what labels expect, and takes each label as text', () => {
    const odd = `$(touch ran) \`touch ran\`; "a' * --fail-on`;
    const { status, output, checkout } = run(['expect: POST /order', 'expect:POST /refund', `expect: ${odd}`]);
    expect({ status, output }).toEqual({ status: 0, output: expect.stringContaining(odd) });
    expect(existsSync(join(checkout.root, 'ran'))).toBe(false);
  });
});

test('bad input fails the job, and leaves no report', () => {
  const reports = scratchFolder();
  const run = bash([join(RECIPES, 'check.sh'), reports, '--base', 'nope'], origin.root);
  expect([run.status, readdirSync(reports)]).toEqual([2, []]);
});

test('the workflow passes actionlint, and puts no expression into a shell line', (context) => {
  const { steps } = parse(recipe('github-actions.yml')).jobs.ripplegate;
  expect(steps.filter(({ run }) => run?.includes('${{'))).toEqual([]);
  const actionlint = requireProgram(context, 'actionlint');
  expect(execFileSync(actionlint, [join(RECIPES, 'github-actions.yml')], { encoding: 'utf8' })).toBe('');
});

test('the scripts pass shellcheck', (context) => {
  const args = ['--external-sources', 'check.sh', 'review.sh', 'pre-push', '--check-sourced'];
  expect(execFileSync(requireProgram(context, 'shellcheck'), args, { cwd: RECIPES, encoding: 'utf8' })).toBe('');
});
