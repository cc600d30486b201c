// The values that a statement takes from its parameters.

import { oncePer } from '../../../base/collections.ts';
import { annotationsCalled } from '../../languages/java/annotations.ts';
import type { Parameter } from '../../languages/java/method.ts';
import { isUnknown, type JavaType, UNKNOWN } from '../../languages/java/types.ts';
import type { XmlElement } from '../../xml.ts';
import { elementsIn } from '../../xml.ts';
import { elementType, follow, type Property, propertyType } from '../persistence/properties.ts';
import { partsOf } from '../sql/markup.ts';
import { expanded, methodsOf } from './catalogue.ts';
import type { Mapping } from './mapping.ts';
import { asMapperSees, typeWritten } from './types.ts';

const PATH = /(?<![\w$.@])[A-Za-z_]\w*(?:\[[^\]]*\]|\.[A-Za-z_]\w*)*/g;

export interface Value {
  /** As written, such as `order.buyer.name`. */
  path: string;
  /** For a collection, the type of its elements. */
  type: JavaType;
  /** Those that are read on the way. */
  properties: Property[];
}

export function chosenName({ node }: Parameter): string | undefined {
  return node && annotationsCalled(node, 'Param')[0]?.strings('value')[0];
}

export const valuesIn = oncePer((statement: Mapping): Value[] => {
  const named = new Map<string, JavaType>();
  const [method] = methodsOf(statement);
  let whole = typeWritten(statement.element.attributes.parameterType, statement) ?? UNKNOWN;
  for (const [at, parameter] of method?.parameters.entries() ?? []) {
    const type = elementType(asMapperSees(statement, parameter.type));
    const isOnly = method?.arity === 1 && !chosenName(parameter);
    if (isOnly && (type.cls || !whole.cls)) whole = type;
    const aliases = isOnly ? ['list', 'array', 'collection', '_parameter'] : [];
    for (const name of [chosenName(parameter) ?? parameter.name, `param${at + 1}`, ...aliases]) named.set(name, type);
  }
  const valueAt = (path: string): Value => {
    const [first = '', ...rest] = path.replace(/\[[^\]]*\]/g, '').split('.');
    const root = isUnknown(propertyType(whole, first)) ? named.get(first) : undefined;
    const properties: Property[] = [];
    const type = follow(root ?? whole, root ? rest : [first, ...rest], properties);
    return { path, type: elementType(type), properties };
  };
  return elementsIn(expanded(statement)).flatMap((element) => {
    const { item, collection } = element.attributes;
    if (item && collection) named.set(item, valueAt(collection).type);
    return pathsIn(element).map(valueAt);
  });
});

function pathsIn(element: XmlElement): string[] {
  const { test, collection, value } = element.attributes;
  const text = partsOf(element).filter((part) => typeof part === 'string');
  const holes = [...text.join(' ').matchAll(/[#$]\{([^},]*)/g)].map(([, path]) => path);
  return (
    [test, collection, value, ...holes]
      .join(' ')
      .replace(/'[^']*'|"[^"]*"/g, '')
      .match(PATH) ?? []
  );
}
