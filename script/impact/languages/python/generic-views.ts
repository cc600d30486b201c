// The generic views of Django and its REST framework fetch objects of the model that their class names.
import { resultsOfFunction } from './calls.ts';
import { inherits, membersNamed } from './classes.ts';
import { attributeOf } from './members.ts';
import { isObject, type ObjectValue, type Value } from './values.ts';

const VIEW = /^(rest_framework|django)\..*(View|ViewSet)$/;

/** The library's own `get_object` or `get_queryset`. */
export function genericViewMethod(receiver: ObjectValue, name: string): Value | undefined {
  if (!/^get_(object|queryset)$/.test(name) || !inherits(receiver.definition, VIEW)) return undefined;
  const view = { ...receiver, isSuper: false };
  const made = name === 'get_object' ? 'row' : 'query';
  const results = (): Value[] => {
    const overrides = made === 'row' ? membersNamed('get_queryset', view.definition) : [];
    const sources = [
      ...overrides.flatMap((method) => resultsOfFunction(method, view)),
      ...['queryset', 'model'].flatMap((setting) => attributeOf(view, setting)),
    ];
    return sources.filter(isObject).map(({ definition }) => ({ kind: 'instance', definition, made }));
  };
  return { kind: 'callable', results };
}
