// A Go type implements an interface by having its methods, and never says so.
import { oncePer, unique } from '../../../base/collections.ts';
import type { SyntaxNode } from '../../syntax.ts';
import type { Definition } from '../shared/definition.ts';
import { goFileOf } from './file.ts';
import { memberOf, ownerOf, withEmbedded } from './members.ts';
import { slotsOf } from './nodes.ts';
import { GO_FILES } from './packages.ts';
import { isInterface, type Type, typeFrom, underlying } from './types.ts';
import { usesOf } from './uses.ts';

/** What can follow the name of an embedded type. */
const FIELD_END = /^(\[|[ \t]*[`"/;}\r\n])/;

/** The methods that the interface and those that it embeds declare in the project. */
function methodsRequiredBy(type: Type): SyntaxNode[] {
  return withEmbedded(type).flatMap((each) => {
    const literal = underlying(each);
    return literal?.kind === 'literal' ? literal.node.children.filter((child) => child.type === 'method_elem') : [];
  });
}

/** Only a type that is surely another counts as different, since a type parameter can be any. */
function differ(one: Type | undefined, other: Type | undefined): boolean {
  const [left, right] = [underlying(one, true), underlying(other, true)];
  if (!left || !right || left.kind === 'literal' || right.kind === 'literal') return false;
  if (left.kind === 'items' && right.kind === 'items') return differ(left.item, right.item);
  if (left.kind === 'named' && right.kind === 'named') {
    return (
      left.definition.name !== right.definition.name || left.definition.file.folder !== right.definition.file.folder
    );
  }
  const isOpen = (type: Type): boolean => type.kind === 'library' && /^[A-Z]\w*$/.test(type.name);
  if (isOpen(left) || isOpen(right)) return false;
  // A library may give one type two names.
  const lastName = (type: Type): string => (type.kind === 'library' ? type.name.replace(/.*\./, '') : type.kind);
  return lastName(left) !== lastName(right);
}

function hasSameSignature(required: SyntaxNode, given: SyntaxNode): boolean {
  const isGeneric = !!required.above(({ type }) => type === 'type_spec')?.field('type_parameters');
  return ['parameters', 'result'].every((role) => {
    const [expected, actual] = [slotsOf(required.field(role)), slotsOf(given.field(role))];
    if (expected.length !== actual.length) return false;
    return isGeneric || expected.every(({ type }, at) => !differ(typeFrom(type), typeFrom(actual[at]?.type)));
  });
}

export function satisfies(definition: Definition, expected: Type): boolean {
  const type: Type = { kind: 'named', definition };
  const required = methodsRequiredBy(expected);
  const given = required.map((method) => memberOf(type, method.field('name')?.text ?? '')?.node);
  const embedsLibrary = withEmbedded(type).some(({ kind }) => kind === 'library');
  // A method that the project does not declare may come from an embedded library type, but hardly most of them.
  const missing = given.filter((node) => !node).length;
  if (missing > (embedsLibrary ? required.length / 2 : 0)) return false;
  return required.every((method, at) => !given[at] || hasSameSignature(method, given[at]));
}

/** The type, and every struct that embeds it, however deeply. */
const withEmbedders = oncePer((type: Definition): Definition[] => {
  const found = new Set([type]);
  for (const each of found) {
    for (const { to, node } of usesOf(each, 'main', FIELD_END)) {
      const isEmbedding = to.kind === 'field' && !to.node.field('name') && node.end <= to.node.end;
      if (isEmbedding && to.parent?.kind === 'type') found.add(to.parent);
    }
  }
  return [...found];
});

/** True if a value of the interface can run this method. */
export function dispatchesTo(method: Definition, expected: Type): boolean {
  const owner = ownerOf(method);
  if (!owner || isInterface({ kind: 'named', definition: owner })) return false;
  const runsIt = (definition: Definition): boolean =>
    !!memberOf({ kind: 'named', definition }, method.name)?.definitions.includes(method) &&
    satisfies(definition, expected);
  return runsIt(owner) || withEmbedders(owner).some(runsIt);
}

/** The methods, outside tests, that a call of an interface's method can run. */
export const implementationsOf = oncePer((required: Definition): Definition[] => {
  const { file, name, parent } = required;
  const methods = file.codebase.search(GO_FILES, name).flatMap((each) => goFileOf(each).named(name));
  return unique(methods).filter(
    (method) => method.kind === 'method' && parent && dispatchesTo(method, { kind: 'named', definition: parent }),
  );
});
