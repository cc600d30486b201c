// Holds a design against the PRD and against the code of its base commit.
import { isAbsolute } from 'node:path';
import { TEST_RUNNERS } from '../../../constants/runner.ts';
import type { EntryPoint } from '../../base/results.ts';
import { openChange } from '../../change/change.ts';
import type { Repository } from '../../change/repository.ts';
import { isCatchAll, matches } from '../../check/patterns.ts';
import type { Declaration, Seed } from '../../impact/analyser.ts';
import { collectEntryPoints } from '../../impact/entry-points.ts';
import { startParsers } from '../../impact/grammar.ts';
import { ANALYSERS } from '../../impact/registry.ts';
import { outlineOf, Sides } from '../../impact/sides.ts';
import type { SourceFile } from '../../impact/source-file.ts';
import { walk } from '../../impact/walk.ts';
import { detectRunner } from '../../runner/commands.ts';
import { listed } from '../results.ts';
import { settingsOf } from '../settings.ts';
import type { Design, DesignTask } from '../types.ts';
import { covers, pathOf } from './scope.ts';

export function entryLabel({ labels, handler }: EntryPoint): string {
  return labels.length > 0 ? `${labels.join(', ')} (${handler})` : handler;
}

/** Undefined if the file does not have the symbol. A file that no analyser outlines need only hold the word. */
function declarationsNamed(file: SourceFile, symbol: string): Declaration[] | undefined {
  const [name = '', owner] = symbol.replace(/\(.*/, '').split(/[.#]/).reverse();
  const all = outlineOf(file)?.declarations;
  const isSource = ANALYSERS.some((analyser) => analyser.sourceFiles?.test(file.path));
  const found =
    all?.filter((each) => each.name === name && (!owner || !each.owner || each.owner.endsWith(owner))) ?? [];
  if (found.length > 0) return found;
  const isDeclared = isSource && all ? all.some((each) => each.owner === name) : file.text.includes(name);
  return isDeclared ? [] : undefined;
}

function coverageFaults({ tasks }: Design, requirements: string[]): string[] {
  const dropped = requirements.filter((id) => !tasks.some((task) => task.requirements.includes(id)));
  const faultsOf = ({ id, requirements: own, edit, create, sprint }: DesignTask, index: number): (string | false)[] => [
    own.length === 0 && `${id} serves no requirement.`,
    ...own.map((each) => !requirements.includes(each) && `${id} names ${each}, which is no requirement of the PRD.`),
    edit.length + create.length === 0 && `${id} names no file to edit or create.`,
    sprint < (tasks[index - 1]?.sprint ?? 0) &&
      `${id} has an earlier sprint than the task before it. List tasks in the order of work.`,
    ...[...edit, ...create].map(pathOf).map((path) => {
      const isBounded = !isAbsolute(path) && !path.split('/').includes('..') && !path.startsWith('*');
      return (
        !isBounded && `${id}: ${path} must be a path from the repository's root, and must not start with a wildcard.`
      );
    }),
  ];
  return [
    ...dropped.map((id) => `${id} has no task. Every requirement needs one.`),
    ...tasks.flatMap(faultsOf).filter((fault) => fault !== false),
  ];
}

function resolveReferences(
  { tasks }: Design,
  sides: Sides,
  paths: string[],
): { faults: string[]; edited: Declaration[] } {
  const [faults, edited, created] = [[] as string[], [] as Declaration[], [] as string[]];
  for (const { id, edit, create, uses } of tasks) {
    for (const path of create.map(pathOf).filter((each) => paths.includes(each)))
      faults.push(`${id}: ${path} already exists. List it under edit.`);
    created.push(...create);
    for (const reference of [...edit, ...uses]) {
      const path = pathOf(reference);
      const [file, symbol] = [sides.head.file(path), reference.replace(/^[^#]*#?/, '')];
      const found = file && symbol ? declarationsNamed(file, symbol) : [];
      if (!file && !created.some((each) => covers(each, path)) && !paths.some((each) => covers(path, each))) {
        faults.push(`${id}: ${path} is not in the base commit. A new or uncommitted file belongs under create.`);
      } else if (!found)
        faults.push(
          `${id}: ${path} declares no ${symbol}. Name only what exists; for a new member, name just the file.`,
        );
      else if (edit.includes(reference)) edited.push(...found);
    }
  }
  return { faults, edited };
}

/** The entry points that an edit to every line of these declarations would reach. */
function plannedReach(edited: Declaration[], sides: Sides): EntryPoint[] {
  const seeds = edited.map((declaration): Seed => {
    const lines = Array.from(
      { length: declaration.endLine - declaration.startLine + 1 },
      (_, at) => declaration.startLine + at,
    );
    return { declaration, status: 'modified', other: declaration, lines };
  });
  return [...collectEntryPoints(walk(seeds, sides), sides).keys()].filter((entry) => entry.confidence !== 'possible');
}

export async function ground(
  repository: Repository,
  base: string,
  design: Design,
  requirements: string[],
): Promise<{ faults: string[]; reached: EntryPoint[] }> {
  const [change] = await Promise.all([openChange(repository, { base, head: base }), startParsers()]);
  const sides = new Sides(change, ANALYSERS);
  const { faults: unfounded, edited } = resolveReferences(design, sides, [...change.head.blobs.keys()]);
  const [reached, patterns] = [plannedReach(edited, sides), Object.values(design.entryPoints).flat()];
  const unplaced = reached.filter((entry) => !patterns.some((pattern) => matches(pattern, entry))).map(entryLabel);
  const faults = [...coverageFaults(design, requirements), ...unfounded];
  faults.push(
    ...patterns
      .filter(isCatchAll)
      .map((pattern) => `The pattern "${pattern}" would match anything. Name routes or handlers.`),
  );
  if (unplaced.length > 0) {
    faults.push(
      `The planned edits reach these entry points. Put each under change, keep or avoid, or plan a narrower edit: ${listed(unplaced, '; ')}.`,
    );
  }
  if (!design.runner && !detectRunner(change.head) && !settingsOf(repository).delivery?.commands?.test) {
    faults.push(
      `No test runner was found at the repository's root. Name one as runner (${TEST_RUNNERS.join(', ')}), and let a task set it up.`,
    );
  }
  return { faults, reached };
}
