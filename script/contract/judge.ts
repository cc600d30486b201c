// From a plan to a verdict. Nothing here writes to the work tree.
import { isDefined, unique } from '../base/collections.ts';
import { dialectOf } from './dialects/index.ts';
import type { Edit } from './edit.ts';
import { constraintFaults, type Subject, subjectOf } from './evaluator/constraints.ts';
import { dependencyFaults } from './evaluator/dependencies.ts';
import { idleSteps, sideEffects } from './evaluator/structure.ts';
import { longLines } from './evaluator/style.ts';
import { syntaxErrors } from './evaluator/syntax.ts';
import type { Fault, Violation } from './fault.ts';
import { type Generated, generate } from './generator/generate.ts';
import type { Plan } from './plan.ts';
import { type Project, plannedChange, type Rewrite } from './project.ts';

export interface Judgement {
  faults: Fault[];
  /** What was not checked, and what the formatter did. */
  notes: string[];
  /** Absent if the plan could not be filled in. */
  edited?: { subject: Subject; rewrites: Rewrite[] };
}

const ORDER: Fault['check'][] = ['plan', 'template', 'context', 'compile', 'structure', 'constraint', 'dependency'];

const faultsOf = (check: Fault['check'], violations: Violation[]): Fault[] =>
  violations.map((each) => ({ check, ...each }));

/** Without `runsTools`, neither the project's compiler nor its formatter is started. */
export async function judge(project: Project, plan: Plan, runsTools: boolean): Promise<Judgement> {
  const { files, faults: unfilled } = generate(project, plan);
  if (unfilled.length > 0) return { faults: unfilled, notes: [] };
  const spelt = await plannedSubject(project, plan, files);
  const limit = runsTools ? plan.constraints.max_line_length : undefined;
  const wrapped = limit ? await wrapAll(project, spelt.edits, files, limit) : { rewrites: files, notes: [] };
  const subject =
    wrapped.notes.length > 0 ? await subjectOf(plannedChange(project, wrapped.rewrites), plan.scope) : spelt;
  const compiled = await compile(project, subject, runsTools);
  const evaluated = compiled.parses
    ? [
        ...faultsOf(
          'structure',
          spelt.edits.flatMap((edit, at) => [...idleSteps(edit, files[at] as Generated), ...sideEffects(edit)]),
        ),
        ...(await constraintFaults(subject, plan.constraints)),
        ...dependencyFaults(spelt.edits, plan.dependencies),
      ]
    : [];
  const faults = [...faultsOf('compile', compiled.errors), ...evaluated].sort(
    (one, other) => ORDER.indexOf(one.check) - ORDER.indexOf(other.check),
  );
  return { faults, notes: [...wrapped.notes, ...compiled.notes], edited: { subject, rewrites: wrapped.rewrites } };
}

async function plannedSubject(project: Project, plan: Plan, files: Generated[]): Promise<Subject> {
  const subject = await subjectOf(plannedChange(project, files), plan.scope);
  const { base, head } = subject.sides;
  return {
    ...subject,
    edits: files.map(({ path, splices }) => ({ before: base.file(path), after: head.file(path), splices }) as Edit),
  };
}

async function wrapAll(
  project: Project,
  edits: Edit[],
  files: Rewrite[],
  limit: number,
): Promise<{ rewrites: Rewrite[]; notes: string[] }> {
  const [rewrites, notes] = [[...files], [] as string[]];
  for (const [at, edit] of edits.entries()) {
    const lines = longLines(edit, limit).map(({ line }) => line);
    const wrapped =
      lines.length > 0 && (await (await import('./generator/wrap.ts')).wrapLines(project, edit, lines, limit));
    if (!wrapped) continue;
    rewrites[at] = { ...(files[at] as Rewrite), after: wrapped.bytes };
    notes.push(project.say.wrapped(edit.after.path, wrapped.formatter));
  }
  return { rewrites, notes };
}

async function compile(
  { say }: Project,
  { change, edits }: Subject,
  runsTools: boolean,
): Promise<{ errors: Violation[]; notes: string[]; parses: boolean }> {
  const syntax = edits.flatMap(syntaxErrors);
  const leaveTreesWhole = (errors: Violation[]): boolean =>
    edits.every(
      ({ after }) =>
        !errors.some(({ file }) => file === after.path) ||
        dialectOf(after.path)?.parse(after).errorOffset === undefined,
    );
  if (!runsTools) return { errors: syntax, notes: [say.compileSkipped], parses: leaveTreesWhole(syntax) };
  const results = await (await import('./compilers/index.ts')).compileEdits(change, edits);
  const errors = results.flatMap((result) => result.errors);
  // A file in which the language's own parser finds nothing is sound, even if it is newer than the grammar.
  const parsed = results.flatMap((result) => result.parsed ?? []);
  const broken = syntax.filter(({ file }) => !parsed.includes(file));
  const checked = results.flatMap((result) => result.checked);
  const unchecked = edits.map(({ after }) => after.path).filter((path) => dialectOf(path) && !checked.includes(path));
  const notes = [
    ...results.map(({ note }) => note),
    unchecked.length > 0 ? say.syntaxOnly(unchecked.join(', ')) : undefined,
  ];
  const unexplained = broken.filter(({ file }) => !errors.some((error) => error.file === file));
  return {
    errors: [...errors, ...unexplained],
    notes: unique(notes.filter(isDefined)),
    parses: leaveTreesWhole(broken),
  };
}
