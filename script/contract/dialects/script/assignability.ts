// Whether one written type takes every value of another.
import { alternativesIn, type Parameter } from '../dialect.ts';

const isObject = (type: string): boolean => /^\{.*\}$/.test(type);

/** An object type must keep its properties. It can gain optional ones, and a result can gain any. */
export function accepts(wider: string, type: string, isResult = false): boolean {
  if (wider === type || /^(any|unknown)$/.test(wider) || wider === `readonly${type}`) return true;
  if (wider === 'string' ? type.startsWith("'") : wider === 'number' && /^\d/.test(type)) return true;
  const covers = (all: string[] = [], some: string[] = []): boolean =>
    some.every((one) => all.some((other) => accepts(other, one, isResult)));
  const [outer, inner] = [partsOf(wider), partsOf(type)];
  const [outerElements, innerElements] = [elementsOf(wider), elementsOf(type)];
  if (outerElements && innerElements) return covers(outerElements, innerElements);
  if (outer.named !== inner.named) return false;
  const isTaken = ({ name, isOptional, type: given }: Parameter): boolean => {
    const takers = outer.properties.filter((each) => each.name === name);
    if (takers.length === 0) return isResult;
    return takers.some((taker) => (taker.isOptional || !isOptional) && covers(taker.type, given));
  };
  const isGiven = ({ name, isOptional }: Parameter): boolean =>
    (isOptional && !isResult) || inner.properties.some((each) => each.name === name);
  return inner.properties.every(isTaken) && outer.properties.every(isGiven);
}

const withoutParentheses = (type: string): string => type.replace(/^\(([^()]*(?:\([^()]*\)[^()]*)*)\)$/, '$1');

function elementsOf(type: string): string[] | undefined {
  const isArray = type.endsWith('[]') && alternativesIn(type, '&')?.length === 1 && !type.includes('=>');
  return isArray ? alternativesIn(withoutParentheses(type.slice(0, -2))) : undefined;
}

/** The object types of an intersection count as one. */
function partsOf(type: string): { named: string; properties: Parameter[] } {
  const parts = alternativesIn(withoutParentheses(type), '&') ?? [];
  const named = parts.filter((part) => !isObject(part));
  return { named: named.sort().join('&'), properties: parts.filter(isObject).flatMap(propertiesIn) };
}

function propertiesIn(objectType: string): Parameter[] {
  const members =
    alternativesIn(objectType.slice(1, -1), ';')?.flatMap((part) => alternativesIn(part, ',') ?? []) ?? [];
  return members.map((member) => {
    const [, name = member, mark, type] = /^([\w$'-]+)(\?)?:?(.*)/.exec(member) ?? [];
    return { name, isOptional: !!mark, type: alternativesIn(type) };
  });
}
