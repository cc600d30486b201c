// What a Java declaration affects, by the rules of the language alone.
import type { Confidence, LinkKind } from '../../../base/results.ts';
import type { Link, Seed } from '../../analyser.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { weaker } from '../../walk.ts';
import { firingLinks, isCallback } from './callbacks.ts';
import { JavaClass } from './class.ts';
import type { JavaDeclaration } from './declaration.ts';
import { codeDependingOn } from './dependent-code.ts';
import { isCalledByLibrary, OBJECT_METHOD } from './dispatch.ts';
import { JavaField, JavaInitialiser } from './field.ts';
import { directSubclasses, hierarchyOf, implementationsOf, overriddenBy, subclassesOf } from './members.ts';
import { CONSTRUCTOR, JavaMethod } from './method.ts';
import { classAt } from './places.ts';
import { ancestorCalled, isSubclass } from './types.ts';
import { callersOf, mentionsOfClass, type Use, usesOfField } from './uses.ts';

export function javaLinks(declaration: JavaDeclaration, seed?: Seed): Link[] {
  if (declaration instanceof JavaMethod) return methodLinks(declaration, seed);
  if (declaration instanceof JavaField) return fieldLinks(declaration, seed);
  if (declaration instanceof JavaInitialiser) return initialiserLinks(declaration, seed);
  // The members of an added or deleted class are seeds themselves.
  return declaration instanceof JavaClass && (!seed || seed.other) ? classLinks(declaration, seed) : [];
}

/** The link to the member that holds a use. */
export function linkToUse({ holder, node, confidence, call, isDispatched }: Use, link: LinkKind = 'call'): Link {
  const line = (node.field('name') ?? node).line;
  if (!isDispatched) return { to: holder, link, confidence, line };
  return { to: holder, link: 'override', confidence, line, via: call?.targets.find((target) => !target.cls.isLibrary) };
}

function linksTo(declarations: JavaDeclaration[], link: LinkKind): Link[] {
  return declarations.map((to) => ({ to, link, confidence: 'certain' }));
}

function methodLinks(method: JavaMethod, seed?: Seed): Link[] {
  if (method.cls.kind === 'annotation') return linksTo([method.cls], 'config');
  const uses = callersOf(method);
  const callbacks = [...uses.flatMap(({ node }) => callbacksAround(node)), ...changedCallbacks(method, seed)];
  const links = [...uses.map((use) => linkToUse(use)), ...[...new Set(callbacks)].flatMap(firingLinks)];
  // Annotations on an abstract method, such as a route or a transaction, hold for its implementations.
  if (seed?.other && method.isAbstract) links.push(...linksTo(implementationsOf(method), 'override'));
  if (isClosedImplicitly(method)) links.push(...resourceLinks(method));
  if (!isCalledByLibrary(method)) return links;
  const isOfObject = OBJECT_METHOD.test(method.key);
  return isOfObject && !seed ? links : [...links, ...creatorLinks(method, isOfObject ? 'possible' : 'likely')];
}

function isClosedImplicitly({ name, arity, cls }: JavaMethod): boolean {
  return name === 'close' && arity === 0 && !!ancestorCalled(cls, 'AutoCloseable', 'Closeable');
}

/** The `try` statements that hold the class as a resource. */
function resourceLinks({ cls }: JavaMethod): Link[] {
  return mentionsOfClass(cls)
    .filter(({ node }) => node.above(({ type }) => type === 'resource'))
    .map((use) => linkToUse(use));
}

function callbacksAround(node: SyntaxNode | undefined): SyntaxNode[] {
  const callback = node && (isCallback(node) ? node : node.above(isCallback));
  return callback ? [callback, ...callbacksAround(callback.parent)] : [];
}

function changedCallbacks({ body }: JavaMethod, seed?: Seed): SyntaxNode[] {
  const isChanged = ({ line, endLine }: SyntaxNode): boolean =>
    !!seed?.lines.some((each) => line <= each && each <= endLine);
  return seed && body ? body.descendants().filter((node) => isCallback(node) && isChanged(node)) : [];
}

