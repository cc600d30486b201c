// Finding classes by name, without an index: a public class lies in the file that bears its name.
import { groupBy, oncePer, remember } from '../../../base/collections.ts';
import type { Codebase, SourceSet } from '../../codebase.ts';
import type { SourceFile } from '../../source-file.ts';
import { mentions, offsetsOfWord } from '../../word-search.ts';
import type { JavaClass } from './class.ts';
import { libraryClass } from './libraries.ts';
import { memberClass } from './members.ts';
import { closestTo } from './modules.ts';
import { classesIn, topLevelClasses } from './places.ts';
import { simpleName, unitOf } from './unit.ts';

export const JAVA_FILE = /\.java$/;

/** The Java files that hold the word. */
export function filesMentioning(codebase: Codebase, word: string, set: SourceSet = 'main'): SourceFile[] {
  return codebase.search(JAVA_FILE, word, set);
}

/** The classes, nested ones too, of the files that hold any of the words. For building small catalogues. */
export function classesMentioning(codebase: Codebase, ...words: string[]): JavaClass[] {
  return [...new Set(words.flatMap((word) => filesMentioning(codebase, word)))].flatMap(classesIn);
}

const byBaseName = oncePer((files: SourceFile[]) => groupBy(files, (file) => file.baseName));

function filesCalled(name: string, from: SourceFile): SourceFile[] {
  const among = (set: SourceSet): SourceFile[] =>
    byBaseName(from.codebase.read(JAVA_FILE, set)).get(`${name}.java`) ?? [];
  return from.isTest ? [...among('test'), ...among('main')] : among('main');
}

const packageOf = oncePer(
  (file: SourceFile): string => file.text.match(/^package ([\w.]+);/m)?.[1] ?? unitOf(file).packageName,
);

/** Where modules declare the same class, the one that `from` compiles against. */
export function topLevelClass(packageName: string, name: string, from: SourceFile): JavaClass | undefined {
  const files = filesCalled(name, from).filter((file) => packageOf(file) === packageName);
  const file = files.length > 1 ? closestTo(from, files) : files[0];
  if (file) return topLevelClasses(file).find((cls) => cls.name === name);
  return libraryClass(from.codebase, `${packageName}.${name}`);
}

/** A class by its qualified name, such as `shop.Order.Line` or `shop.Order$Line`. `from` may be any kind of file. */
export function classNamed(qualifiedName: string, from: SourceFile): JavaClass | undefined {
  const dot = qualifiedName.lastIndexOf('.');
  const [prefix, name] = [qualifiedName.slice(0, Math.max(dot, 0)), simpleName(qualifiedName)];
  const topLevel = topLevelClass(prefix, name, from);
  if (topLevel) return topLevel;
  if (/.\$./.test(name)) return classNamed(qualifiedName.replaceAll('$', '.'), from);
  const outer = prefix ? classNamed(prefix, from) : undefined;
  return outer && memberClass(outer, name);
}

const byFolder = oncePer((files: SourceFile[]) => groupBy(files, (file) => file.folder));
const secondaryHomes = oncePer((_: Codebase) => new Map<string, SourceFile[]>());

function neighboursDeclaring(name: string, from: SourceFile): SourceFile[] {
  return remember(secondaryHomes(from.codebase), `${from.repo} ${from.folder}${name}`, () => {
    const neighbours = byFolder(from.codebase.read(JAVA_FILE, from.isTest ? 'test' : 'main')).get(from.folder) ?? [];
    const declares = ({ text }: SourceFile): boolean =>
      offsetsOfWord(text, name, /(?<=(class|interface|enum|record)\s+)/y).length > 0;
    return mentions(neighbours, name).filter((file) => file.repo === from.repo && declares(file));
  });
}

/** A package-private class that shares a neighbour's file. */
export function secondaryClass(name: string, from: SourceFile): JavaClass | undefined {
  return neighboursDeclaring(name, from)
    .flatMap(topLevelClasses)
    .find((cls) => cls.name === name);
}

/** The files that may declare a top-level class of this name, in any package. Nothing is parsed. */
export function filesDeclaring(name: string, from: SourceFile): SourceFile[] {
  const files = filesCalled(name, from);
  return files.length > 0 || /^[a-z]/.test(name) ? files : neighboursDeclaring(name, from);
}
