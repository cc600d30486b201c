import { JAVA_LANG } from '../../../../constants/contract.ts';
import { oncePer } from '../../../base/collections.ts';
import type { Codebase } from '../../../impact/codebase.ts';
import { classNamed, JAVA_FILE } from '../../../impact/languages/java/class-search.ts';
import { fieldOf, visibleMethods } from '../../../impact/languages/java/members.ts';
import { meaningOf } from '../../../impact/languages/java/names.ts';
import { enclosingClass } from '../../../impact/languages/java/places.ts';
import { typeCalled } from '../../../impact/languages/java/type-names.ts';
import { libraryAncestors } from '../../../impact/languages/java/types.ts';
import { unitOf } from '../../../impact/languages/java/unit.ts';
import { variableAt } from '../../../impact/languages/java/variables.ts';
import type { SourceFile } from '../../../impact/source-file.ts';
import type { SyntaxNode } from '../../../impact/syntax.ts';
import type { Kind } from '../dialect.ts';

export const javaFilesOf = (codebase: Codebase): SourceFile[] => [
  ...codebase.read(JAVA_FILE),
  ...codebase.read(JAVA_FILE, 'test'),
];

const packagesOf = oncePer(
  (codebase: Codebase) => new Set(javaFilesOf(codebase).map((file) => unitOf(file).packageName)),
);

const packageOf = (name: string): string => name.replace(/\.([A-Z].*|\*)$/, '');

/** True for a package or a class of neither the JDK nor the project. */
export function isLibraryName(name: string, from: SourceFile): boolean {
  return (
    !/^(java|jdk|javax\.(crypto|net|sql|naming|swing|xml|management|imageio|security)|org\.(w3c\.dom|xml\.sax))(\.|$)/.test(
      name,
    ) && !packagesOf(from.codebase).has(packageOf(name))
  );
}

export function importedFrom(name: string, file: SourceFile): string[] {
  return unitOf(file)
    .staticImports.filter(({ member }) => member === name || member === '*')
    .map(({ owner }) => `${owner}.${name}`);
}

export function kindOf({ file, start }: SyntaxNode): Kind | undefined {
  const name = unitOf(file).root.at(start);
  const { text, parent, role } = name;
  if (!name.type.endsWith('identifier') || role === 'key') return 'unknown';
  const isMethod = role === 'name' && parent?.type === 'method_invocation';
  const object = isMethod || role === 'field' ? parent?.field('object') : undefined;
  if (object) {
    const { cls } = meaningOf(object).type;
    if (!cls || cls.isLibrary || libraryAncestors(cls).length > 0 || /enum|record/.test(cls.node.type))
      return 'unknown';
    return visibleMethods(cls, text).length > 0 ||
      fieldOf(cls, text) ||
      /^([A-Z]|(length|toString|equals|hashCode|getClass)$)/.test(text)
      ? 'unknown'
      : undefined;
  }
  if (parent?.children[0] !== name && /^(scoped_|method_reference)/.test(parent?.type ?? '')) return 'unknown';
  if (role === 'name' && !isMethod && !parent?.type.endsWith('annotation')) return 'unknown';
  const classes = [];
  for (let cls = enclosingClass(name); cls; cls = enclosingClass(cls.node)) classes.push(cls);
  if (isMethod && classes.some((cls) => visibleMethods(cls, text).length > 0)) return 'function';
  if (importedFrom(text, file).length > 0) return 'unknown';
  if (name.type === 'identifier' && variableAt(name)) return isMethod ? 'constant' : 'unknown';
  const { imports, wildcardImports } = unitOf(file);
  const imported = imports.get(text);
  if (imported && packagesOf(file.codebase).has(packageOf(imported)) && !classNamed(imported, file)) return undefined;
  if (typeCalled(text, name) || JAVA_LANG.has(text)) return isMethod ? 'constant' : 'unknown';
  const mayBeImported = /^[A-Z]/.test(text) && wildcardImports.some((each) => !packagesOf(file.codebase).has(each));
  const mayBeInherited = classes.some((cls) => libraryAncestors(cls).length > 0);
  const startsPackage =
    /^(field_access|scoped_)/.test(parent?.type ?? '') && /^(javax?|jakarta|com|org|io|net|cn)$/.test(text);
  const isGiven =
    startsPackage ||
    /^(toString|equals|hashCode|getClass)$/.test(text) ||
    (text === 'log' && file.text.includes('lombok'));
  return mayBeImported || mayBeInherited || isGiven ? 'unknown' : undefined;
}
