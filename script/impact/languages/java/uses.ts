// Who uses a method, a constructor, a field or a class.
import { isDefined, oncePer, remember, unique } from '../../../base/collections.ts';
import type { Confidence } from '../../../base/results.ts';
import type { SourceSet } from '../../codebase.ts';
import type { SourceFile } from '../../source-file.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { type Call, callAt } from './calls.ts';
import type { JavaClass } from './class.ts';
import { filesMentioning } from './class-search.ts';
import type { JavaDeclaration } from './declaration.ts';
import { dispatchOf } from './dispatch.ts';
import { typeOf } from './expressions.ts';
import type { JavaField } from './field.ts';
import { directSubclasses, subclassesOf } from './members.ts';
import { identifiersIn, invocationsIn } from './mentions.ts';
import { CONSTRUCTOR, type JavaMethod } from './method.ts';
import { meaningOf } from './names.ts';
import { takesCount } from './overloads.ts';
import { holderOf } from './places.ts';
import { mayCall } from './receivers.ts';
import { typeCalled, typeFrom } from './type-names.ts';
import { isUnknown, superclassOf } from './types.ts';

/** So few are parsed sooner than they are narrowed down. */
const FEW_FILES = 4;

export interface Use {
  /** The member whose code holds the use. */
  holder: JavaDeclaration;
  node: SyntaxNode;
  confidence: Confidence;
  /** Absent for an implicit `super()`, and for a field. */
  call?: Call;
  /** Set if the call names a method that this one overrides, or a library's. */
  isDispatched?: boolean;
}

function useAt(node: SyntaxNode, rest: Omit<Use, 'holder' | 'node'>): Use[] {
  const holder = holderOf(node);
  return holder ? [{ holder, node, ...rest }] : [];
}

/** A static member or a nested class is reached through the name of its class, or of a subclass. */
function filesNaming(cls: JavaClass, set: SourceSet): Set<SourceFile> {
  return new Set([cls, ...subclassesOf(cls)].flatMap(({ name }) => filesMentioning(cls.file.codebase, name, set)));
}

/** The files that could name the member. */
function filesSeeing(member: JavaMethod | JavaField, isStatic: boolean, set: SourceSet): SourceFile[] {
  const { file, cls, name } = member;
  if (member.has('private')) return file.isTest === (set === 'test') ? [file] : [];
  const files = filesMentioning(file.codebase, name, set);
  if (!isStatic || files.length < FEW_FILES) return files;
  const named = filesNaming(cls, set);
  const isCaseLabel = (other: SourceFile): boolean => cls.kind === 'enum' && other.text.includes('case ');
  return files.filter((other) => named.has(other) || isCaseLabel(other));
}

/** The calls that can run this method, directly or through a method that it overrides. */
export function callersOf(method: JavaMethod, set: SourceSet = 'main'): Use[] {
  return remember(knownCallers(method), set, () => findCallers(method, set));
}

const knownCallers = oncePer((_: JavaMethod) => new Map<SourceSet, Use[]>());

function findCallers(method: JavaMethod, set: SourceSet): Use[] {
  if (method.isConstructor) return constructorUses(method, set);
  const files = filesSeeing(method, method.has('static'), set);
  const wanted = {
    takes: (count: number) => takesCount(method, count),
    mayBeAt: files.length < FEW_FILES ? () => true : mayCall(method, set),
  };
  return files
    .flatMap((file) => invocationsIn(file, method.name, wanted))
    .map(callAt)
    .flatMap((call) => {
      if (call.targets.includes(method)) return useAt(call.node, { call, confidence: call.confidence });
      if (isUnknown(call.receiver)) return useAt(call.node, { call, confidence: 'possible' });
      const confidence = dispatchOf(call, method);
      return confidence ? useAt(call.node, { call, confidence, isDispatched: true }) : [];
    });
}

