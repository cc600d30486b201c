// From a place in the source to the declarations around it.
import { oncePer } from '../../../base/collections.ts';
import type { SourceFile } from '../../source-file.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { CLASS_KINDS, JavaClass } from './class.ts';
import type { JavaDeclaration } from './declaration.ts';
import { unitOf } from './unit.ts';

export function isClassNode(node: SyntaxNode): boolean {
  return (
    node.type in CLASS_KINDS || (node.type === 'class_body' && node.parent?.type.endsWith('_declaration') === false)
  );
}

export const classAt = oncePer((node: SyntaxNode): JavaClass => new JavaClass(node, enclosingClass(node)));

export function enclosingClass(node: SyntaxNode): JavaClass | undefined {
  const outer = node.above(isClassNode);
  return outer && classAt(outer);
}

export function topLevelClasses(file: SourceFile): JavaClass[] {
  // After a syntax error the classes may lie inside an ERROR node.
  const candidates = unitOf(file).root.children.flatMap((node) => (node.type === 'ERROR' ? node.children : node));
  return candidates.filter((node) => node.type in CLASS_KINDS).map(classAt);
}

/** Top-level and nested classes, but not local ones. */
export function classesIn(file: SourceFile): JavaClass[] {
  const withNested = (cls: JavaClass): JavaClass[] => [cls, ...cls.nested.flatMap(withNested)];
  return topLevelClasses(file).flatMap(withNested);
}

/** The member whose code holds the node; the class, if the node is in its header. */
export function holderOf(node: SyntaxNode): JavaDeclaration | undefined {
  let cls = enclosingClass(node);
  while (cls?.isLocal) cls = cls.cls;
  const holds = (part: SyntaxNode): boolean => part.start <= node.start && node.end <= part.end;
  return (
    cls?.writtenMethods.find((method) => holds(method.node)) ??
    cls?.fields.find((field) => holds(field.declarator)) ??
    [...(cls?.fields ?? []), ...(cls?.initialisers ?? [])].find((member) => holds(member.node)) ??
    cls
  );
}
