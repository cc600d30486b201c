// The places whose behaviour depends on a definition: its uses, and those of a whole that it is a member of.

import type { Link } from '../../analyser.ts';
import type { SourceSet } from '../../codebase.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { weaker } from '../../walk.ts';
import { exportsOf, specifierOf, WHOLE } from './exports.ts';
import { flowOf } from './flow.ts';
import { definitionHolding } from './holders.ts';
import { ownerOf } from './member-tables.ts';
import { nameText } from './nodes.ts';
import { loadsOf, referencesTo } from './references.ts';
import { declaredBy } from './scopes.ts';
import type { Unit } from './unit.ts';
import { unitAt } from './units.ts';
import { type Use, usesOf } from './uses.ts';

export function isInType(node: SyntaxNode): boolean {
  return /type_identifier$/.test(node.type) || /^(type_query|nested_type_identifier)$/.test(node.parent?.type ?? '');
}

/** The expressions that stand for the literal, the enum or the module that holds a definition. */
function wholesOf(definition: SyntaxNode): SyntaxNode[] {
  const owner = ownerOf(definition);
  if (owner?.type === 'object') return [owner];
  if (owner?.type === 'enum_declaration') return referencesTo(owner.field('name') as SyntaxNode).nodes;
  const modules = owner ? [] : referencesTo(definition).exports.filter(({ file }) => !exportsOf(file).named.has(WHOLE));
  return modules
    .flatMap(({ file }) => loadsOf(file, 'main', /\*\s*as\s|require\s*\(/))
    .flatMap((load) => {
      if (load.type === 'call_expression') return load.text.startsWith('require') ? load : [];
      const names = declaredBy(load).filter(({ parent }) =>
        /^(namespace_import|import_require_clause)$/.test(parent?.type ?? ''),
      );
      return names.flatMap((name) => referencesTo(name).nodes);
    });
}

/** `{ total }` and `const total = require('./total')` only pass a name on, and would clutter every path. */
function aliasAt(node: SyntaxNode): SyntaxNode | undefined {
  const alias =
    node.type === 'shorthand_property_identifier' || specifierOf(node) ? definitionHolding(node) : undefined;
  return alias && unitAt(node)?.definitions.includes(alias) ? alias : undefined;
}

export function effectsOf(definition: SyntaxNode, set: SourceSet = 'main', seen = new Set<SyntaxNode>()): Use[] {
  if (seen.has(definition)) return [];
  seen.add(definition);
  const escapes = wholesOf(definition)
    .filter((whole) => !isInType(whole))
    .flatMap((whole) => flowOf(whole).escapes)
    .filter(({ only }) => only?.includes(nameText(definition)) ?? true)
    .map(({ node }): Use => ({ node, confidence: 'likely' }));
  const uses = usesOf(definition, set).flatMap((use) => {
    const alias = aliasAt(use.node);
    const onward = alias ? effectsOf(alias, set, seen) : undefined;
    return onward?.map((next) => ({ ...next, confidence: weaker(use.confidence, next.confidence) })) ?? use;
  });
  return [...uses, ...escapes];
}

export function effectsOfUnit(unit: Unit, set?: SourceSet): Use[] {
  return unit.definitions.flatMap((definition) => effectsOf(definition, set));
}

export function linkTo(node: SyntaxNode, link: Omit<Link, 'to'>): Link[] {
  const to = unitAt(node);
  return to ? [{ ...link, to, line: node.line }] : [];
}
