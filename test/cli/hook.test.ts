import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { decidePermission } from '../../script/cli/hooks/permission.ts';
import { holdConversation } from '../../script/cli/hooks/stop.ts';
import { LAUNCHER, ROOT, ripplegate, scratchFolder } from '../support/repository.ts';
import { begin } from '../support/runs.ts';
import { PRICES, shopRepository } from '../support/shop.ts';

delete process.env.CLAUDE_PROJECT_DIR;

describe('PreToolUse', async () => {
  const repo = shopRepository();
  const run = await begin(repo);
  symlinkSync(run.path(), join(repo.root, 'alias'));
  symlinkSync(scratchFolder(), run.path('outside'));
  const decide = async (tool_name, tool_input) =>
    (await decidePermission({ cwd: repo.root, tool_name, tool_input }))?.hookSpecificOutput.permissionDecision;
  const launch = (rest) => decide('Bash', { command: `node "${LAUNCHER}" ${rest}` });

  test.each([
    'start analysis-diff-risk',
    'start analysis-diff-risk --base HEAD~1 --head origin/main --lang zh --input .ripplegate/input.txt',
    'next --ended --format json --repo src',
    'status',
  ])('approves %s', async (rest) => {
    expect(await launch(rest)).toBe('allow');
  });

  test.each([
    'start analysis-diff-risk --dismiss abc',
    'start analysis-diff-risk --expect "POST /refund"',
    'start analysis-diff-risk --fresh',
    'start analysis-diff-risk --input .env',
    'start analysis-diff-risk "some words"',
    'answer RUN all',
    'exec RUN',
    'clean --all',
    'next --repo /',
    'next --repo ~',
    'next --repo alias/outside',
    'next --repo alias/outside/..',
    'next; true',
    'next && true',
    'next | cat',
    'next > out',
    'next\ntrue',
    'next "$(true)"',
    'next `true`',
    'next *',
  ])('leaves to the user: %s', async (rest) => {
    expect(await launch(rest)).toBeUndefined();
  });

  test('approves the printed command, but no other script or option of node', async () => {
    expect(await decide('Bash', { command: run.step.next.split('run: ')[1] })).toBe('allow');
    for (const start of ['node ripplegate.mjs', `node -r ./x.js ${LAUNCHER}`, `A=b node ${LAUNCHER}`]) {
      expect(await decide('Bash', { command: `${start} next` })).toBeUndefined();
    }
  });

  test("approves reads of the run's own files only", async () => {
    expect(await decide('Read', { file_path: run.step.dispatch[0].prompt })).toBe('allow');
    expect(await decide('Read', { file_path: run.path('outside/file') })).toBeUndefined();
    expect(await decide('Glob', { path: run.path('code'), pattern: '../../../../*' })).toBeUndefined();
  });

  test('denies writes to state by any name, and approves a result only while it is dispatched', async () => {
    const write = (file_path) => decide('Write', { file_path });
    const state = [
      run.path('run.yaml'),
      'alias/plan.yaml',
      '.RippleGate/settled/x.yaml',
      run.path('results/review-1-2.yaml'),
    ];
    for (const path of state) expect(await write(path), path).toBe('deny');
    for (const path of [PRICES, '.ripplegate.yaml', '.ripplegate/input.txt']) expect(await write(path)).toBeUndefined();
    const [{ result }] = run.step.dispatch;
    expect(await write(result)).toBe('allow');
    await run.finish();
    expect(await write(result)).toBe('deny');
  });
});

describe('Stop', () => {
  const stop = async (repo, session_id, more) =>
    (await holdConversation({ cwd: repo.root, session_id, ...more }))?.decision;

  test('holds only the owner, and nobody if there is none', async () => {
    const repo = shopRepository();
    const run = await begin(repo);
    expect([await stop(repo, ''), await stop(repo, 'one')]).toEqual([undefined, undefined]);
    await run.next({ conversation: 'one' });
    expect([await stop(repo, 'one'), await stop(repo, 'two')]).toEqual(['block', undefined]);
    await run.finish();
    expect(await stop(repo, 'one')).toBeUndefined();
  });

  test('lets go while subagents run, when nothing moves, and when the user is asked', async () => {
    const repo = shopRepository();
    await begin(repo, { conversation: 'one' });
    expect(await stop(repo, 'one', { background_tasks: [{ type: 'subagent' }] })).toBeUndefined();
    expect([await stop(repo, 'one'), await stop(repo, 'one'), await stop(repo, 'one')]).toEqual([
      'block',
      'block',
      undefined,
    ]);
    await begin(repo.write({ '.ripplegate.yaml': 'askAboveTokens: 1' }), { conversation: 'one' });
    expect(await stop(repo, 'one')).toBeUndefined();
  });
});

describe('the launcher', () => {
  test.each(['plugin root', 'back\\slash'])('with nothing to do needs no bundle, in a folder named "%s"', (name) => {
    const [root, { root: cwd }] = [scratchFolder(name.replace('\\', '-')), shopRepository()];
    const { hooks } = JSON.parse(readFileSync(join(ROOT, 'hooks/hooks.json'), 'utf8'));
    // The launcher alone: loading anything else would fail.
    cpSync(LAUNCHER, join(root, 'script/ripplegate.mjs'));
    symlinkSync(root, join(root, name));
    for (const [event, [{ hooks: commands }]] of Object.entries(hooks)) {
      const input = JSON.stringify({
        hook_event_name: event,
        cwd,
        session_id: 'one',
        tool_input: { file_path: PRICES },
      });
      const env = { ...process.env, CLAUDE_PLUGIN_ROOT: join(root, name) };
      const result = spawnSync(commands[0].command, { shell: true, input, env, encoding: 'utf8' });
      expect(result, event).toMatchObject({ status: 0, stdout: '', stderr: '' });
    }
  });

  test('never blocks the host over a broken event or damaged state', async () => {
    const repo = shopRepository();
    const run = await begin(repo, { conversation: 'one' });
    for (const name of ['run.yaml', 'run.spare.yaml'])
      repo.write({ [`.ripplegate/runs/${run.step.run}/${name}`]: '{' });
    for (const input of ['', '{', JSON.stringify({ hook_event_name: 'Stop', cwd: repo.root, session_id: 'one' })]) {
      expect(ripplegate(['hook'], { input })).toMatchObject({ status: 0, stdout: '' });
    }
  });
});
