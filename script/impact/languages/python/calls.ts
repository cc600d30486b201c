// What a call gives.

import type { SyntaxNode } from '../../syntax.ts';
import type { Definition } from '../shared/definition.ts';
import { familyOf, membersNamed } from './classes.ts';
import { valuesOf } from './expressions.ts';
import { hinted, typeVariablesOf } from './hints.ts';
import { attributeOf } from './members.ts';
import { moduleOf } from './module.ts';
import { argumentsOf, definitionNode, lastName, resultsOf } from './nodes.ts';
import { elementsOf, isObject, type ObjectValue, type Value } from './values.ts';

/** Library calls that give one object where a query or a class went in. */
const GIVES_ONE =
  /^a?(get|first|last|one|create|scalar(?!s)|latest|earliest|model_|parse_|from_|cast)|Foreign|OneToOne/;

/** Declares a link between two models. It may name the other in quotes. */
export const RELATION = /^([rR]elationship|ForeignKey|OneToOneField|ManyToManyField)$/;

export function resultsOfCall(callee: Value, call: SyntaxNode): Value[] {
  if (callee.kind === 'callable') return callee.results();
  if (callee.kind === 'class') return [{ ...callee, kind: 'instance', madeBy: call }];
  if (callee.kind === 'library') return resultsOfLibrary(callee.name, call);
  if (callee.kind === 'function') return resultsOfFunction(callee.definition, callee.receiver, call);
  if (callee.kind !== 'instance') return [];
  if (callee.made) return [{ ...callee, made: GIVES_ONE.test(lastName(call)) ? 'row' : 'query' }];
  const methods = attributeOf(callee, '__call__').filter(({ kind }) => kind === 'function');
  return methods.flatMap((method) => resultsOfCall(method, call));
}

export function resultsOfFunction(definition: Definition, receiver?: ObjectValue, call?: SyntaxNode): Value[] {
  const node = definitionNode(definition.node);
  const hint = node.field('return_type');
  const declared = hinted(hint, typeVariablesOf(receiver, definition.parent));
  if (declared.length > 0) return sharpened(declared, definition);
  // `def cast(self, cls: type[T]) -> T` gives an object of the class that it is handed.
  if (hint && call && node.field('parameters')?.text.toLowerCase().includes(`type[${hint.text.toLowerCase()}]`)) {
    const classes = argumentsOf(call).flatMap(valuesOf).filter(isObject);
    return classes.filter(({ kind }) => kind === 'class').map((type) => ({ ...type, kind: 'instance' }));
  }
  const yielded = resultsOf(node, 'yield');
  if (yielded.length > 0) return [{ kind: 'items', items: () => yielded.flatMap(valuesOf) }];
  return resultsOf(node, 'return_statement')
    .flatMap(valuesOf)
    .map((value) =>
      isObject(value) && value.isSelf ? { ...(receiver ?? value), kind: value.kind, isSuper: false } : value,
    );
}

/** A function that only ever returns objects that it builds says more than its hint does. */
function sharpened(declared: Value[], definition: Definition): Value[] {
  const [hint, other] = declared;
  const { name, node, parent } = definition;
  if (other || hint?.kind !== 'instance' || !/\breturn [A-Z]/.test(node.text)) return declared;
  const results = resultsOf(node, 'return_statement');
  const isBuilt = (result: SyntaxNode): boolean =>
    valuesOf(result).length > 0 && valuesOf(result).every((value) => isObject(value) && value.isExact);
  const isOverridden = (): boolean =>
    !!parent && familyOf(parent).some((heir) => !membersNamed(name, heir).includes(definition));
  if (!results.every(isBuilt) || isOverridden()) return declared;
  const built = results.flatMap(valuesOf).filter(isObject);
  return built.map((value) =>
    value.definition === hint.definition ? { ...value, typeArguments: hint.typeArguments } : value,
  );
}

function resultsOfLibrary(name: string, call: SyntaxNode): Value[] {
  const given = argumentsOf(call);
  const first = (): Value[] => valuesOf(given[0]);
  switch (name) {
    case 'super': {
      let owner = moduleOf(call.file).definitionsAt(call)[0];
      while (owner && owner.kind !== 'type') owner = owner.parent;
      return owner ? [{ kind: 'instance', definition: owner, isSelf: true, isSuper: true }] : [];
    }
    case 'type':
      return first().flatMap((value) => (isObject(value) ? [{ ...value, kind: 'class' }] : []));
    case 'next':
    case 'min':
    case 'max':
      return elementsOf(first());
    case 'enumerate':
    case 'zip': {
      const slots = given.map((node) => () => elementsOf(valuesOf(node)));
      return [
        { kind: 'items', items: () => [{ kind: 'tuple', slots: name === 'zip' ? slots : [() => [], ...slots] }] },
      ];
    }
    case 'getattr':
      return given[1]?.type === 'string'
        ? first().flatMap((value) => attributeOf(value, given[1]?.text.slice(1, -1) ?? ''))
        : [];
    case 'typing.cast':
      return hinted(given[0]);
  }
  if (/^(list|set|tuple|sorted|reversed|iter)$/.test(name))
    return [{ kind: 'items', items: () => elementsOf(first()) }];
  if (/^(functools\.partial|copy\.(deep)?copy|dataclasses\.replace|\w+\.sync\.\w+)$/.test(name)) return first();
  if (name.endsWith('LocalProxy')) return first().flatMap((value) => resultsOfCall(value, call));
  const made = GIVES_ONE.test(lastName(call)) ? 'row' : 'query';
  const quoted = RELATION.test(lastName(call));
  const subjects = quoted ? hinted(given[0]) : name.includes('.') ? first() : [];
  const models = subjects
    .filter(isObject)
    .filter((value) => quoted || value.kind === 'class' || value.made === 'query');
  if (models.length > 0) return models.map(({ definition }) => ({ kind: 'instance', definition, made }));
  return [{ kind: 'library', name: `${name}()` }];
}
