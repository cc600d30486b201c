// Compares `contract apply --no-compile` with `tsc --noEmit` on one small project: tsx test/bench/contract.ts [RUNS]
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { dependencyFile, pluginFile } from '../../script/base/paths.ts';
import { temporaryDirectory } from '../../script/base/temporary.ts';
import { median } from './measure.ts';

const WARM_UP = 3;
const runs = Number(process.argv[2] ?? 9);
const cwd = temporaryDirectory();
cpSync(pluginFile('docs/contracts/time-out'), cwd, { recursive: true });
// The settings of a new project. Without skipLibCheck, tsc would take several times as long.
const compilerOptions = { strict: true, target: 'es2022', module: 'nodenext', skipLibCheck: true };
writeFileSync(join(cwd, 'tsconfig.json'), JSON.stringify({ compilerOptions }));
execFileSync('git', ['init', '--quiet'], { cwd });

const plan = readFileSync(pluginFile('docs/contracts/time-zone/plan.yaml'), 'utf8');
writeFileSync(join(cwd, 'breaking.yaml'), plan.replace('timeZone?', 'timeZone'));

const APPLY = [pluginFile('script/ripplegate.mjs'), 'contract', 'apply', '--no-compile'];
const COMMANDS = {
  'contract apply': [...APPLY, 'plan.yaml'],
  'contract apply --dry-run': [...APPLY, 'plan.yaml', '--dry-run'],
  'contract apply, rejected': [...APPLY, 'breaking.yaml'],
  'tsc --noEmit': [dependencyFile('typescript/bin/tsc'), '--noEmit'],
};

function milliseconds(args: string[]): number {
  cpSync(pluginFile('docs/contracts/time-zone'), cwd, { recursive: true });
  const start = performance.now();
  const { status, signal, stdout, stderr } = spawnSync(process.execPath, args, { cwd });
  if (status !== Number(args.includes('breaking.yaml')) || stderr.length > 0)
    throw new Error(`${args.at(-1)} ended with ${signal ?? status}: ${stdout}${stderr}`);
  return performance.now() - start;
}

// The commands take turns, and the first rounds only fill the caches.
const rounds = Array.from({ length: WARM_UP + runs }, () => Object.values(COMMANDS).map(milliseconds)).slice(WARM_UP);
const medians = Object.keys(COMMANDS).map((name, at) => ({
  name,
  time: median(rounds.map((round) => round[at])),
}));
const ratios = medians.map(({ time }) => time / (medians.at(-1)?.time as number));
for (const [at, { name, time }] of medians.entries())
  console.log(`${name}: ${time.toFixed(0)} ms, ${ratios[at]?.toFixed(2)} of tsc`);
process.exitCode = ratios.slice(0, -1).every((ratio) => ratio < 1 / 3) ? 0 : 1;
