// Most calls of a common name, such as `list.add(…)`, are another class's. The text alone rules those out:
// a variable with a written type can lead to a method only where the file, or one that it inherits from, names that type.
import { oncePer } from '../../../base/collections.ts';
import type { SourceSet } from '../../codebase.ts';
import type { SourceFile } from '../../source-file.ts';
import { wordPattern } from '../../word-search.ts';
import { filesDeclaring, filesMentioning } from './class-search.ts';
import { isCalledByLibrary } from './dispatch.ts';
import { subclassesOf, visibleMethods } from './members.ts';
import type { JavaMethod } from './method.ts';
import { withoutComments } from './skim.ts';
import { ancestorsOf } from './types.ts';
import { simpleName } from './unit.ts';

const NAME = String.raw`[\w$\x80-\uffff]+`;
const STARTS_EXPRESSION = String.raw`(?<![\w$\x80-\uffff]|(?:\.|::)\s*(?:<[^;()]*>\s*)?)`;
/** Tried at a method's name: `m`, `x.m`, `this.x.m` and `x::m`, but not the end of a longer chain. */
const PLAIN_RECEIVER = new RegExp(String.raw`(?<=${STARTS_EXPRESSION}(?:(?:this\.)?(${NAME})\s*(?:\.|::)\s*)?)`, 'y');
const INFERRED = new RegExp(String.raw`\bva[lr]\s+(${NAME})|->(?<=((?:${NAME}\s*,\s*)*${NAME})\s*\)?\s*->)`, 'g');
/** Supertypes, those of anonymous classes too, and the classes whose members are imported. */
const SOURCES_OF_NAMES =
  /\b(?:extends|implements)\s[^{;]*|\bnew\s+[^\s(<[]+(?=[^;]*\{)|\bimport\s[^;]*?\.[A-Z][\w$]*\.[^;]*/g;

const codeOf = oncePer((file: SourceFile) => withoutComments(file.text));

/** Lambda parameters and `var`s, whose types may be named anywhere. */
const inferredIn = oncePer(
  (file: SourceFile) =>
    new Set([...codeOf(file).matchAll(INFERRED)].flatMap(([, name, list]) => name ?? list?.split(/\s*,\s*/))),
);

const parentsOf = oncePer((file: SourceFile): SourceFile[] => {
  const clauses = codeOf(file).match(SOURCES_OF_NAMES) ?? [];
  const names = clauses.flatMap((clause) => clause.match(/[\w$]+/g) ?? []);
  return [...new Set(names)].flatMap((name) => filesDeclaring(name, file));
});

const lineageOf = oncePer((file: SourceFile): SourceFile[] => {
  const found = new Set([file]);
  for (const heir of found) for (const parent of parentsOf(heir)) found.add(parent);
  return [...found];
});

/** The names of the types through which a call can reach the method. */
function receiverNames(method: JavaMethod, set: SourceSet): Set<string> {
  const isCallback = isCalledByLibrary(method);
  const types = [method.cls, ...subclassesOf(method.cls)]
    .flatMap(ancestorsOf)
    .filter(({ cls }) => isCallback || (cls && visibleMethods(cls, method.name).length > 0));
  const names = new Set(types.map(({ cls, name }) => cls?.name ?? simpleName(name)));
  names.delete('Object');
  for (const name of set === 'test' ? names : []) {
    const heir = new RegExp(String.raw`\b(?:class|interface|enum|record)\s+(${NAME})[^{;]*${wordPattern(name)}`, 'g');
    for (const { text } of filesMentioning(method.file.codebase, name, set)) {
      for (const [, declared] of text.matchAll(heir)) names.add(declared as string);
    }
  }
  return names;
}

/** Gives a test that is false only where the method's name, at that offset, cannot be a call of it. */
export function mayCall(method: JavaMethod, set: SourceSet): (file: SourceFile, offset: number) => boolean {
  const { codebase } = method.file;
  const sets: SourceSet[] = set === 'test' ? ['main', 'test'] : ['main'];
  const names = [...receiverNames(method, set)];
  const naming = new Set(names.flatMap((name) => sets.flatMap((each) => filesMentioning(codebase, name, each))));
  return (file, offset) => {
    if (file === method.file || naming.has(file) || lineageOf(file).some((each) => naming.has(each))) return true;
    PLAIN_RECEIVER.lastIndex = offset;
    const receiver = PLAIN_RECEIVER.exec(codeOf(file));
    return !receiver || (!!receiver[1] && inferredIn(file).has(receiver[1]));
  };
}
