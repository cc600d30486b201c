// Compares `contract apply --no-compile` with `tsc --noEmit` on one small project: tsx test/bench/contract.ts [RUNS]
import { execFileSync } from 'node:child_process';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { dependencyFile, pluginFile } from '../../script/base/paths.ts';
import { temporaryDirectory } from '../../script/base/temporary.ts';

const WARM_UP = 3;
const runs = Number(process.argv[2] ?? 9);
const cwd = temporaryDirectory();
cpSync(pluginFile('docs/contracts/time-out'), cwd, { recursive: true });
// The settings of a new project. Without skipLibCheck, tsc would take several times as long.
const compilerOptions = { strict: true, target: 'es2022', module: 'nodenext', skipLibCheck: true };
writeFileSync(join(cwd, 'tsconfig.json'), JSON.stringify({ compilerOptions }));
execFileSync('git', ['init', '--quiet'], { cwd });

const APPLY = [pluginFile('script/ripplegate.mjs'), 'contract', 'apply', 'plan.yaml', '--no-compile'];
const COMMANDS = {
  'contract apply': APPLY,
  'contract apply --dry-run': [...APPLY, '--dry-run'],
  'tsc --noEmit': [dependencyFile('typescript/bin/tsc'), '--noEmit'],
};

function milliseconds(args: string[]): number {
  cpSync(pluginFile('docs/contracts/time-zone'), cwd, { recursive: true });
  const start = performance.now();
  execFileSync(process.execPath, args, { cwd });
  return performance.now() - start;
}

// The commands take turns, and the first rounds only fill the caches.
const rounds = Array.from({ length: WARM_UP + runs }, () => Object.values(COMMANDS).map(milliseconds)).slice(WARM_UP);
const medians = Object.keys(COMMANDS).map((name, at) => ({
  name,
  time: rounds.map((round) => round[at] as number).sort((one, other) => one - other)[runs >> 1] as number,
}));
const ratios = medians.map(({ time }) => time / (medians.at(-1)?.time as number));
for (const [at, { name, time }] of medians.entries())
  console.log(`${name}: ${time.toFixed(0)} ms, ${ratios[at]?.toFixed(2)} of tsc`);
process.exitCode = (ratios[0] as number) < 1 / 3 ? 0 : 1;
