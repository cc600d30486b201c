// The existing tests that reach the change, directly or through helpers and requests.
import { isDefined, oncePer, unique } from '../base/collections.ts';
import type { TestSelection } from '../base/results.ts';
import type { Declaration } from '../impact/analyser.ts';
import type { Analysis } from '../impact/analysis.ts';
import type { SourceFile } from '../impact/source-file.ts';
import type { Reach } from '../impact/walk.ts';
import { pastMocksOf } from './past-mocks.ts';

const usersOf = oncePer((declaration: Declaration): Declaration[] =>
  declaration.file.codebase.analysers
    .flatMap((analyser) => analyser.testUsers?.(declaration) ?? [])
    .filter((user) => !user.file.repo),
);

const testNameOf = oncePer((declaration: Declaration): string | undefined =>
  declaration.file.codebase.analysers.map((analyser) => analyser.testName?.(declaration)).find(isDefined),
);

const testsBehind = oncePer((user: Declaration): Declaration[] => {
  const found = new Set([user]);
  for (const each of found) if (!testNameOf(each)) for (const next of usersOf(each)) found.add(next);
  return [...found].filter(testNameOf);
});

/** `tested` holds the handlers that a test runs on its way to the change. */
export function selectTests(analysis: Analysis): { selection: TestSelection; tested: Set<Reach> } {
  const { head } = analysis.sides;

  const handlers = new Set(analysis.handlers.values());
  const pastMocks = oncePer((file: SourceFile) => pastMocksOf(file, analysis));
  const tested = new Set<Reach>();
  const selected = new Set<Declaration>();
  for (const reach of analysis.reached) {
    const { declaration, confidence } = reach;
    if (declaration.file.codebase !== head || confidence === 'possible') continue;

    const tests = usersOf(declaration)
      .flatMap(testsBehind)
      .filter((test) => (handlers.has(reach) || !selected.has(test)) && pastMocks(test.file)(reach));
    if (tests.length > 0 && handlers.has(reach)) tested.add(reach);
    for (const test of tests) selected.add(test);
  }
  const tests = [...selected].sort(
    (one, other) => one.file.path.localeCompare(other.file.path, 'en') || one.line - other.line,
  );
  const listed = tests.map((test) => ({ file: test.file.path, name: testNameOf(test) as string, line: test.line }));
  const commands = tests.length > 0 ? head.analysers.flatMap((analyser) => analyser.testCommands?.(tests) ?? []) : [];
  return { selection: { tests: unique(listed, ({ file, name }) => `${file} ${name}`), commands }, tested };
}
