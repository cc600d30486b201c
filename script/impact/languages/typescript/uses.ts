// Every expression that reads or calls a definition, be it a variable or a member.

import { oncePer, unique } from '../../../base/collections.ts';
import type { Confidence } from '../../../base/results.ts';
import type { SourceSet } from '../../codebase.ts';
import type { SourceFile } from '../../source-file.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { wordPattern } from '../../word-search.ts';
import { type Access, accessAt, isNewName } from './accesses.ts';
import { oncePerCycle } from './cycles.ts';
import { decorationsIn } from './decorations.ts';
import { DEFAULT, exportsOf, WHOLE } from './exports.ts';
import { flowOf } from './flow.ts';
import { ownerOf } from './member-tables.ts';
import { membersAmong, supertypesOf } from './members.ts';
import { loads } from './modules.ts';
import { callOf, hasModifier, isClass, lastName, nameText, outermost } from './nodes.ts';
import { referencesTo } from './references.ts';
import { isSingleFileComponent } from './single-file.ts';
import { occurrencesIn, scriptsWith } from './tree.ts';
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
  const ownerName = (owner.field('name') ?? outermost(owner).parent?.field('name'))?.text ?? '';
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
    if (isNamedAfter(access.receiver, ownerName)) return { confidence: 'likely' };
    const isGuess = receivers.length === 0 && !BUILT_IN.some((prototype) => name in prototype);
    return isGuess ? { confidence: 'possible' } : undefined;
  };
  return filesThatMayUse(definition, [owner, ...bases], ownerName, set)
    .flatMap((file) => occurrencesIn(file, name))
    .flatMap((node) => {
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

/** Told from the text: most classes are created only by a container. An importer may give a class another name. */
const mayBeCreated = oncePer(({ file, text }: SyntaxNode): boolean => {
  const word = wordPattern(text);
  const createsOrRenames = new RegExp(`\\bnew[\\s(]+([\\w$]+\\.)*${word}|${word}(\\s+as\\s|\\s*:)`);
  const isExportedUnnamed = [DEFAULT, WHOLE].some((name) => exportsOf(file).named.has(name));
  return isExportedUnnamed || scriptsWith(file.codebase, text, createsOrRenames).length > 0;
});

/** True if an instance is put where the type is asked for, though its class does not declare that it implements it. */
function isHeldAs(owner: SyntaxNode, type: SyntaxNode): boolean {
  const name = isClass(owner) && !isClass(type) ? owner.field('name') : undefined;
  const creations = name && mayBeCreated(name) ? usesOf(name).flatMap((use) => callOf(use.node) ?? []) : [];
  return creations.some((creation) => flowOf(creation).types.includes(type));
}

function filesThatMayUse(definition: SyntaxNode, types: SyntaxNode[], ownerName: string, set: SourceSet): SourceFile[] {
  const { file, parent } = definition;
  const name = nameText(definition);
  const isInComponent = isSingleFileComponent(file) && !definition.above((node) => node.role === 'declaration');
  if (isInComponent || name.startsWith('#') || (parent && hasModifier(parent, 'private'))) return [file];
  const word = wordPattern(name.replace(/[^\w$]/g, '\\$&'));
  const takes = new RegExp(`${word}(?:(?<=(?:\\.\\s*|\\[['"])${word})|(?=[^{}();]*\\}\\s*(?:[=:),]|from|of)))`);
  const sets: SourceSet[] = set === 'test' ? ['main', 'test'] : ['main'];
  const homes = unique(types.map((type) => type.file));
  // Typed code can hold a value only if it imports the value's type, however indirectly.
  const canHold = (other: SourceFile): boolean =>
    !/\.[cm]?tsx?$/.test(other.path) ||
    other.isTest ||
    decorationsIn(file.codebase).size > 0 ||
    (ownerName.length > 3 && other.text.includes(ownerName.slice(1))) ||
    homes.some((home) => loads(other, home));
  return sets
    .flatMap((each) => scriptsWith(file.codebase, name, undefined, each))
    .filter((other) => takes.test(other.text) && canHold(other));
}
