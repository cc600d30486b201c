// Turns a type hint into the values that it describes.
import { SyntaxNode } from '../../syntax.ts';
import type { Definition } from '../shared/definition.ts';
import { baseNodesOf, lineageOf, valuesOfBase } from './classes.ts';
import { referentsOfExpression } from './members.ts';
import { unquoted } from './module.ts';
import { argumentOf, assignedValue, definitionNode, lastName, patternAround } from './nodes.ts';
import { definitionOf } from './scopes.ts';
import { isObject, type ObjectValue, type Value } from './values.ts';

/** What `Self` and each type variable stand for. */
export type TypeVariables = Map<string, (() => Value[]) | undefined>;

const WRAPPER = /^(Annotated|Mapped|ClassVar|Final|Awaitable|Required|NotRequired|InitVar|\w*ContextManager)$/;
const SEQUENCE = /^(list|set|frozenset|deque|\w*(Sequence|Iterable|Iterator|Generator|Collection|Set))$|^List$/;
const MAPPING = /^(\w*[dD]ict|\w*Mapping)$/;
const MOST_ALIASES = 8;

export function hinted(hint: SyntaxNode | undefined, variables: TypeVariables = new Map(), aliases = 0): Value[] {
  if (!hint || aliases > MOST_ALIASES) return [];
  const read = (node: SyntaxNode | undefined): Value[] => hinted(node, variables, aliases);
  if (hint.type === 'string') return read(unquoted(hint));
  if (/^(type|union_type|binary_operator|parenthesized_expression)$/.test(hint.type))
    return hint.children.flatMap(read);
  if (hint.type === 'generic_type' || hint.type === 'subscript') return applied(hint, read);
  if (hint.type === 'call') return /^(TypeVar|NewType)$/.test(lastName(hint)) ? read(argumentOf(hint, 'bound', 1)) : [];
  const bound = variables.get(hint.text)?.();
  if (bound?.length) return bound;
  const parameter = typeParameterNamed(hint);
  if (parameter) return read(parameter.child('constrained_type')?.children[1]);
  return referentsOfExpression(hint).flatMap((referent): Value[] => {
    if (!(referent instanceof SyntaxNode)) {
      const saysNothing = referent.kind === 'module' || /\b(Any|object|Self)$/.test(referent.name);
      return saysNothing ? [] : [{ kind: 'library', name: `${referent.name}()` }];
    }
    const definition = definitionOf(referent);
    if (definition?.kind === 'type') return [{ kind: 'instance', definition }];
    const alias = patternAround(referent).parent;
    return hinted(alias && assignedValue(alias), variables, aliases + 1);
  });
}

function typeArgumentsOf(generic: SyntaxNode): SyntaxNode[] {
  return generic.child('type_parameter')?.children ?? generic.children.slice(1);
}

function applied(generic: SyntaxNode, read: (node?: SyntaxNode) => Value[]): Value[] {
  const [name, nodes] = [lastName(generic), typeArgumentsOf(generic)];
  const origins = read(generic.children[0]);
  if (origins.some(isObject))
    return origins.map((origin) => ({ ...origin, typeArguments: nodes.map((node) => () => read(node)) }));
  if (name === 'Optional' || name === 'Union') return nodes.flatMap(read);
  if (WRAPPER.test(name)) return read(nodes[0]);
  if (name === 'Coroutine') return read(nodes.at(-1));
  if (name === 'Callable') return [{ kind: 'callable', results: () => read(nodes.at(-1)) }];
  if (SEQUENCE.test(name) || nodes[1]?.text === '...') return [{ kind: 'items', items: () => read(nodes[0]) }];
  if (MAPPING.test(name)) return [{ kind: 'items', items: () => read(nodes[1]), keys: () => read(nodes[0]) }];
  if (/^tuple$/i.test(name)) return [{ kind: 'tuple', slots: nodes.map((node) => () => read(node)) }];
  const objects = name === 'Literal' ? [] : read(nodes[0]).filter(isObject);
  if (/^type$/i.test(name)) return objects.map((object) => ({ ...object, kind: 'class' }));
  return [...origins, ...objects.map((object): Value => ({ ...object, made: 'query' }))];
}

function typeParameterNamed(name: SyntaxNode): SyntaxNode | undefined {
  const declaredBy = (node: SyntaxNode): SyntaxNode | undefined =>
    node.field('type_parameters')?.children.find((parameter) => parameterNameOf(parameter) === name.text);
  const owner = name.above((node) => node.type.endsWith('_definition') && !!declaredBy(node));
  return owner && declaredBy(owner);
}

function parameterNameOf(parameter: SyntaxNode): string {
  return parameter.text.replace(/\s*[:=].*/s, '');
}

function typeParametersOf(type: Definition): string[] {
  const declared = definitionNode(type.node).field('type_parameters')?.children;
  const generics = baseNodesOf(type).filter((base) => base.type === 'subscript');
  const listing = generics.find((base) => /^(Generic|Protocol)$/.test(lastName(base))) ?? generics[0];
  return (declared ?? (listing ? typeArgumentsOf(listing) : [])).map(parameterNameOf);
}

/** The type variables of `owner`, as seen through a receiver that inherits from it. */
export function typeVariablesOf(receiver: ObjectValue | undefined, owner: Definition | undefined): TypeVariables {
  if (!receiver || !owner) return new Map();
  const bind = (type: Definition, values: (() => Value[])[] = []): TypeVariables => {
    const variables = new Map(typeParametersOf(type).map((name, index) => [name, values[index]]));
    for (const base of type === owner ? [] : baseNodesOf(type)) {
      const parent = valuesOfBase(base).find(isObject)?.definition;
      if (!parent || !lineageOf(parent).includes(owner) || lineageOf(parent).includes(type)) continue;
      const passed = base.type === 'subscript' ? typeArgumentsOf(base) : [];
      return bind(
        parent,
        passed.map((node) => () => hinted(node, variables)),
      );
    }
    return variables;
  };
  const self: Value = { ...receiver, kind: 'instance', isSuper: false };
  return bind(receiver.definition, receiver.typeArguments).set('Self', () => [self]);
}
