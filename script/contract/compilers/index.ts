// Compiles the edited project in a scratch copy. If that gives errors, the unedited one shows which of them are old.
import { existsSync, mkdirSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isDefined, unique } from '../../base/collections.ts';
import type { Side } from '../../base/results.ts';
import { temporaryDirectory } from '../../base/temporary.ts';
import type { Change } from '../../change/change.ts';
import { type Edit, lineStarts, offsetAfter } from '../edit.ts';
import type { Violation } from '../fault.ts';
import { foldersAbove } from '../paths.ts';
import { go } from './go.ts';
import { javac } from './java.ts';
import { looksSameFromOutside } from './outside.ts';
import { python } from './python.ts';
import { tsc } from './script.ts';
import type { Compiled, Job } from './tools.ts';

const COMPILERS = [tsc, javac, python, go];

export async function compileEdits(change: Change, edits: Edit[]): Promise<Compiled[]> {
  const { root } = change.repository;
  const results: Compiled[] = [];
  for (const { files: pattern, compile } of COMPILERS) {
    const own = edits.filter(({ after }) => pattern.test(after.path));
    if (own.length === 0) continue;
    const isContained = (): boolean => own.every(looksSameFromOutside);
    const edited = await compile({
      root,
      isContained,
      copy: lazyCopy(change, 'head'),
      files: own.map(({ after }) => after),
    });
    const files = own.map(({ before }) => before).filter(isDefined);
    const mayBeOld = edited.errors.length > 0 && files.length > 0;
    const old = mayBeOld
      ? (await compile({ root, isContained, copy: lazyCopy(change, 'base'), files })).errors
      : undefined;
    const isInNewFile = ({ file }: Violation): boolean => own.some(({ after }) => after.path === file);
    const errors = unique(edited.errors, (error) => JSON.stringify(error));
    const parsed = (edited.parsed ?? edited.checked).filter((path) => !errors.some(({ file }) => file === path));
    results.push({ ...edited, parsed, errors: old ? withoutOld(errors, old, edits) : errors.filter(isInNewFile) });
  }
  return results;
}

/** An old error accounts for one with its words: on the line to which it has moved, or else anywhere in its file. */
function withoutOld(errors: Violation[], old: Violation[], edits: Edit[]): Violation[] {
  const wordsOf = ({ file, error }: Violation): string => `${file} ${error.replace(/(:|line )\d+/g, '')}`;
  const lineAfter = ({ file, line }: Violation): number => {
    const edit = edits.find(({ after }) => after.path === file);
    return edit?.before ? edit.after.lineAt(offsetAfter(edit, lineStarts(edit.before.text)[line - 1] ?? 0)) : line;
  };
  const left = [...errors];
  const accountsForOne = (earlier: Violation, line?: number): boolean => {
    const at = left.findIndex((each) => wordsOf(each) === wordsOf(earlier) && each.line === (line ?? each.line));
    return at >= 0 && left.splice(at, 1).length > 0;
  };
  const moved = unique(old, (error) => JSON.stringify(error)).filter((each) => !accountsForOne(each, lineAfter(each)));
  for (const each of moved) accountsForOne(each);
  return left;
}

function lazyCopy(change: Change, side: Side): Job['copy'] {
  let copy: Promise<string> | undefined;
  return (needs = () => true) => {
    copy ??= copyOf(change, side, needs);
    return copy;
  };
}

/** What git ignores, such as installed packages and generated code, is linked rather than copied. */
async function copyOf(
  { repository, files, ...sides }: Change,
  side: Side,
  needs: (path: string) => boolean,
): Promise<string> {
  const [snapshot, copy] = [sides[side], realpathSync(temporaryDirectory())];
  const paths = [...snapshot.blobs.keys()].filter((path) => needs(path) && !/(^|\/)node_modules\//.test(path));
  snapshot.load(paths);
  for (const path of paths) {
    mkdirSync(dirname(join(copy, path)), { recursive: true });
    writeFileSync(join(copy, path), snapshot.bytes(path) as Buffer);
  }
  const ignored = await repository.git([
    'ls-files',
    '-z',
    '--others',
    '--ignored',
    '--exclude-standard',
    '--directory',
  ]);
  const packages = files.flatMap(({ path }) => foldersAbove(path)).map((folder) => `${folder}node_modules`);
  for (const path of [...packages, ...ignored.split('\0')].map((each) => each.replace(/\/$/, ''))) {
    const [target, link] = [join(repository.root, path), join(copy, path)];
    if (existsSync(target) && !existsSync(link) && existsSync(dirname(link))) symlinkSync(target, link, 'junction');
  }
  return copy;
}
