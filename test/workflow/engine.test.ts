import { existsSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { loadMachine } from '../../script/workflow/definition.ts';
import { advance } from '../../script/workflow/engine.ts';
import { Run } from '../../script/workflow/run.ts';
import { readState, writeState } from '../../script/workflow/state-file.ts';
import { createRepository, scratchFolder } from '../support/repository.ts';
import { begin } from '../support/runs.ts';

const STATES = `
name: drafting
start: draft
steps:
  draft:
    type: agent
    agent: writer
    template: result-file.md
    tries: 2
    outcomes: { failed: failed, rejected: { to: draft, rounds: 1 }, accepted: sign, empty: done }
  sign:
    type: ask
    outcomes: { sign: done, refuse: failed }
`;

/** A workflow that the engine has never heard of. A result is its own outcome. */
function drafting(items = 1, states = STATES) {
  const file = join(scratchFolder(), 'drafting.yaml');
  writeFileSync(file, states);
  const draft = {
    inputs: async () => Array.from({ length: items }, (_, index) => index),
    view: async () => ({}),
    gate: async (_run, _task, result) =>
      ['accepted', 'rejected'].includes(result) ? { outcome: result, result, value: {} } : { retry: ['Say accepted.'] },
  };
  return loadMachine(file, {
    prepare: async () => ({ language: 'en' }),
    answers: (run) => !run.summary.end,
    steps: { draft, sign: { question: async () => ({ text: 'Sign?', choices: { sign: 'yes', refuse: 'no' } }) } },
    conclude: async () => ({ complete: true, passed: true, message: 'Signed.' }),
  });
}

const start = (options = {}, repo = createRepository({ 'a.txt': 'a' })) =>
  begin(repo, { machine: drafting(), ...options });

function reply(run, text) {
  for (const { result } of run.step.dispatch) writeFileSync(result, text);
  return run.next();
}

describe('steps', () => {
  test('an outcome leads to a new round, spends no try, and asks once its rounds are spent', async () => {
    const run = await start();
    expect((await reply(run, 'rejected')).dispatch[0].prompt).toMatch(/draft-2-1\.md$/);
    expect(await reply(run, 'rejected')).toMatchObject({ status: 'ask', tasks: { DONE: 2, FAILED: 0 } });
    await run.answer('continue');
    expect((await reply(run, 'accepted')).question.text).toBe('Sign?');
    await expect(run.answer('toString')).rejects.toThrow('Give one of: sign, refuse');
    expect(await run.answer('sign')).toMatchObject({ status: 'done', passed: true, tasks: { DONE: 3 } });
    await expect(run.answer('sign')).rejects.toThrow('no open question');
  });

  test('a refused result is sent back with its faults, and after the last try the run fails', async () => {
    const run = await start();
    expect((await reply(run, 'done')).problems).toEqual(['draft-1-1 is sent back: Say accepted.']);
    expect(run.prompt()).toContain('- Say accepted.');
    const [{ result }] = run.step.dispatch;
    expect(await run.next()).toMatchObject({ status: 'wait', tasks: { PROCESSING: 1 } });
    writeFileSync(result, 'done');
    expect(await run.next()).toMatchObject({ status: 'failed', passed: false, tasks: { FAILED: 1 } });
  });

  test('next is safe to repeat and to call concurrently', async () => {
    const run = await start({ machine: drafting(12) });
    for (const { result } of run.step.dispatch) writeFileSync(result, 'accepted');
    const first = run.step.dispatch;
    const steps = await Promise.all([1, 2, 3, 4].map(() => run.next()));
    const prompts = [...first, ...steps.flatMap((step) => step.dispatch)].map((task) => task.prompt);
    expect(new Set(prompts).size).toBe(prompts.length);
    expect((await run.next()).tasks.DONE).toBe(first.length);
  });

  test('no step prints more than 2 KB, however many tasks fail', async () => {
    const run = await start({ machine: drafting(40) });
    while (run.step.status === 'dispatch') {
      expect(Buffer.byteLength(JSON.stringify(await reply(run, '错')))).toBeLessThanOrEqual(2048);
      if (run.step.status === 'wait') await run.next({ ended: true });
    }
    expect(run.step.tasks).toEqual({ WAITING: 0, PROCESSING: 0, DONE: 0, FAILED: 40 });
  });

  test('a state machine that leads nowhere is refused', () => {
    expect(() => drafting(1, STATES.replace('accepted: sign', 'accepted: print'))).toThrow('there is no step print');
  });
});

describe('resuming', () => {
  test('a task whose subagent ended without a result is dispatched again', async () => {
    const run = await start();
    expect(await run.next({ ended: true })).toMatchObject({
      status: 'dispatch',
      problems: [expect.stringContaining('ended')],
    });
  });

  test('a new conversation takes the run over, keeps what was written, and spends no try', async () => {
    const repo = createRepository({ 'a.txt': 'a' });
    const run = await start({ machine: drafting(2), conversation: 'one' }, repo);
    writeFileSync(run.step.dispatch[0].result, 'accepted');
    for (const conversation of ['two', 'three', 'four']) {
      const { step } = await start({ machine: drafting(2), conversation }, repo);
      expect(step).toMatchObject({ run: run.step.run, dispatch: [run.step.dispatch[1]], tasks: { DONE: 1 } });
    }
    expect(existsSync(join(repo.root, '.ripplegate/owners/one'))).toBe(false);
  });

  test('the lock of a killed process is broken', async () => {
    const run = await start();
    writeFileSync(run.path('claims', `${2 ** 22 + 1}-0`), '');
    expect((await reply(run, 'accepted')).status).toBe('ask');
  });
});

describe('whatever the order of replies and crashes', () => {
  /** Fails its next write once `writes` are done, as a process that is killed there. */
  function crashing(run, writes) {
    let left = writes;
    for (const name of ['save', 'saveTask']) {
      const write = run[name].bind(run);
      run[name] = (value) => {
        if (left-- === 0) throw new Error('killed');
        write(value);
      };
    }
    return run;
  }

  const turn = fc.record({ pick: fc.nat(), replies: fc.nat(3), writes: fc.option(fc.nat(8), { nil: Infinity }) });
  const badTries = fc.array(fc.nat(2), { minLength: 1, maxLength: 11, size: 'max' });

  test('a task ends as its own results say, is counted once, and is not handed out once it is answered', async () => {
    const property = fc.asyncProperty(badTries, fc.array(turn, { maxLength: 12 }), async (faults, turns) => {
      const machine = drafting(faults.length, STATES.replace('accepted: sign', 'accepted: done'));
      const [store, left] = [scratchFolder(), [...faults]];
      const open = () => new Run({ root: store }, store, 'run');
      open().save({ workflow: 'drafting', request: { language: 'en' }, visits: [], renewals: 0 });
      const itemOf = ({ result }) => result.match(/(\d+)\.yaml$/)[1] - 1;
      let [running, step] = [[], undefined];
      while (step?.passed === undefined) {
        const { pick, replies, writes } = turns.shift() ?? { pick: 0, replies: Infinity, writes: Infinity };
        for (const task of running.splice(pick % running.length, replies)) {
          writeFileSync(task.result, left[itemOf(task)]-- > 0 ? `bad ${left[itemOf(task)]}` : 'accepted');
        }
        step = await advance(crashing(open(), writes), machine, { isNew: !step }).catch((error) => {
          if (error.message !== 'killed') throw error;
        });
        running = step ? [...running, ...step.dispatch] : [];
        expect(running.filter((task) => left[itemOf(task)] < 0)).toEqual([]);
        expect(new Set(running.map(itemOf)).size).toBe(running.length);
        if (step) expect(Object.values(step.tasks).reduce((sum, count) => sum + count)).toBe(faults.length);
      }
      const failed = faults.filter((count) => count === 2).length;
      expect(step).toMatchObject({ passed: failed === 0, tasks: { DONE: faults.length - failed, FAILED: failed } });
    });
    await fc.assert(property, { seed: 1, numRuns: 20 });
  });
});

describe('damaged and forged state', () => {
  test.each(['run.yaml', 'tasks/draft-1-1.yaml'])('%s is restored, and the result is kept', async (name) => {
    const run = await start();
    writeFileSync(run.path(name), readFileSync(run.path(name), 'utf8').slice(0, 60));
    expect(await reply(run, 'accepted')).toMatchObject({
      status: 'ask',
      problems: [expect.stringContaining('damaged')],
    });
  });

  test('a task of a finished step is restored, and no later step is done again', async () => {
    const run = await start();
    await reply(run, 'accepted');
    writeFileSync(run.path('tasks/draft-1-1.yaml'), '');
    expect(await run.answer('sign')).toMatchObject({ passed: true, problems: [expect.stringContaining('damaged')] });
  });

  test('without either copy of the summary, the message names the file and the cure', async () => {
    const run = await start();
    for (const name of ['run.yaml', 'run.spare.yaml']) writeFileSync(run.path(name), '{');
    await expect(run.next()).rejects.toThrow(/run\.yaml is damaged.*Start the workflow again/);
  });

  test('state of another format is refused', async () => {
    const run = await start();
    writeFileSync(run.path('run.yaml'), readFileSync(run.path('run.yaml'), 'utf8').replace('format: 1', 'format: 2'));
    await expect(run.next()).rejects.toThrow('has state format 2');
  });

  test('a run marked done, even with a valid checksum, is gated again', async () => {
    const run = await start();
    const [task, summary] = ['tasks/draft-1-1.yaml', 'run.yaml'].map((name) => run.path(name));
    writeState(task, { ...readState(task), status: 'DONE', accepted: { outcome: 'accepted', result: 'forged' } });
    writeState(summary, { ...readState(summary), end: 'done' });
    expect(await run.next()).toMatchObject({
      status: 'dispatch',
      problems: [expect.stringContaining('passes its gate')],
    });
  });

  test('a round that is made again for other inputs takes over no result', async () => {
    const machine = drafting();
    const run = await start({ machine });
    writeFileSync(run.step.dispatch[0].result, 'accepted');
    writeState(run.path('run.yaml'), { ...readState(run.path('run.yaml')), visits: [] });
    machine.steps.draft.inputs = async () => ['another'];
    await run.next();
    expect(await run.next()).toMatchObject({ status: 'wait', tasks: { DONE: 0 } });
  });

  test('a result that is a link is not followed', async () => {
    const run = await start();
    writeFileSync(run.path('elsewhere'), 'accepted');
    symlinkSync(run.path('elsewhere'), run.step.dispatch[0].result);
    expect((await run.next()).problems[0]).toContain('plain file');
  });
});

describe('the store', () => {
  test('ignores itself in git', async () => {
    const repo = createRepository({ 'a.txt': 'a' });
    await start({}, repo);
    expect(repo.git('status', '--porcelain')).toBe('');
    await start({}, repo.write({ '.ripplegate/.gitignore': '' }));
    expect(repo.git('status', '--porcelain'), 'after a write that was cut short').toBe('');
  });

  test('is refused if it is a link or holds tracked files', async () => {
    const repo = createRepository({ '.ripplegate/settled/x.yaml': 'x' });
    await expect(start({}, repo)).rejects.toThrow('holds files that git tracks');
    rmSync(join(repo.root, '.ripplegate'), { recursive: true });
    symlinkSync(scratchFolder(), join(repo.root, '.ripplegate'));
    await expect(start({}, repo)).rejects.toThrow('is a link');
  });
});
