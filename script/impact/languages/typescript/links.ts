import type { Link, Seed } from '../../analyser.ts';
import { entryFactsOf } from '../../entry-points.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { callbackLinks, classOf, constructorLinks, isContainerModule, isDescribed, runTimeUsesOf } from './classes.ts';
import { definitionsOf } from './definitions.ts';
import { effectsOf, effectsOfUnit, isInType, linkTo } from './effects.ts';
import { exported, exportsOf, followImports, moduleLoadedBy } from './exports.ts';
import { supertypesOf } from './members.ts';
import { loads } from './modules.ts';
import {
  argumentsOf,
  callOf,
  chainStart,
  decoratorsOf,
  hasModifier,
  isCall,
  isFunction,
  partOf,
  unwrap,
} from './nodes.ts';
import type { Unit } from './unit.ts';
import { unitAt } from './units.ts';
import type { Use } from './uses.ts';

export function linksOf(unit: Unit, seed?: Seed): Link[] {
  switch (unit.kind) {
    case 'value':
      return valueLinks(unit);
    case 'member':
      return memberLinks(unit);
    case 'class':
      return classLinks(unit);
    case 'type':
      return typeLinks(unit);
    case 'export':
      return seed ? exportLinks(unit) : [];
    case 'statement':
      return statementLinks(unit);
    case 'wiring':
      return [];
  }
}

function useLinks(uses: Use[], unit: Unit): Link[] {
  const isCode = isFunction(partOf(unit.node, 'value') ?? unit.node) || !unit.node.parent;
  return uses.flatMap(({ node, confidence, via }) => {
    const link = via ? 'override' : isCode || callOf(node) ? 'call' : 'field';
    const base = via && unitAt(via);
    return isInType(node)
      ? []
      : linkTo(node, { link, confidence, via: base?.definitions.includes(via as SyntaxNode) ? base : undefined });
  });
}

function valueLinks(unit: Unit): Link[] {
  const links = useLinks(effectsOfUnit(unit), unit);
  const { parent } = unit;
  // A closure with no use in sight may have left its function by a way that is not followed.
  const isLost = links.length === 0 && parent && (parent.kind === 'wiring' || unit.node.above(isFunction));
  return isLost ? [{ to: parent, link: 'call', confidence: 'possible' }] : links;
}

function methodsOf(owner: Unit | undefined): Unit[] {
  const isCode = (member: Unit): boolean => member.isMethod || isFunction(partOf(member.node, 'value'));
  return owner?.children.filter((member) => isCode(member) && member.name !== 'constructor') ?? [];
}

function memberLinks(unit: Unit): Link[] {
  const owner = classOf(unit);
  if (!owner) return [];
  const methods = methodsOf(unitAt(owner));
  if (unit.name === 'constructor') return constructorLinks(owner, methods);
  return methods.includes(unit) ? methodLinks(unit, owner) : fieldLinks(unit, owner, methods.length === 0);
}

function methodLinks(unit: Unit, owner: SyntaxNode): Link[] {
  const links = useLinks(effectsOfUnit(unit), unit);
  const isInherited = links.length === 0 && supertypesOf(owner).some(({ kind }) => kind === 'library');
  const isCallback = isInherited && !hasModifier(unit.node, 'private') && entryFactsOf(unit).length === 0;
  return isCallback ? callbackLinks(unit) : [...links, ...computedCalls(unit, owner)];
}

function fieldLinks(unit: Unit, owner: SyntaxNode, hasOnlyFields: boolean): Link[] {
  const isData = hasOnlyFields || isDescribed(unit.node);
  if (!isData || hasModifier(unit.node, 'static')) return useLinks(effectsOfUnit(unit), unit);
  // Validation and mapping read a field wherever its class goes. Without a value or a mapping, its readers see no change.
  const hasEffect =
    unit.node.type !== 'public_field_definition' || unit.node.field('value') || decoratorsOf(owner).length > 0;
  return [
    ...(hasEffect ? useLinks(effectsOfUnit(unit), unit) : []),
    ...runTimeUsesOf(owner).flatMap((node) => linkTo(node, { link: 'field', confidence: 'certain' })),
  ];
}

/** `this[action]()` */
function computedCalls(method: Unit, owner: SyntaxNode): Link[] {
  const calls = [...owner.text.matchAll(/\bthis\[[^\]'"]+\]\(/g)].map(({ index }) => owner.at(owner.start + index));
  return calls
    .flatMap((node) => linkTo(node, { link: 'call', confidence: 'possible' }))
    .filter(({ to }) => to !== method);
}

function classLinks(unit: Unit): Link[] {
  if (isContainerModule(unit.node)) return [];
  return [
    ...methodsOf(unit).map((to): Link => ({ to, link: 'config', confidence: 'certain' })),
    ...runTimeUsesOf(unit.node).flatMap((node) => linkTo(node, { link: 'call', confidence: 'certain' })),
  ];
}

/** Types are gone at run time. They matter as the contract of a handler that names them. */
function typeLinks(unit: Unit): Link[] {
  if (unit.parent?.kind === 'type') return [{ to: unit.parent, link: 'field', confidence: 'certain' }];
  return effectsOfUnit(unit)
    .flatMap(({ node }) => linkTo(node, { link: 'field', confidence: 'possible' }))
    .map((link) => {
      const isContract = entryFactsOf(link.to).some(({ kind }) => kind !== 'page');
      return isContract ? { ...link, confidence: 'likely' } : link;
    });
}

export function definitionsExportedBy(unit: Unit): SyntaxNode[] {
  const source = unit.definitions.length === 0 ? moduleLoadedBy(unit.node) : undefined;
  if (!source) return unit.definitions.flatMap((name) => followImports(name));
  return [...exportsOf(source).named.keys()].flatMap((name) => exported(source, name));
}

/** An export that now leads elsewhere affects those who import through its module. */
function exportLinks(unit: Unit): Link[] {
  const definitions = definitionsExportedBy(unit);
  const uses = definitions.flatMap((definition) =>
    effectsOf(definition).filter(({ node }) => node.file !== definition.file),
  );
  return useLinks(
    uses.filter(({ node }) => loads(node.file, unit.file)),
    unit,
  );
}

/** `client.interceptors.request.use(…)` and `settings.limit = 5` alter the variable that they start from. */
function statementLinks(unit: Unit): Link[] {
  const expression = unwrap(unit.node.children[0] ?? unit.node);
  const target = isCall(expression) ? partOf(expression, 'function')?.field('object') : expression.field('left');
  const start = target && chainStart(target);
  const installs = !isCall(expression) || argumentsOf(expression).some(isFunction);
  return (start?.type === 'identifier' ? definitionsOf(start) : []).flatMap((definition): Link[] => {
    const to = installs || definition.file === unit.file ? unitAt(definition) : undefined;
    return to ? [{ to, link: 'aspect', confidence: 'likely', through: unit.name }] : [];
  });
}
