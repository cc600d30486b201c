// Recognising a library's types without its jar.

import type { Codebase } from '../../codebase.ts';
import { hasAnnotation } from '../../languages/java/annotations.ts';
import type { JavaClass } from '../../languages/java/class.ts';
import { filesMentioning } from '../../languages/java/class-search.ts';
import { implementationIn, isVirtual, subclassesOf } from '../../languages/java/members.ts';
import type { JavaMethod } from '../../languages/java/method.ts';
import { ancestorsOf, type JavaType } from '../../languages/java/types.ts';
import { simpleName, unitOf } from '../../languages/java/unit.ts';
import type { SourceFile } from '../../source-file.ts';

export interface LibraryTypes {
  /** Matches their packages. */
  from: RegExp;
  names: string[];
}

/** Methods that a library calls on the subclasses of its types. */
export interface Callback extends LibraryTypes {
  methods: string[];
}

/** `file` is where the type is named: a wildcard import leaves its package open. */
export function isOneOf(type: JavaType, { from, names }: LibraryTypes, file: SourceFile): boolean {
  if ((type.cls && !type.cls.isLibrary) || !names.includes(simpleName(type.name))) return false;
  const wildcards = unitOf(file).wildcardImports.filter((name) => !name.startsWith('java.'));
  const packages = type.name.includes('.') ? [type.name] : wildcards;
  return packages.length === 0 || packages.some((name) => from.test(name));
}

/** The files that name one of the types. A name of one word, such as `Channel`, counts only beside its package. */
export function filesNaming(codebase: Codebase, { from, names }: LibraryTypes): SourceFile[] {
  return names.flatMap((name) => {
    const files = filesMentioning(codebase, name);
    return /^.[a-z]+$/.test(name) ? files.filter(({ text }) => from.test(text)) : files;
  });
}

/** Whether the type is one of these, or a project's subclass of one. */
export function isKindOf(type: JavaType, types: LibraryTypes, file: SourceFile): boolean {
  if (!type.cls) return isOneOf(type, types, file);
  const ancestors = ancestorsOf(type.cls);
  const files = ancestors.flatMap(({ cls }) => cls?.file ?? []);
  return ancestors.some((ancestor) => files.some((each) => isOneOf(ancestor, types, each)));
}

/** The concrete classes in which the method runs: its own, and those that inherit it. */
export function classesRunning(method: JavaMethod): JavaClass[] {
  if (method.isAbstract || method.generated) return [];
  const inheritors = isVirtual(method) ? subclassesOf(method.cls) : [];
  return [method.cls, ...inheritors.filter((cls) => implementationIn(cls, method) === method)].filter(
    (cls) => !cls.isAbstract,
  );
}

/** The classes in which the library calls this method. */
export function classesCalledBack(method: JavaMethod, callback: Callback): JavaClass[] {
  if (!callback.methods.includes(method.name) || !isVirtual(method) || isMereOverload(method)) return [];
  const [own] = ancestorsOf(method.cls) as [JavaType];
  return isKindOf(own, callback, method.file) ? classesRunning(method) : [];
}

function isMereOverload(method: JavaMethod): boolean {
  const marked = method.cls.methodsNamed(method.name).filter((each) => hasAnnotation(each, 'Override'));
  return marked.length > 0 && !marked.includes(method);
}
