// npx tsx test/bench/engine.ts [--tasks N] [--turns N]   Needs GNU time, for CPU time.
// `next` and idle hooks, each in turn with `node -e 0`. The run is a real review, with one large file for each task.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { parseArgs } from 'node:util';
import { largeChange, START, writeResult } from '../support/large-review.ts';
import { LAUNCHER } from '../support/repository.ts';
import { setup } from '../support/scratch.ts';
import { median } from './measure.ts';

const { values } = parseArgs({
  options: { tasks: { type: 'string', default: '2000' }, turns: { type: 'string', default: '21' } },
});
/** The launcher keeps what a command's first few runs compile. */
const WARM_UP = 7;
const RESULTS = 3;

function timed(args, cwd, input = '') {
  const started = performance.now();
  const run = spawnSync('/usr/bin/time', ['-f', '%U %S', process.execPath, ...args], { cwd, input, encoding: 'utf8' });
  const wall = performance.now() - started;
  assert.equal(run.status, 0, run.stderr);
  const [user, system] = run.stderr.split(' ').map(Number);
  return { wall, cpu: (user + system) * 1000, stdout: run.stdout };
}

function measure(repo) {
  const { run } = repo.run(...START, '--format', 'json').json();
  const running = repo.run('answer', run, 'all', '--format', 'json').json().dispatch;
  const next = (results) => {
    for (const task of running.splice(0, results)) writeResult(task);
    const sample = timed([LAUNCHER, 'next', run, '--format', 'json'], repo.root);
    const { dispatch, problems } = JSON.parse(sample.stdout);
    assert.deepEqual(problems, []);
    running.push(...dispatch);
    return sample;
  };
  const hook = (name) => {
    const event = { hook_event_name: name, cwd: repo.root, session_id: 'idle', tool_input: { file_path: 'README.md' } };
    return timed([LAUNCHER, 'hook'], repo.root, JSON.stringify(event));
  };
  const commands = {
    'node -e 0': () => timed(['-e', '0'], repo.root),
    [`next, ${RESULTS} results`]: () => next(RESULTS),
    'next, no result': () => next(0),
    ...Object.fromEntries(['PreToolUse', 'PostToolUse', 'Stop'].map((name) => [`${name} hook`, () => hook(name)])),
  };
  const turn = () => Object.values(commands).map((command) => command());
  const turns = Array.from({ length: WARM_UP + Number(values.turns) }, turn).slice(WARM_UP);
  const wall = (at) => median(turns.map((samples) => samples[at].wall));
  // GNU time counts in steps of 10 ms, so a sum says more than a median.
  const cpu = (at) => turns.reduce((sum, samples) => sum + samples[at].cpu, 0);
  const row = (at) => ({
    'median (ms)': Math.round(wall(at)),
    ratio: +(wall(at) / wall(0)).toFixed(2),
    'CPU ratio': +(cpu(at) / cpu(0)).toFixed(2),
  });
  return Object.fromEntries(Object.keys(commands).map((name, at) => [name, row(at)]));
}

const removeScratch = setup();
try {
  console.table(measure(largeChange(Number(values.tasks))));
} finally {
  await removeScratch();
}
