import { spawn, spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { RUNNER_LIMITS } from '../../constants/runner.ts';
import { InputError } from '../base/errors.ts';
import { Log } from './log.ts';
import { MARK, signal, straysOf } from './strays.ts';

export interface Launch {
  /** A shell line. */
  command: string;
  cwd: string;
  /** Receives stdout and stderr, masked. */
  log: string;
  seconds: number;
  env?: NodeJS.ProcessEnv;
}

export interface Ending {
  /** Absent if a signal ended it. */
  exitCode?: number;
  timedOut: boolean;
}

export interface Started {
  /** Settles once the command and all that it started are gone. */
  ended: Promise<Ending>;
  stop(): Promise<Ending>;
}

const IS_WINDOWS = process.platform === 'win32';
/** Descriptor 3 closes when Ripplegate dies, even by SIGKILL. The watchdog then kills the strays and its process group. */
const WATCHDOG = `trap "" TERM; read _ <&3; kill -KILL $(grep -ls "${MARK}=$2" /proc/[0-9]*/environ | cut -d/ -f3) 0 2>&-`;
/** The watchdog does not carry the mark, or it would kill itself too early. */
const WATCHED = `(${WATCHDOG}) & export ${MARK}="$2"; exec 3<&- /bin/sh -c "$1"`;

export function startProcess({ command, cwd, log, seconds, env }: Launch): Started {
  const [kept, mark] = [new Log(log), randomUUID()];
  const output = kept.descriptor;
  // The launcher's guard against a planted git.exe would keep Windows from finding the project's own `gradlew`.
  const inherited = { ...process.env, NoDefaultCurrentDirectoryInExePath: undefined };
  const options = { cwd, env: { ...inherited, NO_COLOR: '1', ...env } };
  const child = IS_WINDOWS
    ? spawn(command, { ...options, shell: true, windowsHide: true, stdio: ['ignore', output, output] })
    : spawn('/bin/sh', ['-c', WATCHED, 'sh', command, mark], {
        ...options,
        detached: true,
        stdio: ['ignore', output, output, 'pipe'],
      });
  const signalAll = (name: NodeJS.Signals): void => {
    if (!child.pid) return;
    if (IS_WINDOWS) spawnSync('taskkill', ['/T', '/F', '/PID', String(child.pid)]);
    else for (const id of [-child.pid, ...straysOf(mark)]) signal(id, name);
  };
  const exited = new Promise<number | null>((resolve, reject) => {
    child.once('exit', resolve);
    child.once('error', (error) => reject(new InputError(`Cannot run a command in ${cwd}: ${error.message}.`)));
  });
  let [timedOut, killer] = [false, undefined as NodeJS.Timeout | undefined];
  const terminate = (): void => {
    signalAll('SIGTERM');
    killer ??= setTimeout(() => signalAll('SIGKILL'), RUNNER_LIMITS.graceSeconds * 1000);
  };
  const limit = setTimeout(() => {
    timedOut = true;
    terminate();
  }, seconds * 1000);
  let isOver = false;
  const ended = exited
    .finally(async () => {
      isOver = true;
      for (const timer of [limit, killer]) clearTimeout(timer);
      signalAll('SIGKILL');
      for (let waits = 0; waits < 100 && straysOf(mark).length > 0; waits++) await sleep(20);
      kept.close();
    })
    .then((code) => ({ exitCode: code ?? undefined, timedOut }));
  return {
    ended,
    stop(): Promise<Ending> {
      if (!isOver) terminate();
      return ended;
    },
  };
}

export function runProcess(launch: Launch): Promise<Ending> {
  return startProcess(launch).ended;
}
