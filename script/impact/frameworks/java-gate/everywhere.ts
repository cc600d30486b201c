// Searches that take in tests as well, which the walk leaves out.
import { oncePer, unique } from '../../../base/collections.ts';
import type { Codebase } from '../../codebase.ts';
import type { JavaClass } from '../../languages/java/class.ts';
import { filesMentioning } from '../../languages/java/class-search.ts';
import { identifiersIn } from '../../languages/java/mentions.ts';
import { classAt, isClassNode } from '../../languages/java/places.ts';
import { directSupertypes } from '../../languages/java/types.ts';
import type { SourceFile } from '../../source-file.ts';
import type { SyntaxNode } from '../../syntax.ts';

export function allFilesMentioning(codebase: Codebase, word: string): SourceFile[] {
  const tests = filesMentioning(codebase, word, 'test').filter(({ path }) => !path.includes('/resources/'));
  return [...filesMentioning(codebase, word), ...tests];
}

/** The nodes that name the class after a keyword: a class's header for `extends`, a creation for `new`. */
export function namedAfter(keywords: string, { name, file }: JavaClass): SyntaxNode[] {
  const pattern = new RegExp(`(?<=\\b(?:${keywords})\\s[^;(){}=]*)`, 'y');
  const isOwner = (node: SyntaxNode): boolean => isClassNode(node) || node.type === 'object_creation_expression';
  const names = allFilesMentioning(file.codebase, name).flatMap((other) => identifiersIn(other, name, pattern));
  return unique(names.flatMap((node) => node.above(isOwner) ?? []));
}

/** Local and anonymous ones too. */
export const childrenOf = oncePer((cls: JavaClass): JavaClass[] =>
  (cls.name ? namedAfter('extends|implements|new', cls) : [])
    .flatMap((node) => (isClassNode(node) ? node : (node.child('class_body') ?? [])))
    .map(classAt)
    .filter((child) => directSupertypes(child).some((type) => type.cls === cls)),
);

/** The class and every class below it. */
export function familyOf(cls: JavaClass): JavaClass[] {
  const found = new Set([cls]);
  for (const parent of found) for (const child of childrenOf(parent)) found.add(child);
  return [...found];
}
