// Holds a change to its constraints, whether a plan or a sprint made it.
import type { Change } from '../../change/change.ts';
import { startParsers } from '../../impact/grammar.ts';
import { Sides } from '../../impact/sides.ts';
import { type Edit, editsOf } from '../edit.ts';
import type { Fault, Violation } from '../fault.ts';
import { isInScope } from '../paths.ts';
import type { Constraints } from '../plan.ts';
import { brokenOffers } from './compatibility.ts';
import { forbiddenCode } from './forbidden.ts';
import { lostImports } from './lost-imports.ts';
import { callbacks, consoleOutput, longLines, untypedCode } from './style.ts';

export interface Subject {
  change: Change;
  sides: Sides;
  edits: Edit[];
  scope: string[];
}

type Rules = {
  [Name in keyof Constraints]-?: (
    subject: Subject,
    value: NonNullable<Constraints[Name]>,
  ) => Violation[] | Promise<Violation[]>;
};

const reach = (): Promise<typeof import('./reach.ts')> => import('./reach.ts');

const RULES: Rules = {
  max_line_length: ({ edits }, limit) => edits.flatMap((edit) => longLines(edit, limit)),
  no_console_log: ({ edits }) => consoleOutput(edits),
  must_use_typescript: ({ edits }) => edits.flatMap(untypedCode),
  must_use_async_await: ({ edits }) => callbacks(edits),
  async backward_compatible({ change, sides, edits }): Promise<Violation[]> {
    const deleted = change.files.flatMap(({ status, path, oldPath }) =>
      oldPath || status === 'deleted' ? (sides.base.file(oldPath ?? path) ?? []) : [],
    );
    const { violations, mayDangle } = brokenOffers(edits, deleted);
    const callers = mayDangle ? (await reach()).brokenCallers(change) : [];
    return [...violations, ...edits.flatMap(lostImports), ...callers];
  },
  no_new_dependency: async ({ edits, sides }) => (await import('./libraries.ts')).newLibraries(edits, sides),
  forbidden: ({ change, sides, edits, scope }, bans) =>
    forbiddenCode(edits, bans, () =>
      sides.head.list(/./).filter(({ path }) => isInScope(change.repository.root, scope, path)),
    ),
  allowed_entry_points: async ({ change }, allowed) => (await reach()).strayEntryPoints(change, allowed),
  covered_by_tests: async ({ change, edits }) => (await reach()).untestedCode(change, edits),
};

/** Without a plan, the diff says what is new. */
export async function subjectOf(change: Change, scope: string[] = ['.']): Promise<Subject> {
  await startParsers();
  // Only Java's names depend on frameworks, which generate members.
  const hasJava = change.files.some(({ path }) => path.endsWith('.java'));
  const sides = new Sides(change, hasJava ? (await import('../../impact/registry.ts')).ANALYSERS : []);
  return { change, sides, edits: editsOf(change, sides), scope };
}

export async function constraintFaults(subject: Subject, constraints: Constraints): Promise<Fault[]> {
  const faults: Fault[] = [];
  for (const constraint of Object.keys(RULES) as (keyof Rules)[]) {
    const value = constraints[constraint];
    const violations = value ? await RULES[constraint](subject, value as never) : [];
    faults.push(...violations.map((violation): Fault => ({ check: 'constraint', constraint, ...violation })));
  }
  return faults;
}
