// Compares the callers that Ripplegate finds for random Python or Go functions with the language's own tooling.
// Usage: tsx test/bench/callers/compare.ts python|go CHECKOUT [COUNT] [SEED]
// The checkout must be clean. Python needs Jedi in `python3`, and Go needs `callgraph` from golang.org/x/tools.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { openChange } from '../../../script/change/change.ts';
import { Repository } from '../../../script/change/repository.ts';
import { startParsers } from '../../../script/impact/grammar.ts';
import { goFileOf } from '../../../script/impact/languages/go/file.ts';
import { callOf } from '../../../script/impact/languages/go/nodes.ts';
import { GO_FILES } from '../../../script/impact/languages/go/packages.ts';
import { usesOf as goUsesOf } from '../../../script/impact/languages/go/uses.ts';
import { moduleOf, PYTHON_FILES } from '../../../script/impact/languages/python/module.ts';
import { usesOf as pythonUsesOf } from '../../../script/impact/languages/python/uses.ts';
import { ANALYSERS } from '../../../script/impact/registry.ts';
import { Sides } from '../../../script/impact/sides.ts';

const [name, folder, count = '100', seed = '1'] = process.argv.slice(2);
const root = resolve(folder);
const run = (program, args, input?) =>
  execFileSync(program, args, { cwd: root, input, encoding: 'utf8', maxBuffer: 2 ** 30 });
const placeOf = ({ file, line }) => `${file.path}:${line}`;

/** Each gives the pairs of a function's place and a place that uses it. */
const LANGUAGES = {
  python: {
    pattern: PYTHON_FILES,
    sourceOf: moduleOf,
    usesOf: pythonUsesOf,
    oracle(functions, files) {
      const request = { names: functions.map((each) => each.name), files: files.map((file) => file.path) };
      return JSON.parse(
        run('python3', [fileURLToPath(new URL('jedi_uses.py', import.meta.url))], JSON.stringify(request)),
      );
    },
  },
  go: {
    pattern: GO_FILES,
    sourceOf: goFileOf,
    usesOf: (definition) => goUsesOf(definition).filter(({ node }) => callOf(node)),
    oracle() {
      const format = '{{.Description}}|{{(posn .Callee).Filename}}:{{(posn .Callee).Line}}|{{.Filename}}:{{.Line}}';
      const rows = run('callgraph', ['-algo=vta', `-format=${format}`, './...']).split('\n');
      // Ripplegate puts the call of a function value where the function is named, which is no call site.
      const calls = rows.filter((row) => row.includes(root) && !row.includes('dynamic function call'));
      return calls.map((row) =>
        row
          .split('|')
          .slice(1)
          .map((place) => relative(root, place)),
      );
    },
  },
};

await startParsers();
const { pattern, sourceOf, usesOf, oracle } = LANGUAGES[name];
const { head } = new Sides(await openChange(await Repository.open(root), { base: 'HEAD', head: 'HEAD' }), ANALYSERS);
const files = head.read(pattern);
const paths = new Set(files.map((file) => file.path));
const rank = (definition) =>
  createHash('sha1')
    .update(`${seed} ${placeOf(definition)}`)
    .digest('hex');
const functions = files
  .flatMap((file) => sourceOf(file).everyDefinition())
  .filter(
    ({ kind, name, node }) => /function|method/.test(kind) && !name.startsWith('__') && node.type !== 'method_elem',
  )
  .map((definition) => ({ definition, order: rank(definition) }))
  .sort((one, other) => one.order.localeCompare(other.order))
  .slice(0, Number(count))
  .map(({ definition }) => definition);
const pairs = oracle(functions, files).filter(([, use]) => paths.has(use.replace(/:\d+$/, '')));

const totals = { functions: functions.length, tool: 0, found: 0, extraCertain: 0, extraLikely: 0 };
for (const definition of functions) {
  const expected = new Set(pairs.filter(([used]) => used === placeOf(definition)).map(([, use]) => use));
  const uses = usesOf(definition).filter(({ confidence }) => confidence !== 'possible');
  const reported = new Map(uses.map((use) => [`${use.node.file.path}:${use.node.endLine}`, use]));
  totals.tool += expected.size;
  for (const place of expected) {
    if (reported.has(place)) totals.found++;
    else console.log('missed', definition.qualifiedName, place);
  }
  for (const [place, { confidence, link }] of reported) {
    if (expected.has(place)) continue;
    totals[confidence === 'certain' ? 'extraCertain' : 'extraLikely']++;
    console.log('extra', confidence, link, definition.qualifiedName, place);
  }
}
console.log(totals);
