// What a handler demands of a request, as far as its validated classes say.

import { unique } from '../../../base/collections.ts';
import type { RouteContract, Shape, WireField } from '../../gate-facts.ts';
import { decoratorName } from '../../languages/typescript/classes.ts';
import { declaredMembers } from '../../languages/typescript/member-tables.ts';
import { supertypesOf } from '../../languages/typescript/members.ts';
import { decoratorsOf, isClass, parametersOf } from '../../languages/typescript/nodes.ts';
import { valuesOfType } from '../../languages/typescript/types.ts';
import type { Unit } from '../../languages/typescript/unit.ts';
import { unitAt } from '../../languages/typescript/units.ts';
import { isDeclared, type Value } from '../../languages/typescript/value.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { nestDecorators } from './decorators.ts';
import { routesOf } from './routes.ts';

function fieldOf(name: SyntaxNode): WireField {
  const field = name.parent as SyntaxNode;
  const checks = decoratorsOf(field).map(decoratorName);
  const isOptional = !!field.field('value') || checks.some((check) => /Optional$|^ValidateIf$/.test(check));
  const required = !isOptional && checks.some((check) => /^(Is[A-Z]|Min|Max|Length|Matches)/.test(check));
  return { name: name.text, shape: shapeOf(valuesOfType(field.field('type'))), required, declaration: unitAt(name) };
}

function shapeOf([value, other]: Value[]): Shape {
  if (!value || other) return {};
  if (value.kind === 'list') return { ...shapeOf(value.items()), type: 'list' };
  if (value.kind === 'library') return /^(string|number|boolean)$/.test(value.path) ? { type: value.path } : {};
  if (value.kind !== 'instance' || !isClass(value.node)) return {};
  const bases = supertypesOf(value.node);
  // A base such as `PartialType(Order)` makes fields that the source does not show.
  if (!bases.every(isDeclared)) return { type: 'object' };
  const names = [value, ...bases].flatMap(({ node }) => [...declaredMembers(node).values()].flat());
  const fields = unique(
    names.filter(({ parent }) => parent?.type === 'public_field_definition'),
    ({ text }) => text,
  );
  return { type: 'object', id: value.node.field('name')?.text, fields: () => fields.map(fieldOf) };
}

export function contractOf(handler: Unit): RouteContract | undefined {
  if (routesOf(handler).length === 0) return undefined;
  const shapeOfWhole = (source: RegExp): Shape | undefined => {
    const whole = parametersOf(handler.node).find((each) => nestDecorators(each, source)[0]?.arguments.length === 0);
    return whole && shapeOf(valuesOfType(whole.field('type')));
  };
  return { body: shapeOfWhole(/^Body$/), parameters: shapeOfWhole(/^Query$/)?.fields?.() };
}
