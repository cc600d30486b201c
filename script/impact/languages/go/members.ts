// Fields and methods, with those that embedding promotes.
import { oncePer } from '../../../base/collections.ts';
import type { SourceFile } from '../../source-file.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { mentions } from '../../word-search.ts';
import type { Definition } from '../shared/definition.ts';
import { memberDrafts } from './drafts.ts';
import { definitionNamedBy } from './file.ts';
import { slotsOf } from './nodes.ts';
import { packageFilesOf } from './packages.ts';
import { definedIn, packageMembers } from './scopes.ts';
import { type Type, type TypeVariables, typeFrom, underlying } from './types.ts';

export interface Member {
  /** Several where build tags choose. None for a field of an anonymous struct in a function. */
  definitions: Definition[];
  /** The field's or the method's declaration. */
  node: SyntaxNode;
  variables?: TypeVariables;
}

/** The type and all that it embeds, shallowest first. */
export function withEmbedded(type: Type | undefined): Type[] {
  const first = underlying(type, true);
  const found = first ? [first] : [];
  const isNew = (candidate: Type): boolean =>
    candidate.kind !== 'named' ||
    !found.some((each) => each.kind === 'named' && each.definition === candidate.definition);
  for (const each of found) {
    const literal = underlying(each);
    if (literal?.kind === 'library' && literal !== each) found.push(literal);
    if (literal?.kind !== 'literal') continue;
    for (const node of embeddedIn(literal.node)) {
      const embedded = underlying(typeFrom(node.field('type') ?? node, literal.variables), true);
      if (embedded && isNew(embedded)) found.push(embedded);
    }
  }
  return found;
}

export function embeddedIn(literal: SyntaxNode): SyntaxNode[] {
  if (literal.type === 'interface_type') return literal.children.filter(({ type }) => type === 'type_elem');
  return literal.child('field_declaration_list')?.children.filter((field) => !field.field('name')) ?? [];
}

const filesWithMethodsOf = oncePer(({ file, name }: Definition): SourceFile[] => {
  const receiver = new RegExp(String.raw`\bfunc\s*\([^()]*${name}\b`);
  return mentions(packageFilesOf(file), name).filter(({ text }) => receiver.test(text));
});

function ownMember(type: Type, name: string): Member | undefined {
  if (type.kind === 'named') {
    const { name: owner, parent } = type.definition;
    const all = parent ? [] : definedIn(filesWithMethodsOf(type.definition), name);
    const definitions = all.filter((each) => each.kind === 'method' && each.owner === owner);
    const node = definitions[0]?.node;
    if (node && !type.typeArguments) return { definitions, node };
    if (node) {
      const parameters =
        slotsOf(node.field('receiver'))[0]
          ?.type?.text.match(/\[(.*)\]/)?.[1]
          ?.split(',') ?? [];
      const variables = new Map(parameters.map((each, index) => [each.trim(), type.typeArguments?.[index]]));
      return { definitions, node, variables };
    }
  }
  const literal = underlying(type);
  if (literal?.kind !== 'literal' || !literal.node.text.includes(name)) return undefined;
  const draft = memberDrafts(literal.node).find((each) => each.name === name);
  const definition = draft && definitionNamedBy(draft.nameNode);
  return draft && { definitions: definition ? [definition] : [], node: draft.node, variables: literal.variables };
}

/** A struct may embed dozens of types. One whose text has the method wins, so the others need not be read. */
function promotedMethod(type: Type, name: string): Member | undefined {
  const literal = underlying(type);
  if (literal?.kind !== 'literal' || literal.node.type !== 'struct_type') return undefined;
  const files = mentions(packageFilesOf(literal.node.file), name);
  const written = embeddedIn(literal.node)
    .map((field) => field.field('type'))
    .find((node) => node && files.some(({ text }) => text.includes(`${node.text}) ${name}(`)));
  const embedded = underlying(typeFrom(written, literal.variables), true);
  return embedded && ownMember(embedded, name);
}

export function memberOf(type: Type | undefined, name: string): Member | undefined {
  const own = type && (ownMember(type, name) ?? promotedMethod(type, name));
  if (own) return own;
  for (const each of withEmbedded(type)) {
    const member = ownMember(each, name);
    if (member) return member;
  }
  return undefined;
}

/** The type that has a method or field. */
export function ownerOf({ file, owner, parent }: Definition): Definition | undefined {
  return parent ?? packageMembers(packageFilesOf(file), owner ?? '').find(({ kind }) => kind === 'type');
}
