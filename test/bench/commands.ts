// npx tsx test/bench/commands.ts [--commits N] CLONE…   Needs GNU time, for peak memory.
// Times each command and format that reads a change, on the latest commits of any repositories, with no cache.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { REPORT_FORMATS } from '../../script/report/index.ts';
import { measure, median } from './measure.ts';
import { LAUNCHER } from './suites.ts';

const COMMANDS = [
  ['impact', '--format', 'json'],
  ...REPORT_FORMATS.map((format) => ['check', '--format', format]),
  ['start', 'analysis-diff-risk'],
];
const SOURCES = ['*.java', '*.ts', '*.js', '*.py', '*.go'];

const { values, positionals } = parseArgs({
  options: { commits: { type: 'string', default: '5' } },
  allowPositionals: true,
});
const rows = {};
for (const clone of positionals) {
  const cwd = mkdtempSync(join(tmpdir(), 'ripplegate-bench-'));
  try {
    execFileSync('git', ['clone', '--quiet', '--shared', '--no-checkout', resolve(clone), cwd]);
    const log = execFileSync('git', ['rev-list', '--no-merges', `-${values.commits}`, 'HEAD', '--', ...SOURCES], {
      cwd,
    });
    const times = COMMANDS.map((command) => {
      const seconds = `${log}`
        .trim()
        .split('\n')
        .map((commit) => {
          rmSync(join(cwd, '.ripplegate'), { recursive: true, force: true });
          return measure([process.execPath, LAUNCHER, ...command, '--base', `${commit}~1`, '--head', commit], cwd)
            .seconds;
        });
      return [
        command.filter((word) => !word.startsWith('--')).join(' '),
        `${median(seconds).toFixed(2)} / ${Math.max(...seconds).toFixed(2)}`,
      ];
    });
    rows[basename(clone)] = Object.fromEntries(times);
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
console.log('Seconds: median / slowest');
console.table(rows);
