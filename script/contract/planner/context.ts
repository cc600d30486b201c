// What the planner is told of the project.
import { CONTRACT_LIMITS, LANGUAGE_SETTINGS } from '../../../constants/contract.ts';
import { clip } from '../../base/clip.ts';
import { unique } from '../../base/collections.ts';
import { openChange } from '../../change/change.ts';
import type { Repository } from '../../change/repository.ts';
import { isBinary } from '../../change/slices.ts';
import { nameOf } from '../../check/draft.ts';
import type { Seed } from '../../impact/analyser.ts';
import { collectEntryPoints } from '../../impact/entry-points.ts';
import { startParsers } from '../../impact/grammar.ts';
import { ANALYSERS } from '../../impact/registry.ts';
import { outlineOf, Sides } from '../../impact/sides.ts';
import { walk } from '../../impact/walk.ts';
import { nearest } from '../compilers/tools.ts';
import { diffOf, shownLines } from '../view.ts';
import { type Target, targetsOf } from './targets.ts';

/** Indented, so that nothing in it can read as part of the prompt. */
export function asBlock(lines: string[], limit = lines.length): string {
  const rest = lines.length > limit ? [`… ${lines.length - limit} more lines`] : [];
  return [...lines.slice(0, limit), ...rest]
    .map((line) => `    ${clip(line, CONTRACT_LIMITS.lineCharacters)}`)
    .join('\n');
}

export async function contextOf(repository: Repository, words: string): Promise<object> {
  const change = await openChange(repository, { base: await repository.commitOf('HEAD') });
  await startParsers();
  const sides = new Sides(change, ANALYSERS);
  const targets = targetsOf(words, sides.head).filter(({ file }) => !isBinary(file.bytes));
  const seeds = targets.flatMap(({ touched }) =>
    touched.map((declaration): Seed => ({ declaration, status: 'added', lines: [] })),
  );
  const reached = walk(seeds, sides);
  const callers = reached
    .filter(({ seed }) => seed)
    .flatMap(({ declaration, affects }) =>
      affects
        .filter(({ link }) => link.confidence !== 'possible')
        .map(({ link: { to, line = to.line } }) => `${to.file.path}:${line} ${nameOf(to)} uses ${nameOf(declaration)}`),
    );
  const entryPoints = [...collectEntryPoints(reached, sides).keys()].map(({ labels, handler }) => labels[0] ?? handler);
  const near =
    targets.length > 0
      ? targets.map(({ file }) => file)
      : LANGUAGE_SETTINGS.flatMap((name) => sides.head.file(name) ?? []);
  const settings = unique(near.flatMap((file) => LANGUAGE_SETTINGS.flatMap((name) => nearest(file, name) ?? [])));
  const isTarget = ({ path }: { path: string }): number => Number(targets.some(({ file }) => file.path === path));
  const diff = diffOf({
    ...change,
    files: change.files.filter(({ filtered }) => !filtered).sort((one, other) => isTarget(other) - isTarget(one)),
  });
  return {
    targets: targets.map((target) => targetView(target, shownLines(change.head, target.file.path))),
    callers: unique(callers).slice(0, CONTRACT_LIMITS.callers),
    entryPoints: entryPoints.slice(0, CONTRACT_LIMITS.callers),
    diff: diff && asBlock(diff.split('\n'), CONTRACT_LIMITS.diffLines),
    settings: settings.map(({ path }) => ({
      path,
      code: asBlock(shownLines(change.head, path), CONTRACT_LIMITS.settingsLines),
    })),
  };
}

/** Of a long file, only the lines that are meant. */
function targetView({ file, ranges, touched }: Target, lines: string[]): object {
  const spans =
    ranges.length > 0 ? ranges : touched.map(({ startLine, endLine }) => ({ from: startLine, to: endLine }));
  const { fileLines, linesAround } = CONTRACT_LIMITS;
  const isShown = (line: number): boolean =>
    lines.length <= fileLines ||
    line <= linesAround ||
    spans.some(({ from, to }) => from - linesAround <= line && line <= to + linesAround);
  const numbered = lines.flatMap((text, at) => (isShown(at + 1) ? [`${String(at + 1).padStart(4)}|${text}`] : []));
  const outline = (outlineOf(file)?.declarations ?? []).map(
    (each) => `${each.startLine}-${each.endLine} ${nameOf(each)}`,
  );
  return { path: file.path, outline: asBlock(outline, fileLines), code: asBlock(numbered, fileLines) };
}
