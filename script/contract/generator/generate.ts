// Turns a plan into new file contents, in memory.
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { clip } from '../../base/clip.ts';
import { groupBy, unique } from '../../base/collections.ts';
import { isSecretFile, maskCredentials } from '../../base/masking.ts';
import { isBinary } from '../../change/slices.ts';
import { isBlank } from '../../workflow/result-schema.ts';
import { dialectOf } from '../dialects/index.ts';
import type { Splice } from '../edit.ts';
import { type Fault, positionIn } from '../fault.ts';
import { isInScope, projectPath } from '../paths.ts';
import type { Plan, Step } from '../plan.ts';
import type { Project, Rewrite } from '../project.ts';
import { fitIndentation } from './indentation.ts';
import { type Replacement, SourceText } from './source-text.ts';
import { fillTemplate } from './template.ts';

export interface Generated extends Rewrite {
  /** Steps count from 1. */
  splices: (Splice & { step: number })[];
}

interface Filled {
  step: Step;
  number: number;
  code: string;
}

export function generate(project: Project, plan: Plan): { files: Generated[]; faults: Fault[] } {
  const { say, repository } = project;
  const faults: Fault[] = [];
  const filled = plan.plan_steps.map((step, at): Filled => {
    const { code, undeclared } = fillTemplate(
      step.action === 'delete' ? '' : (step.code_template ?? ''),
      plan.dependencies,
    );
    faults.push(...unique(undeclared).map((name) => faultAt(step, say.undeclared(name), 'template')));
    return { step, number: at + 1, code };
  });
  const targets = groupBy(filled, ({ step }) => projectPath(repository.root, step.target_file));
  const files = [...targets].flatMap(([path, steps]) => {
    const refuse = (error: (path: string) => string): [] => {
      faults.push(...steps.map(({ step }) => faultAt(step, error(path ?? step.target_file))));
      return [];
    };
    if (path === undefined) return refuse(say.outsideRepository);
    if (!isInScope(repository.root, plan.scope, path)) return refuse(say.outOfScope);
    const stat = statSync(join(repository.root, path), { throwIfNoEntry: false });
    const before = stat?.isFile() ? readFileSync(join(repository.root, path)) : undefined;
    const isFolder =
      steps.some(({ step }) => /[/\\]$/.test(step.target_file)) ||
      [...targets.keys()].some((other) => other?.startsWith(`${path}/`));
    if (isFolder || (stat && (!before || isBinary(before)))) return refuse(say.notText);
    const creates = ({ step }: Filled): boolean => step.action === 'insert' && step.target_location.line === 1;
    if (!stat && !steps.every(creates)) return refuse(say.missingFile);
    return [{ path, before, ...rewrite(project, path, before, steps, faults) }];
  });
  for (const entry of plan.scope.filter((each) => projectPath(repository.root, each) === undefined)) {
    if (faults.some(({ file }) => file === entry)) continue;
    faults.push({ check: 'context', file: entry, line: 1, column: 0, error: say.outsideRepository(entry) });
  }
  return { files, faults };
}

function faultAt({ target_file, target_location }: Step, error: string, check: Fault['check'] = 'context'): Fault {
  return { check, file: target_file, ...target_location, error };
}

function rewrite(
  project: Project,
  path: string,
  before: Buffer | undefined,
  steps: Filled[],
  faults: Fault[],
): Pick<Generated, 'after' | 'splices'> {
  const source = new SourceText(before ?? Buffer.alloc(0), project.settings.encodingOf(path));
  const placed = steps
    .flatMap((filled) => {
      const replacement = place(project, path, source, filled);
      if (typeof replacement !== 'string') return [{ ...filled, ...replacement }];
      faults.push(faultAt(filled.step, replacement));
      return [];
    })
    .sort((one, other) => one.start - other.start || one.end - other.end);
  let shift = 0;
  const splices = placed.map(({ step, number, start, end, code }, at) => {
    const earlier = placed[at - 1];
    if (earlier && start < earlier.end) faults.push(faultAt(step, project.say.overlap(number, earlier.number)));
    const written = { start: start + shift, end: start + shift + code.length };
    shift += code.length - (end - start);
    return { step: number, removed: { start, end }, written };
  });
  return { after: source.with(placed), splices };
}

/** The replacement that a step comes to, or what is wrong with the step. */
function place(project: Project, path: string, source: SourceText, { step, code }: Filled): Replacement | string {
  const { action, target_location: location } = step;
  const offsets = source.offsetsAt(location);
  if (offsets.length === 0) return project.say.noSuchPlace(location.line, location.column);
  if (!source.canEncode(code)) return project.say.unencodable(source.encoding);
  const expected = action === 'insert' && isBlank(step.expect) ? '' : (step.expect ?? '');
  // A YAML block ends with a line break that its writer may not have meant.
  const readings = [[expected, code], [expected, code].map((text) => text.replace(/(?<=\S)\n$/, ''))];
  for (const [text = '', template = ''] of readings) {
    const start = offsets.find((offset) => source.endOf(text, offset) !== undefined);
    if (start === undefined) continue;
    const span = { start, end: action === 'insert' ? start : (source.endOf(text, start) as number) };
    const startsLine = positionIn(source.text, start).line < location.line && !template.startsWith('\n');
    const literals = startsLine ? undefined : dialectOf(path)?.literals;
    const fitted = literals ? fitIndentation(template, source.text, span, literals) : template;
    return { ...span, code: source.withLineEnds(startsLine ? `\n${fitted}` : fitted, start) };
  }
  return mismatch(project, path, source, expected, offsets[0] as number);
}

function mismatch({ say }: Project, path: string, source: SourceText, expected: string, offset: number): string {
  const { line, column } = positionIn(source.text, offset);
  const rest = maskCredentials(source.text, path)
    .split(/\r?\n/)
    .slice(line - 1, line - 1 + expected.split('\n').length);
  const found = say.unexpectedText(isSecretFile(path) ? '…' : JSON.stringify(clip(rest.join('\n').slice(column), 160)));
  const [nearest] = [...source.text.matchAll(/[^\r]/g)]
    .map(({ index }) => index)
    .filter((start) => source.endOf(expected, start) !== undefined)
    .sort((one, other) => Math.abs(one - offset) - Math.abs(other - offset));
  if (nearest === undefined) return found;
  const elsewhere = positionIn(source.text, nearest);
  return `${found} ${say.expectedAt(elsewhere.line, elsewhere.column)}`;
}
