import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { logTail } from '../../script/runner/log.ts';
import { runProcess, startProcess } from '../../script/runner/process.ts';
import { ROOT, scratchFolder } from '../support/repository.ts';

function launch(command, seconds = 60) {
  const cwd = scratchFolder();
  return { command, cwd, log: join(cwd, 'logs/out.log'), seconds };
}

const idIn = ({ cwd }) => (existsSync(join(cwd, 'id')) ? Number(readFileSync(join(cwd, 'id'), 'utf8')) : 0);

function isRunning(id) {
  try {
    return process.kill(id, 0) && !(existsSync('/proc') && /\) Z /.test(readFileSync(`/proc/${id}/stat`, 'utf8')));
  } catch {
    return false;
  }
}

const soon = (read) => expect.poll(read, { timeout: 60_000 });

test('the exit status and a masked log of both streams are kept', async () => {
  const job = launch('echo out; echo password=hunter2hunter2 >&2; exit 3');
  expect(await runProcess(job)).toEqual({ exitCode: 3, timedOut: false });
  expect(readFileSync(job.log, 'utf8')).not.toContain('hunter2');
  expect(logTail(job.log)).toMatch(/^out\npassword=/);
});

test('a credential from the environment is masked where it is printed without its name', async () => {
  vi.stubEnv('SHOP_API_KEY', 'hunter2hunter2');
  const job = launch('echo "refused $SHOP_API_KEY in $PWD"');
  await runProcess(job).finally(() => vi.unstubAllEnvs());
  expect(logTail(job.log)).toMatch(/^refused \*\*\* in \//);
});

test('a command that ignores SIGTERM is killed at its time limit', async () => {
  const job = launch('trap "" TERM; sleep 600 & echo $! > id; wait', 1);
  expect(await runProcess(job)).toMatchObject({ timedOut: true });
  await soon(() => isRunning(idIn(job))).toBe(false);
});

test.runIf(process.platform === 'linux')('a daemon ends with the command that started it', async () => {
  const job = launch("setsid sh -c 'echo $$ > id; exec sleep 600' & until test -s id; do sleep 0.05; done");
  expect(await runProcess(job)).toEqual({ exitCode: 0, timedOut: false });
  await soon(() => isRunning(idIn(job))).toBe(false);
});

test('a process can be stopped, also twice', async () => {
  const started = startProcess(launch('sleep 600'));
  expect(await started.stop()).toMatchObject({ timedOut: false });
  expect(await started.stop()).toEqual(await started.ended);
});

function inOwnProcess(job) {
  const code = `import('./script/runner/process.ts').then((runner) => runner.runProcess(${JSON.stringify(job)}))`;
  return spawn(process.execPath, ['--import', 'tsx', '--eval', code], { cwd: ROOT });
}

test('a caller that is killed leaves only masked text, and no half of a line', async () => {
  const job = launch('printf "password=hunter2hunter2\\nmysql://root:hunter2"; sleep 600');
  const caller = inOwnProcess(job);
  await soon(() => existsSync(job.log) && logTail(job.log)).toBeTruthy();
  caller.kill('SIGKILL');
  await once(caller, 'exit');
  expect(readdirSync(dirname(job.log))).toEqual(['out.log']);
  expect(readFileSync(job.log, 'utf8')).toBe('password=***\n');
});

test.for([
  ['a command', ''],
  ['a daemon', 'setsid'],
])('%s ends when its caller is killed', async ([, wrapper], context) => {
  context.skip(Boolean(wrapper) && process.platform !== 'linux', 'Only on Linux is a daemon found.');
  const job = launch(`${wrapper} sh -c 'echo $$ > id; exec sleep 600' & wait`);
  const caller = inOwnProcess(job);
  await soon(() => idIn(job)).toBeGreaterThan(0);
  caller.kill('SIGKILL');
  await soon(() => isRunning(idIn(job))).toBe(false);
});