function constructorUses(method: JavaMethod, set: SourceSet): Use[] {
  const { cls } = method;
  const children = set === 'main' ? directSubclasses(cls).filter((child) => superclassOf(child)?.cls === cls) : [];
  const constructors = (set === 'main' ? [cls, ...children] : []).flatMap((each) => each.methodsNamed(CONSTRUCTOR));
  const delegationIn = (other: JavaMethod): SyntaxNode | undefined =>
    other.body?.child('explicit_constructor_invocation');
  const constants = set === 'main' ? cls.fields.filter((field) => field.isEnumConstant).map((field) => field.node) : [];
  const explicit = [...creationsOf(cls, set), ...constructors.map(delegationIn).filter(isDefined), ...constants]
    .map(callAt)
    .filter((call) => call.targets.includes(method))
    .flatMap((call) => useAt(call.node, { call, confidence: call.confidence }));
  const implicit = takesCount(method, 0)
    ? constructors.filter((other) => other.cls !== cls && !delegationIn(other))
    : [];
  return [...explicit, ...implicit.map((holder): Use => ({ holder, node: holder.node, confidence: 'certain' }))];
}

const CREATED = /(?<=new\s[^;(){}=]*)|[^\s<:]+\s*(?:<[^;(){}]*>\s*)?::\s*new/y;

/** `new C(…)` and `C::new`, by name alone. */
function creationsOf({ name, file, cls: outer }: JavaClass, set: SourceSet): SyntaxNode[] {
  const isCreation = ({ type }: SyntaxNode): boolean =>
    type === 'object_creation_expression' || type === 'method_reference';
  const named = outer && set === 'main' ? filesNaming(outer, set) : undefined;
  const names = filesMentioning(file.codebase, name, set)
    .filter((other) => !named || other === file || named.has(other) || /\.\s*new\s/.test(other.text))
    .flatMap((other) => identifiersIn(other, name, CREATED));
  return unique(names.map((node) => node.above(isCreation)).filter(isDefined));
}

export interface FieldUse extends Use {
  /** Only assigned to, with `=`. */
  isWrite: boolean;
}

const NOT_AN_EXPRESSION = /^(name|key)$/;

export function usesOfField(field: JavaField, set: SourceSet = 'main'): FieldUse[] {
  return filesSeeing(field, field.isStatic, set)
    .flatMap((file) => identifiersIn(file, field.name))
    .filter((name) => name.type === 'identifier' && !NOT_AN_EXPRESSION.test(name.role ?? ''))
    .filter((name) => name.parent?.type !== 'method_reference' || name === name.parent.children[0])
    .map((name) => (name.role === 'field' ? (name.parent as SyntaxNode) : name))
    .filter((node) => meaningOf(node).field === field || switchedEnumAt(node) === field.cls)
    .flatMap((node) => useAt(node, { confidence: 'certain' }))
    .map((use) => ({
      ...use,
      isWrite:
        use.node.role === 'left' && /^\s*=(?!=)/.test(use.node.file.text.slice(use.node.end, use.node.end + 200)),
    }));
}

/** A case label names an enum's constant without its owner. */
function switchedEnumAt(node: SyntaxNode): JavaClass | undefined {
  const statement =
    node.parent?.type === 'switch_label' ? node.above(({ type }) => type === 'switch_expression') : undefined;
  const subject = statement?.field('condition');
  return subject && typeOf(subject).cls;
}

/** Where the class is named in code: as a type, as an annotation or before a dot. */
export const mentionsOfClass = oncePer((cls: JavaClass): Use[] =>
  filesMentioning(cls.file.codebase, cls.name)
    .flatMap((file) => identifiersIn(file, cls.name))
    .filter((name) => name.parent !== cls.node && classNamedAt(name) === cls)
    .flatMap((name) => useAt(name, { confidence: 'certain' })),
);

function classNamedAt(name: SyntaxNode): JavaClass | undefined {
  const parent = name.parent as SyntaxNode;
  if (name.role === 'field') return meaningOf(parent).type.cls;
  const isQualified = parent.type.startsWith('scoped_') && name !== parent.children[0];
  return (isQualified ? typeFrom(parent) : typeCalled(name.text, name))?.cls;
}
