import { groupBy, isDefined, oncePer, unique } from '../../../base/collections.ts';
import type { SyntaxNode } from '../../syntax.ts';
import type { Definition } from '../shared/definition.ts';
import { inferOnce } from '../shared/inference.ts';
import { valuesOf } from './expressions.ts';
import { moduleOf, PYTHON_FILES } from './module.ts';
import { argumentsOf, decoratorsOf, definitionNode, lastName } from './nodes.ts';
import type { Value } from './values.ts';

export function baseNodesOf(type: Definition): SyntaxNode[] {
  return argumentsOf(definitionNode(type.node));
}

export function valuesOfBase(base: SyntaxNode): Value[] {
  return valuesOf(base.type === 'subscript' ? base.children[0] : base);
}

function basesOf(type: Definition): Definition[] {
  const values = baseNodesOf(type).flatMap(valuesOfBase);
  return values.flatMap((value) => (value.kind === 'class' ? [value.definition] : []));
}

const lineageAt = inferOnce((name): Definition[] => {
  const type = moduleOf(name.file).definitionsAt(name)[0] as Definition;
  // Keeping the last of each class gives Python's order for every hierarchy but the most tangled.
  return [type, ...unique(basesOf(type).flatMap(lineageOf).reverse()).reverse()];
});

/** The class and its ancestors in the project, in the order in which Python searches them. */
export function lineageOf(type: Definition): Definition[] {
  return lineageAt(type.nameNode);
}

/** The qualified names of the library classes that it inherits from. */
export function libraryBasesOf(type: Definition): string[] {
  const values = lineageOf(type).flatMap(baseNodesOf).flatMap(valuesOfBase);
  return values.flatMap((value) => (value.kind === 'library' ? [value.name] : []));
}

export function inherits(type: Definition, libraryClass: RegExp): boolean {
  return libraryBasesOf(type).some((name) => libraryClass.test(name));
}

const membersByName = oncePer((type: Definition) => groupBy(type.inner, ({ name }) => name));

/** The definitions that a member's name finds: several for a property with a setter. */
export function membersNamed(name: string, type: Definition, after?: Definition): Definition[] {
  const lineage = lineageOf(type);
  const searched = lineage.slice(after ? lineage.indexOf(after) + 1 : 0);
  return searched.map((each) => membersByName(each).get(name)).find(isDefined) ?? [];
}

const subclassesOf = oncePer((type: Definition): Definition[] => {
  const files = type.file.codebase.search(PYTHON_FILES, type.name);
  return unique([type.file, ...files]).flatMap((file) => {
    const module = moduleOf(file);
    const aliases = module.imports.filter(({ member }) => member === type.name).map(({ name }) => name);
    const header = new RegExp(
      String.raw`\bclass\s+(?=[^\s(:]+?(\[[^(]*\])?\s*\([^:]*?\b(${[type.name, ...aliases].join('|')})\b)`,
      'g',
    );
    return [...file.text.matchAll(header)]
      .map((match) => module.root.at(match.index + match[0].length))
      .map((name) => module.definitionsAt(name).find(({ kind, nameNode }) => kind === 'type' && nameNode === name))
      .filter(isDefined)
      .filter((candidate) => basesOf(candidate).includes(type));
  });
});

/** The class and all that inherit from it, outside tests. */
export const familyOf = oncePer((type: Definition): Definition[] => {
  const family = new Set([type]);
  for (const member of family) for (const subclass of subclassesOf(member)) family.add(subclass);
  return [...family];
});

/** By inheritance, or by having every method of a protocol. */
export function isKindOf(type: Definition, expected: Definition): boolean {
  if (lineageOf(type).includes(expected)) return true;
  if (!baseNodesOf(expected).some((base) => lastName(base) === 'Protocol')) return false;
  const methods = lineageOf(expected).flatMap((each) => each.inner.filter(({ kind }) => kind === 'method'));
  return methods.every(({ name }) => membersNamed(name, type).length > 0);
}

export function hasDecorator({ node }: Definition, name: RegExp): boolean {
  return decoratorsOf(node).some((decorator) => name.test(lastName(decorator)));
}

export function isProperty(member: Definition): boolean {
  return hasDecorator(member, /property$|^(setter|deleter|declared_attr|computed_field)$/);
}
