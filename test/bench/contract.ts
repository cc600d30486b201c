// Compares `contract apply --no-compile` with `tsc --noEmit` on one small project: tsx test/bench/contract.ts [RUNS]
import { execFileSync } from 'node:child_process';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { dependencyFile, pluginFile } from '../../script/base/paths.ts';
import { temporaryDirectory } from '../../script/base/temporary.ts';

const runs = Number(process.argv[2] ?? 9);
const cwd = temporaryDirectory();
for (const example of ['time-out', 'time-zone'])
  cpSync(pluginFile('docs/contracts', example), cwd, { recursive: true });
// The settings of a new project. Without skipLibCheck, tsc would take several times as long.
const compilerOptions = { strict: true, target: 'es2022', module: 'nodenext', skipLibCheck: true };
writeFileSync(join(cwd, 'tsconfig.json'), JSON.stringify({ compilerOptions }));
execFileSync('git', ['init', '--quiet'], { cwd });

const COMMANDS = {
  contract: [pluginFile('script/ripplegate.mjs'), 'contract', 'apply', 'plan.yaml', '--dry-run', '--no-compile'],
  tsc: [dependencyFile('typescript/bin/tsc'), '--noEmit'],
};

function milliseconds(args: string[]): number {
  const start = performance.now();
  execFileSync(process.execPath, args, { cwd });
  return performance.now() - start;
}

// The two take turns, and the first round only fills the caches.
const rounds = Array.from({ length: runs + 1 }, () => Object.values(COMMANDS).map(milliseconds)).slice(1);
const [contract, tsc] = [0, 1].map(
  (at) => rounds.map((round) => round[at] as number).sort((one, other) => one - other)[runs >> 1],
) as [number, number];
console.log(`contract apply: ${contract.toFixed(0)} ms, tsc --noEmit: ${tsc.toFixed(0)} ms (medians of ${runs})`);
console.log(`ratio: ${(contract / tsc).toFixed(2)}, goal: under 0.33`);
process.exitCode = contract * 3 < tsc ? 0 : 1;
