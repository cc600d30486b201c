// npx tsx test/bench/speed.ts --corpus DIR --peer PATH/TO/codegraph FILE…   Needs GNU time, for peak memory.
// Both tools answer for the same edit in the same work tree, one after the other.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { measure, median } from './measure.ts';
import { edited, LAUNCHER, readSuite } from './suites.ts';

const OFFLINE = {
  DO_NOT_TRACK: '1',
  CODEGRAPH_TELEMETRY: '0',
  CODEGRAPH_NO_UPDATE_CHECK: '1',
  CODEGRAPH_NO_DOWNLOAD: '1',
  CODEGRAPH_NO_DAEMON: '1',
};
const PEER_EDITS = 3;
const WARM_UP = 6;

const { values, positionals } = parseArgs({
  options: { corpus: { type: 'string' }, peer: { type: 'string' } },
  allowPositionals: true,
});

function withEdits(tree, edits, action) {
  const originals = edits.map(({ file }) => [join(tree, file), readFileSync(join(tree, file))]);
  for (const edit of edits) writeFileSync(join(tree, edit.file), edited(readFileSync(join(tree, edit.file)), edit));
  const result = action();
  for (const [path, bytes] of originals) writeFileSync(path, bytes);
  return result;
}

/** The same place, with the added statement twice. */
const onceMore = (edit) => ({ ...edit, text: edit.text?.replace(/^[^;]*; /, '$&$&') });

function compare(suite, home) {
  const tree = join(home, 'tree');
  execFileSync('git', ['clone', '--quiet', '--shared', '--no-checkout', suite.clone, tree]);
  execFileSync('git', ['checkout', '--quiet', '--detach', suite.commit], { cwd: tree });
  // Git reads again any file that is as young as its index, which a developer's checkout is not.
  execFileSync('sleep', ['2']);
  execFileSync('git', ['status'], { cwd: tree });
  const impact = () => measure([process.execPath, LAUNCHER, 'impact', '--base', 'HEAD', '--format', 'json'], tree);
  const dropCache = () => rmSync(join(tree, '.ripplegate'), { recursive: true, force: true });
  // The launcher builds its bundle, and V8 compiles it.
  for (const { edits } of suite.cases.slice(0, WARM_UP)) withEdits(tree, edits, impact);
  const answers = suite.cases.map(({ edits }) => {
    dropCache();
    const first = withEdits(tree, edits, impact);
    return { edits, ...first, next: withEdits(tree, edits.map(onceMore), impact).seconds };
  });
  dropCache();
  const peer = (...args) => measure([values.peer, ...args], tree, { ...OFFLINE, HOME: home });
  const index = peer('init', '-y', '.');
  const later = answers
    .map(({ edits, output }) => ({ edits, symbol: JSON.parse(output).changed[0]?.name }))
    .filter(({ symbol }) => symbol)
    .slice(0, PEER_EDITS)
    .map(({ edits, symbol }) =>
      withEdits(tree, edits, () => [peer('sync'), peer('impact', symbol, '-d', '15', '-j', '-p', tree)]),
    );
  const [sync, query] = [0, 1].map((at) => median(later.map((pair) => pair[at].seconds)));
  const seconds = answers.map((answer) => answer.seconds);
  const row = (mine, theirs) => ({
    ripplegate: +mine.toFixed(2),
    codegraph: +theirs.toFixed(2),
    ratio: +(theirs / mine).toFixed(1),
  });
  return {
    'first answer, median (s)': row(median(seconds), index.seconds + query),
    'first answer, slowest (s)': row(Math.max(...seconds), index.seconds + query),
    'after an edit, median (s)': row(median(answers.map(({ next }) => next)), sync + query),
    'peak memory, median (MB)': row(median(answers.map((answer) => answer.megabytes)), index.megabytes),
    'peak memory, largest (MB)': row(Math.max(...answers.map((answer) => answer.megabytes)), index.megabytes),
  };
}

for (const path of positionals) {
  const suite = readSuite(path, values.corpus);
  const home = mkdtempSync(join(tmpdir(), 'ripplegate-bench-'));
  try {
    console.log(suite.name);
    console.table(compare(suite, home));
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}
