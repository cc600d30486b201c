// The access checks that Python's web frameworks attach to a function or a class.
import { unique } from '../../../base/collections.ts';
import type { Safeguard } from '../../gate-facts.ts';
import { baseNodesOf, lineageOf, membersNamed } from '../../languages/python/classes.ts';
import { valuesOf } from '../../languages/python/expressions.ts';
import {
  argumentOf,
  argumentsOf,
  decoratorsOf,
  definitionNode,
  isDocstring,
  lastName,
} from '../../languages/python/nodes.ts';
import { listedIn, originsOf } from '../../languages/python/origins.ts';
import type { Definition } from '../../languages/shared/definition.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { guardAt } from './guards.ts';

const GUARD_LISTS = ['permission_classes', 'permission_required', 'decorators', 'method_decorators'];

function guardOrRefusalAt(kind: string, node: SyntaxNode, holder: Definition): Safeguard[] {
  const named = valuesOf(node.type === 'call' ? node.field('function') : node);
  return guardAt(
    kind,
    node,
    holder,
    named.flatMap((value) => ('definition' in value ? value.definition : [])),
  );
}

function isDependency(node: SyntaxNode): boolean {
  return node.type === 'call' && /^(Depends|Security)$/.test(lastName(node));
}

/** The calls of `Depends` in the code, and in the aliases that its hints name. */
export function dependenciesIn(node: SyntaxNode | undefined): SyntaxNode[] {
  const nodes = node ? [node, ...node.descendants()] : [];
  const aliases = nodes
    .filter(({ type }) => type === 'type')
    .flatMap((hint) => originsOf(hint.children[0]).filter((origin) => origin !== hint.children[0]));
  return [...nodes, ...aliases.flatMap((alias) => (alias.type === 'subscript' ? alias.children : []))].filter(
    isDependency,
  );
}

/** It returns what it is given, bare or in a new object, so it checks nothing itself. */
function onlyPassesOn(definition: SyntaxNode): boolean {
  const [only, other] = definition.field('body')?.children.filter((node) => !isDocstring(node)) ?? [];
  return !other && /^return (\w+|(cls|[A-Z]\w*)\([^()]*\))$/.test(only?.text ?? '');
}

/** A dependency brings along those of its own parameters. Under one that is itself a guard, they matter little. */
function dependencyGuards(node: SyntaxNode | undefined, holder: Definition, above: SyntaxNode[] = []): Safeguard[] {
  return dependenciesIn(node).flatMap((call) => {
    const [provider] = argumentsOf(call);
    if (!provider || above.includes(call)) return [];
    const own = guardOrRefusalAt(lastName(call), provider, holder);
    const functions = valuesOf(provider).flatMap((value) =>
      value.kind === 'function' ? [definitionNode(value.definition.node)] : [],
    );
    const inner = functions.flatMap((each) => dependencyGuards(each.field('parameters'), holder, [...above, call]));
    if (inner.some(({ confidence }) => confidence === 'certain') && functions.every(onlyPassesOn)) return inner;
    const isGuard = own[0]?.confidence === 'certain';
    return [...own, ...inner.map((guard): Safeguard => (isGuard ? { ...guard, confidence: 'possible' } : guard))];
  });
}

function listedGuards(kind: string, list: SyntaxNode | undefined, holder: Definition): Safeguard[] {
  return listedIn(list).flatMap((item): Safeguard[] => {
    const named = guardAt(kind, item, holder);
    // Whatever stands in a list of permissions is one.
    if (!kind.startsWith('permission') || named[0]?.opens) return named;
    return [{ kind: 'guard', name: kind, terms: lastName(item) || item.text, holder }];
  });
}

function decoratorGuards(holder: Definition): Safeguard[] {
  return decoratorsOf(holder.node).flatMap((decorator): Safeguard[] => {
    const name = lastName(decorator);

    if (name === 'permission_classes' || name === 'method_decorator')
      return listedGuards(name, argumentsOf(decorator)[0], holder);
    const isRoute = /^(get|post|put|patch|delete|head|options|(api_)?route|action|websocket)$/.test(name);
    if (!isRoute) return guardOrRefusalAt('decorator', decorator, holder);
    return [
      ...dependencyGuards(decorator, holder),
      ...listedGuards('permission_classes', argumentOf(decorator, 'permission_classes'), holder),
    ];
  });
}

export function guardsOfDefinition(definition: Definition): Safeguard[] {
  const { kind, node, parent } = definition;
  if (kind === 'field' && parent) return dependencyGuards(node, parent);
  if (kind !== 'function' && kind !== 'method') return [];
  return [...decoratorGuards(definition), ...dependencyGuards(definitionNode(node).field('parameters'), definition)];
}

export function guardsOfView(view: Definition): Safeguard[] {
  const lineage = lineageOf(view);
  const names = unique(
    lineage.flatMap(({ inner }) => inner.filter(({ kind }) => kind === 'field').map(({ name }) => name)),
  );
  const fields = names.flatMap((name) => membersNamed(name, view).slice(-1));
  return [
    ...lineage.flatMap(decoratorGuards),
    ...membersNamed('dispatch', view).flatMap(decoratorGuards),
    ...lineage.flatMap((type) =>
      baseNodesOf(type)
        .filter((base) => /(Required|Test)Mixin$/.test(base.text))
        .flatMap((base) => guardAt('base class', base, type)),
    ),
    ...fields.flatMap(({ name, nameNode, node, parent = view }) =>
      GUARD_LISTS.includes(name) ? listedGuards(name, nameNode, parent) : dependencyGuards(node, parent),
    ),
  ];
}

/** A router's layer: `Depends(check)`, a middleware class, a hook, or a router class that adds dependencies. */
export function guardsOfLayer(node: SyntaxNode, holder: Definition): Safeguard[] {
  if (isDependency(node)) return dependencyGuards(node, holder);
  if (node.parent?.type === 'decorator') return guardAt('hook', holder.nameNode, holder, [holder]);
  const types =
    node.role === 'function'
      ? valuesOf(node).flatMap((value) => (value.kind === 'class' ? lineageOf(value.definition) : []))
      : [];
  if (types.length > 0) return types.flatMap((type) => dependencyGuards(type.node, holder));
  return guardOrRefusalAt('middleware', node.type === 'argument_list' ? (node.children[0] ?? node) : node, holder);
}
