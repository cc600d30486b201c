// The members that a class no longer offers as it did.
import { COMMONLY_INHERITED, UNMODELLED_GENERATOR } from '../../../../../constants/java-gate.ts';
import { unique } from '../../../../base/collections.ts';
import type { Confidence } from '../../../../base/results.ts';
import type { Seed } from '../../../analyser.ts';
import type { DanglingUse } from '../../../gate-facts.ts';
import { JavaClass } from '../../../languages/java/class.ts';
import { fingerprintOf } from '../../../languages/java/declaration.ts';
import { JavaField } from '../../../languages/java/field.ts';
import { hierarchyOf } from '../../../languages/java/members.ts';
import { JavaMethod } from '../../../languages/java/method.ts';
import { classesIn, enclosingClass } from '../../../languages/java/places.ts';
import { isSubclass, libraryAncestors } from '../../../languages/java/types.ts';
import { unitOf } from '../../../languages/java/unit.ts';
import { staticallyImported } from '../../../languages/java/variables.ts';
import type { Sides } from '../../../sides.ts';
import type { SourceFile } from '../../../source-file.ts';
import type { SyntaxNode } from '../../../syntax.ts';
import { allFilesMentioning } from '../everywhere.ts';

type Member = JavaMethod | JavaField;

export interface Lost {
  /** As it was in base. */
  member: Member;
  /** The class that offered it, in base and in head. */
  owner: JavaClass;
  heir: JavaClass;
}

/** All but the body or the value. */
function headerOf(member: Member): string {
  const rest = member instanceof JavaMethod ? member.body : member.initialiser;
  return fingerprintOf(member.file.text.slice(member.node.start, rest?.start ?? member.node.end));
}

export function lostMembers(seeds: Seed[], sides: Sides): Lost[] {
  const heirOf = (cls: JavaClass): JavaClass | undefined => {
    const file = sides.head.file(sides.listedPath(cls.file));
    const classes = file ? classesIn(file) : [];
    // A top-level class is renamed along with its file.
    return (
      classes.find(({ key }) => key === cls.key) ?? (cls.cls || file?.path === cls.file.path ? undefined : classes[0])
    );
  };
  const lost = seeds
    .filter(({ declaration }) => declaration.file.codebase === sides.base)
    .flatMap(({ declaration, other }): Lost[] => {
      if (declaration instanceof JavaClass)
        return other instanceof JavaClass ? noLongerInherited(declaration, other) : [];
      if (!(declaration instanceof JavaMethod || declaration instanceof JavaField)) return [];
      const [owner, heir] = [declaration.cls, heirOf(declaration.cls)];
      if (!heir || (other && headerOf(declaration) === headerOf(other as Member))) return [];
      const accessors = owner.methods.filter(({ generated }) => generated?.source === declaration);
      return [declaration, ...accessors].map((member) => ({ member, owner, heir }));
    });
  return unique(lost, ({ member, heir }) => `${heir.file.path} ${heir.key} ${member.key}`);
}

function noLongerInherited(owner: JavaClass, heir: JavaClass): Lost[] {
  const kept = hierarchyOf(heir).map(({ name }) => name);
  return hierarchyOf(owner)
    .filter((ancestor) => !ancestor.isLibrary && !kept.includes(ancestor.name))
    .flatMap((ancestor) => [...ancestor.fields, ...ancestor.methods.filter((method) => !method.isConstructor)])
    .filter((member) => !member.has('private'))
    .map((member) => ({ member, owner, heir }));
}

export function filesToSearch({ member, heir }: Lost): SourceFile[] {
  return member.has('private') ? [heir.file] : allFilesMentioning(heir.file.codebase, member.name);
}

/** The classes in which a bare name is looked up; none if it is imported from a library. */
export function scopesAt(node: SyntaxNode, name: string): JavaClass[] {
  const imported = staticallyImported(name, node);
  const single = unitOf(node.file).staticImports.find(({ member }) => member === name);
  if (single && !imported.some(({ qualifiedName }) => qualifiedName === single.owner)) return [];
  const enclosing: JavaClass[] = [];
  for (let cls = enclosingClass(node); cls; cls = cls.cls) enclosing.push(cls);
  return [...enclosing, ...imported];
}

/** How sure it is that no library or generator supplies the member instead. */
export function confidenceOfLoss({ member, owner, heir }: Lost): Confidence {
  const [before, after] = [owner, heir].map((cls) => libraryAncestors(cls).map(({ name }) => name)) as [
    string[],
    string[],
  ];
  const isConstructor = member instanceof JavaMethod && member.isConstructor;
  const mayInherit = after.some((name) => !before.includes(name) || COMMONLY_INHERITED.test(member.name));
  return (mayInherit && !isConstructor) || UNMODELLED_GENERATOR.test(heir.file.text) ? 'likely' : 'certain';
}

function privacyOf(member: Member): number {
  if (member.has('private')) return 3;
  return member.has('public') || member.cls.isInterface ? 0 : member.has('protected') ? 1 : 2;
}

/** Whether the member's new modifiers shut out this place. */
export function isHiddenFrom(node: SyntaxNode, member: Member, was: Member): boolean {
  if (privacyOf(member) <= privacyOf(was) || node.file === member.file) return false;
  if (member.has('private')) return true;
  if (unitOf(node.file).packageName === unitOf(member.file).packageName) return false;
  const isInside = scopesAt(node, '').some((cls) => isSubclass(cls, member.cls)) || !!node.child('class_body');
  return !(member.has('protected') && isInside);
}

export function useAt(node: SyntaxNode, lost: Lost, cause: DanglingUse['cause']): DanglingUse {
  const { line } = node.field('name') ?? node.field('field') ?? node;
  return { declaration: lost.member, cause, file: node.file, line, confidence: confidenceOfLoss(lost) };
}