/** Whoever makes a task or a comparator hands it to the library that calls it. */
function creatorLinks(method: JavaMethod, confidence: Confidence): Link[] {
  const inheritors = subclassesOf(method.cls).filter((cls) => implementationsOf(method, cls).includes(method));
  return [method.cls, ...inheritors]
    .flatMap((cls) => cls.methodsNamed(CONSTRUCTOR))
    .flatMap((creation) => callersOf(creation))
    .filter(({ call }) => call && call.node.type !== 'explicit_constructor_invocation')
    .map((use) => linkToUse({ ...use, confidence: weaker(use.confidence, confidence) }, 'override'));
}

function fieldLinks(field: JavaField, seed?: Seed): Link[] {
  // A new value matters to readers alone, and a new type or annotation to writers too.
  const headerOf = (each: JavaField): string => each.fingerprint.replace(/ = .*/s, '');
  const concernsWriters = !!seed && (!seed.other || headerOf(field) !== headerOf(seed.other as JavaField));
  const uses = usesOfField(field).filter((use) => concernsWriters || !use.isWrite);
  const accessors = [field.cls, ...field.cls.nested]
    .flatMap((cls) => cls.methods)
    .filter(
      ({ generated }) => generated?.reads?.includes(field) || (concernsWriters && generated?.writes?.includes(field)),
    );
  const runsCode = field.initialiser && !field.isStatic && (!seed || /\(/.test(field.initialiser.text));
  return [
    ...uses.map((use) => linkToUse(use, 'field')),
    ...linksTo(accessors, 'field'),
    ...(runsCode ? linksTo(field.cls.methodsNamed(CONSTRUCTOR), 'call') : []),
    ...constantBodyLinks(field),
  ];
}

/** The methods in an enum constant's body run for calls on the enum. */
function constantBodyLinks(field: JavaField): Link[] {
  const body = field.isEnumConstant ? field.node.field('body') : undefined;
  const overridden = body ? classAt(body).writtenMethods.flatMap((method) => overriddenBy(method).slice(0, 1)) : [];
  return overridden
    .filter((method) => !method.cls.isLibrary)
    .flatMap((method) => callersOf(method))
    .map((use) => linkToUse({ ...use, confidence: weaker(use.confidence, 'likely'), isDispatched: true }));
}

function initialiserLinks(block: JavaInitialiser, seed?: Seed): Link[] {
  const constructors = block.isStatic ? [] : block.cls.methodsNamed(CONSTRUCTOR);
  return [...(seed ? filledLinks(block) : []), ...linksTo(constructors, 'call')];
}

/** The fields that an initialiser fills; with a line, only those that depend on it. */
export function filledLinks(block: JavaInitialiser, line?: number): Link[] {
  const code = line ? codeDependingOn(line, block.node) : [block.node];
  const nodes = code.flatMap((each) => each.descendants());
  const names = new Set(nodes.flatMap((node) => (node.type === 'identifier' ? node.text : [])));
  const isFilled = (field: JavaField): boolean =>
    !field.has('final') || !field.initialiser || /\bnew\b/.test(field.initialiser.text);
  const fields = block.cls.fields.filter(
    (field) => field.isStatic === block.isStatic && names.has(field.name) && isFilled(field),
  );
  return linksTo(fields, 'field');
}

/** A class's annotations and supertypes bear on all its methods, and on the classes below. */
function classLinks(cls: JavaClass, seed?: Seed): Link[] {
  if (cls.kind === 'annotation') return mentionsOfClass(cls).map((use) => linkToUse(use, 'config'));
  const methods = cls.methods.filter((method) => !method.has('static') && !method.has('private'));
  const implementations = methods.filter((method) => method.isAbstract).flatMap((method) => implementationsOf(method));
  const inheritors = cls.isInterface ? [] : directSubclasses(cls);
  return [...linksTo([...methods, ...implementations, ...inheritors], 'config'), ...inheritedCallLinks(cls, seed)];
}

/** With a new supertype, calls of inherited methods land somewhere else. */
function inheritedCallLinks(cls: JavaClass, seed?: Seed): Link[] {
  if (!(seed?.other instanceof JavaClass)) return [];
  const before = hierarchyOf(seed.other).map(({ qualifiedName }) => qualifiedName);
  return hierarchyOf(cls)
    .filter((ancestor) => !ancestor.isLibrary && !before.includes(ancestor.qualifiedName))
    .flatMap((ancestor) => ancestor.methods.filter((method) => !method.isConstructor && !method.isAbstract))
    .flatMap((method) => callersOf(method))
    .filter(({ call }) => call?.receiver.cls && isSubclass(call.receiver.cls, cls))
    .map((use) => linkToUse(use));
}
