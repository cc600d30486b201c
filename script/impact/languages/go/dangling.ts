// Uses that the change breaks. The compiler finds them too, but only in the modules that a build includes.
import { unique } from '../../../base/collections.ts';
import type { Seed } from '../../analyser.ts';
import type { DanglingUse } from '../../gate-facts.ts';
import type { Sides } from '../../sides.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { askPerSeed, danglingAt, sureUses, survivingUses } from '../shared/dangling.ts';
import type { Definition } from '../shared/definition.ts';
import { definitionsOf, typeOf } from './expressions.ts';
import { isGo } from './file.ts';
import { implementationsOf, satisfies } from './interfaces.ts';
import { ownerOf, withEmbedded } from './members.ts';
import { argumentsOf, callOf, slotsOf } from './nodes.ts';
import { importNamedBy, localBinderOf } from './scopes.ts';
import { callersOf, usesOf } from './uses.ts';

export function danglingUses(seeds: Seed[], sides: Sides): DanglingUse[] {
  return askPerSeed(seeds, isGo, (before, after) => [
    ...(before && !after ? brokenUses(before, sides) : []),
    ...(before && after ? misfitCalls(before, after) : []),
    ...unimplemented(before, after, sides),
  ]);
}

function brokenUses(deleted: Definition, sides: Sides): DanglingUse[] {
  return survivingUses(deleted, sides, usesOf).flatMap(({ node }) => {
    if (definitionsOf(node).length > 0) return [];
    const [operand] = node.children;
    if (!operand)
      return localBinderOf(node) || /^(min|max|clear|any)$/.test(node.text)
        ? []
        : [danglingAt(node, deleted, 'deleted')];
    const imported = importNamedBy(operand);
    const isMember = deleted.kind === 'method' || deleted.kind === 'field';
    if (!isMember) return imported && !imported.files && !imported.isOwn ? [] : [danglingAt(node, deleted, 'deleted')];
    const types = withEmbedded(typeOf(operand));
    if (types[0]?.kind !== 'named') return [];
    return [
      danglingAt(node, deleted, 'deleted', types.some(({ kind }) => kind === 'library') ? 'possible' : 'certain'),
    ];
  });
}

function misfitCalls(before: Definition, after: Definition): DanglingUse[] {
  const shapeOf = ({ node }: Definition): string =>
    ['parameters', 'result'].map((role) => `${slotsOf(node.field(role)).length} ${isVariadic(node)}`).join();
  if (!/function|method/.test(after.kind) || shapeOf(before) === shapeOf(after)) return [];
  return sureUses(after, usesOf).flatMap(({ node, via }) => {
    const call = via ? undefined : callOf(node);
    return call && accepts(before.node, call) && !accepts(after.node, call)
      ? [danglingAt(call, after, 'signature')]
      : [];
  });
}

function isVariadic(signature: SyntaxNode): boolean {
  return !!signature.field('parameters')?.child('variadic_parameter_declaration');
}

/** By the numbers of arguments and of results. */
function accepts(signature: SyntaxNode, call: SyntaxNode): boolean {
  const [given, wanted] = [argumentsOf(call), slotsOf(signature.field('parameters')).length];
  const fits = isVariadic(signature) ? given.length >= wanted - 1 : given.length === wanted;
  const isAssignedAlone = call.parent?.role === 'right' && call.parent.children.length === 1;
  const targets = isAssignedAlone ? call.parent?.parent?.field('left')?.children.length : undefined;
  return fits && (targets === undefined || targets === slotsOf(signature.field('result')).length);
}

/** The types that implemented an interface in base, and no longer do since one side of it changed. */
function unimplemented(before: Definition | undefined, after: Definition | undefined, sides: Sides): DanglingUse[] {
  const method = (after ?? before) as Definition;
  const printOf = (each?: Definition): string =>
    ['parameters', 'result'].map((role) => each?.node.field(role)?.text).join();
  if (method.kind !== 'method' || printOf(before) === printOf(after)) return [];
  const pairs = method.parent ? implementersBefore(method.parent, sides) : interfacesOf(before);
  return pairs.flatMap((pair) => {
    const [type, expected] = pair.map((each) => sides.inHead(each));
    if (
      !type ||
      !expected ||
      !isGo(type) ||
      !isGo(expected) ||
      satisfies(type, { kind: 'named', definition: expected })
    )
      return [];
    // Go has no `implements`, but a constructor or an assertion beside the type usually names the interface.
    const isMeant = type.source.offsetsOf(expected.name).length > 0;
    return [
      danglingAt(
        type.nameNode,
        expected.inner.find(({ name }) => name === method.name) ?? method,
        'unimplemented',
        isMeant ? 'certain' : 'likely',
      ),
    ];
  });
}

function implementersBefore(expected: Definition, sides: Sides): Definition[][] {
  const file = sides.base.file(expected.file.path);
  const old = file && expected.versionIn(file);
  const types = unique(old?.inner.flatMap(implementationsOf).flatMap((method) => ownerOf(method) ?? []) ?? []);
  return types.flatMap((type) => (old && satisfies(type, { kind: 'named', definition: old }) ? [[type, old]] : []));
}

function interfacesOf(method: Definition | undefined): Definition[][] {
  const type = method && ownerOf(method);
  return type
    ? unique(callersOf(method).flatMap(({ via }) => (via && isGo(via) && via.parent) || [])).map((each) => [type, each])
    : [];
}
