// What an expression may evaluate to. An empty list of values means that nothing is known.
import type { SyntaxNode } from '../../syntax.ts';
import type { Definition } from '../shared/definition.ts';
import type { ModulePath } from './imports.ts';

export interface ModuleValue extends ModulePath {
  kind: 'module';
}

/** Named by the way to it, such as `fastapi.APIRouter().get`. */
export interface LibraryValue {
  kind: 'library';
  name: string;
}

export interface ObjectValue {
  kind: 'instance' | 'class';
  definition: Definition;
  /** Read on demand, since each leads to another module and few are asked for. */
  typeArguments?: (() => Value[])[];
  /** It is of this very class, not of a subclass. */
  isExact?: boolean;
  /** The call of the class that made it. */
  madeBy?: SyntaxNode;
  /** It is the `self` or `cls` of the method around it. */
  isSelf?: boolean;
  /** It is `super()`, so a search for a member starts after the class. */
  isSuper?: boolean;
  /** A library made it from the class, as an ORM does. A `query` has yet to give a single row. */
  made?: 'row' | 'query';
}

export type Value =
  | ModuleValue
  | LibraryValue
  | ObjectValue
  | { kind: 'function'; definition: Definition; receiver?: ObjectValue }
  | { kind: 'callable'; results(): Value[] }
  | { kind: 'items'; items(): Value[]; keys?(): Value[] }
  | { kind: 'tuple'; slots: (() => Value[])[] };

export function isObject(value: Value): value is ObjectValue {
  return value.kind === 'instance' || value.kind === 'class';
}

/** What iterating gives, or with `byKey` what a subscript gives. */
export function elementsOf(values: Value[], byKey = false): Value[] {
  return values.flatMap((value): Value[] => {
    if (value.kind === 'items') return value.keys && !byKey ? value.keys() : value.items();
    if (value.kind === 'tuple') return value.slots.flatMap((slot) => slot());
    return isObject(value) && value.made ? [{ ...value, made: 'row' }] : [];
  });
}

export function slotOf(values: Value[], index: number): Value[] {
  return values.flatMap((value) =>
    value.kind === 'tuple' ? (value.slots[index]?.() ?? []) : elementsOf([value], true),
  );
}
