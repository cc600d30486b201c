// Every expression that reads or calls a definition, be it a variable or a member.

import type { Confidence } from '../../../base/results.ts';
import type { SourceSet } from '../../codebase.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { type Access, accessAt, isNewName } from './accesses.ts';
import { candidateUsesOf, mayBeCreated, nameOfOwner } from './candidates.ts';
import { oncePerCycle } from './cycles.ts';
import { flowOf } from './flow.ts';
import { ownerOf } from './member-tables.ts';
import { membersAmong, supertypesOf } from './members.ts';
import { callOf, isClass, lastName, nameText } from './nodes.ts';
import { referencesTo } from './references.ts';
import { isDeclared } from './value.ts';

export interface Use {
  node: SyntaxNode;
  confidence: Confidence;
  /** The member of an interface or base class that the use names. */
  via?: SyntaxNode;
}

const BUILT_IN = [Array, Map, Set, String, Promise, Function, Date, RegExp].map((type) => type.prototype);

function search(definition: SyntaxNode, set: SourceSet): Use[] {
  const owner = ownerOf(definition);
  const uses = owner
    ? usesOfMember(definition, owner, set)
    : referencesTo(definition, set).nodes.map((node): Use => ({ node, confidence: 'certain' }));
  return uses.flatMap((use) => {
    if (!isNewName(use.node) || use.node === definition) return use;
    const onward = referencesTo(use.node, set).nodes.filter((node) => !isNewName(node));
    return onward.map((node) => ({ ...use, node }));
  });
}

const inMain = oncePerCycle([], (definition: SyntaxNode) => search(definition, 'main'));

export function usesOf(definition: SyntaxNode, set: SourceSet = 'main'): Use[] {
  return set === 'main' ? inMain(definition) : search(definition, set);
}

function usesOfMember(definition: SyntaxNode, owner: SyntaxNode, set: SourceSet): Use[] {
  const name = nameText(definition);
  const held = owner.type === 'object' ? flowOf(owner).types : [];
  const bases = [
    ...held,
    ...[owner, ...held].flatMap((node) =>
      supertypesOf(node)
        .filter(isDeclared)
        .map((base) => base.node),
    ),
  ];
  const judge = (access: Access): Omit<Use, 'node'> | undefined => {
    const receivers = access.receivers();
    const found = membersAmong(receivers, name, access.node);
    const direct = found.find((member) => member.name === definition);
    if (direct) return { confidence: direct.owner && direct.owner.kind !== 'library' ? 'certain' : 'likely' };
    if (access.receiver?.type === 'super') return undefined;
    const typeOf = (member: (typeof found)[number]): SyntaxNode =>
      member.owner && isDeclared(member.owner) ? member.owner.node : (ownerOf(member.name) as SyntaxNode);
    const dispatched = found.find((member) => bases.includes(typeOf(member)));
    if (dispatched) return { confidence: 'likely', via: dispatched.name };
    // In plain JavaScript, a base class may use what only its heirs declare.
    if (receivers.some((receiver) => isDeclared(receiver) && bases.includes(receiver.node)))
      return { confidence: 'likely' };
    if (!access.receiver || !callOf(access.node)) return undefined;
    const fitting = found.find((member) => member.owner?.kind === 'instance' && isHeldAs(owner, typeOf(member)));
    if (fitting) return { confidence: 'likely', via: fitting.name };
    if (found.length > 0 || receivers.some(({ kind }) => kind !== 'library')) return undefined;
    // Containers and plugins hand a service over under its own name.
    if (isNamedAfter(access.receiver, nameOfOwner(owner))) return { confidence: 'likely' };
    const isGuess = receivers.length === 0 && !BUILT_IN.some((prototype) => name in prototype);
    return isGuess ? { confidence: 'possible' } : undefined;
  };
  return candidateUsesOf(definition, [owner, ...bases], set).flatMap((node) => {
    const access = node === definition ? undefined : accessAt(node);
    const verdict = access && judge(access);
    return verdict ? { ...verdict, node: access.node } : [];
  });
}

function isNamedAfter(receiver: SyntaxNode, ownerName: string): boolean {
  return (
    ownerName.length > 3 &&
    lastName(receiver)
      .replace(/^[_$#]/, '')
      .toLowerCase() === ownerName.toLowerCase()
  );
}

/** True if an instance is put where the type is asked for, though its class does not declare that it implements it. */
function isHeldAs(owner: SyntaxNode, type: SyntaxNode): boolean {
  const name = isClass(owner) && !isClass(type) ? owner.field('name') : undefined;
  const creations = name && mayBeCreated(name) ? usesOf(name).flatMap((use) => callOf(use.node) ?? []) : [];
  return creations.some((creation) => flowOf(creation).types.includes(type));
}
