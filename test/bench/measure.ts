import { spawnSync } from 'node:child_process';

export function median(numbers) {
  const sorted = numbers.toSorted((one, other) => one - other);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Wall time and peak memory of a command. Needs GNU time. */
export function measure(command, cwd, env = {}) {
  const started = performance.now();
  const run = spawnSync('/usr/bin/time', ['-f', '%M', ...command], {
    cwd,
    env: { ...process.env, ...env },
    maxBuffer: 2 ** 30,
  });
  const seconds = (performance.now() - started) / 1000;
  // Exit status 1 with an answer is a verdict.
  if (run.status !== 0 && !(run.status === 1 && run.stdout.length > 0))
    throw new Error(`${command.join(' ')} failed: ${run.stderr}`);
  return { seconds, megabytes: Number(run.stderr.toString().trim().split('\n').at(-1)) / 1024, output: run.stdout };
}
