// npx tsx test/bench/scale.ts --corpus DIR test/bench/cases/nacos.probes.json   Needs GNU time, for peak memory.
// How time and memory grow with the repository, and with the change.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { TEST_PATH } from '../../constants/sources.ts';
import { Repository } from '../../script/change/repository.ts';
import { Snapshot } from '../../script/change/snapshot.ts';
import { measure, median } from './measure.ts';
import { edited, LAUNCHER, readSuite } from './suites.ts';

const COPIES = [1, 10];
const CHANGED_FILES = [200, 2000];
const EVERY_NTH_PROBE = 6;
/** The start of a method's body, or in an interface that has none, of its own. */
const FIRST_BODY = /\)\s*(throws [\w, .]+)?\{(?!\s*(this|super)\()|(?<=^public interface [^{]*)\{/m;

const { values, positionals } = parseArgs({ options: { corpus: { type: 'string' } }, allowPositionals: true });
const suite = readSuite(positionals[0], values.corpus);
const snapshot = await Snapshot.of(await Repository.open(suite.clone), suite.commit);
const paths = [...snapshot.blobs.keys()].filter((path) => /\.(java|xml|properties|ya?ml|jsx?|json)$/.test(path));
snapshot.load(paths);
const sources = paths.filter((path) => path.endsWith('.java') && !TEST_PATH.test(path));
const product = snapshot.text(sources[sources.length >> 1]).match(/^package \w+\.\w+\.(\w+)/m)[1];

/** A copy has its own packages and modules, but the same class, method and route names: the worst case for a search. */
function inCopy(copy, path, bytes) {
  const renamed = (text) => (copy === 0 ? text : text.replaceAll(product, `${product}${copy}`));
  return [`copy${copy}/${renamed(path)}`, Buffer.from(renamed(bytes.toString('latin1')), 'latin1')];
}

function commit(cwd, branch, files) {
  const header = `commit refs/heads/${branch}\ncommitter Bench <bench@example.invalid> 0 +0000\ndata 0\n`;
  const parent = branch === 'main' ? '' : 'from refs/heads/main^0\n';
  const contents = files.flatMap(([path, bytes]) => [`M 100644 inline ${path}\ndata ${bytes.length}\n`, bytes]);
  const input = Buffer.concat([header, parent, ...contents].map((part) => Buffer.from(part)));
  execFileSync('git', ['fast-import', '--quiet', '--force'], { cwd, input });
}

function impactOf(cwd, edits) {
  commit(
    cwd,
    'change',
    edits.map(([path, bytes]) => inCopy(0, path, bytes)),
  );
  return measure([process.execPath, LAUNCHER, 'impact', '--base', 'main', '--head', 'change', '--format', 'json'], cwd);
}

function row(runs) {
  const seconds = runs.map((run) => run.seconds);
  return {
    'median (s)': +median(seconds).toFixed(2),
    'slowest (s)': +Math.max(...seconds).toFixed(2),
    'peak (MB)': Math.round(Math.max(...runs.map((run) => run.megabytes))),
  };
}

const rows = {};
const probes = suite.cases
  .filter((_, at) => at % EVERY_NTH_PROBE === 0)
  .map(({ edits }) => edits.map((edit) => [edit.file, edited(snapshot.bytes(edit.file), edit)]));
const editable = sources.filter((path) => FIRST_BODY.test(snapshot.text(path)));
for (const copies of COPIES) {
  const cwd = mkdtempSync(join(tmpdir(), 'ripplegate-bench-'));
  try {
    execFileSync('git', ['init', '--quiet', '--bare'], { cwd });
    const files = Array.from({ length: copies }, (_, copy) =>
      paths.map((path) => inCopy(copy, path, snapshot.bytes(path))),
    );
    commit(cwd, 'main', files.flat());
    rows[`${copies * sources.length} source files, probes`] = row(probes.map((edits) => impactOf(cwd, edits)));
    for (const count of copies === 1 ? CHANGED_FILES : []) {
      const chosen = editable.filter((_, at) => (at * count) % editable.length < count);
      const edits = chosen.map((path) => [
        path,
        Buffer.from(snapshot.text(path).replace(FIRST_BODY, '$& long now = System.nanoTime();')),
      ]);
      rows[`${edits.length} changed files`] = row([impactOf(cwd, edits)]);
    }
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
console.table(rows);
