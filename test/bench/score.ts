// npx tsx test/bench/score.ts --corpus DIR [--only PATTERN] FILE…   The measures are defined in docs/figures.md.
import { execFileSync } from 'node:child_process';
import { parseArgs } from 'node:util';
import { LAUNCHER, rangeOf, readSuite } from './suites.ts';

const placeOf = ({ file, line }) => `${file}:${line}`;

/** Parameters may be spelled in any way, and a prefix from the settings may come before the path. */
function agrees(label, expected) {
  const [mine, theirs] = [label, expected].map((each) =>
    each
      .replace(/\{[^/]*\}|<[^/]*>|:\w+/g, '*')
      .replace(/\/+$/, '')
      .split(' '),
  );
  return mine[0] === theirs[0] && (mine[1] ?? '').endsWith(theirs[1] ?? '');
}

function judge({ truth, entries }, { must, may, crossCutting, unanalysedFiles = [] }, entryPoints) {
  const seesOnlyCalls = truth === 'javac';
  const kinds = seesOnlyCalls ? ['http'] : ['http', 'message', 'schedule', 'rpc'];
  const counts = (entry) =>
    kinds.includes(entry.kind) && entry.confidence !== 'possible' && !unanalysedFiles.includes(entry.file);
  const reported = new Map(entryPoints.filter(counts).map((entry) => [placeOf(entry), entry]));
  const allowed = new Set([...must, ...may].map((at) => placeOf(entries[at])));
  const isWired = ({ path }) =>
    seesOnlyCalls && path.some(({ link }) => link && link !== 'call' && link !== 'override');
  const judged = crossCutting
    ? []
    : [...reported.keys()].filter((place) => allowed.has(place) || !isWired(reported.get(place)));
  const expected = must.map((at) => entries[at]);
  const missed = expected.filter((entry) => !reported.has(placeOf(entry)));
  const untrue = judged.filter((place) => !allowed.has(place));
  const routes = expected.filter((entry) => !missed.includes(entry) && entry.labels.length > 0);
  const hasLabel = (entry, wanted) => reported.get(placeOf(entry)).labels.some((label) => agrees(label, wanted));
  const mislabelled = routes.filter((entry) => !entry.labels.every((wanted) => hasLabel(entry, wanted)));
  const share = (wrong, all) => [all.length - wrong.length, all.length];
  return {
    faults: { missed: missed.map(placeOf), untrue, mislabelled: mislabelled.map(placeOf) },
    recall: share(missed, expected),
    precision: share(untrue, judged),
    exact: [Number(missed.length + untrue.length === 0), 1],
    labels: share(mislabelled, routes),
  };
}

function summaryOf(results) {
  const shares = ['recall', 'precision', 'exact', 'labels'].map((measure) => {
    const [right, all] = [0, 1].map((at) => results.reduce((sum, result) => sum + result[measure][at], 0));
    return `${measure} ${(all ? right / all : 1).toFixed(3)} (${right}/${all})`;
  });
  return shares.join('  ');
}

const options = { corpus: { type: 'string', default: '.' }, only: { type: 'string', default: '' } } as const;
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const everything = positionals.flatMap((path) => {
  const suite = readSuite(path, values.corpus);
  const results = suite.cases
    .filter(({ id }) => id.match(values.only))
    .map((each) => {
      const args = [LAUNCHER, 'impact', '--repo', suite.clone, ...rangeOf(suite, each), '--format', 'json'];
      const { entryPoints } = JSON.parse(
        execFileSync(process.execPath, args, { maxBuffer: 2 ** 30, encoding: 'utf8' }),
      );
      const result = judge(suite, each, entryPoints);
      if (Object.values(result.faults).flat().length > 0) console.log(each.id, result.faults);
      return result;
    });
  console.log(`${suite.name}: ${summaryOf(results)}`);
  return results;
});
console.log(`all: ${summaryOf(everything)}`);
