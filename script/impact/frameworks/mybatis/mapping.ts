import type { Declaration } from '../../analyser.ts';
import type { XmlElement } from '../../xml.ts';
import { elementsIn } from '../../xml.ts';

/** A statement, fragment or result map. One that annotations declare is given the shape that it would have in XML. */
export interface Mapping {
  declaration: Declaration;
  namespace: string;
  id: string;
  element: XmlElement;
}

const STATEMENT = /^(select|insert|update|delete)$/;

/** For each attribute that names another mapping, the kind of that mapping. */
const REFERENCES: Record<string, string> = {
  refid: 'sql',
  resultMap: 'resultMap',
  extends: 'resultMap',
  parameterMap: 'parameterMap',
  select: 'statement',
};

export function isStatement({ element }: Mapping): boolean {
  return STATEMENT.test(element.name);
}

/** Each kind has ids of its own. */
export function kindOf(mapping: Mapping): string {
  return isStatement(mapping) ? 'statement' : mapping.element.name;
}

/** Whether the reference, written in `namespace`, means the mapping. */
export function means(reference: string, namespace: string, target: Mapping): boolean {
  return (
    reference === `${target.namespace}.${target.id}` || (namespace === target.namespace && reference === target.id)
  );
}

/** The element with which `from` names `target`. */
export function referenceIn(from: Mapping, target: Mapping): XmlElement | undefined {
  const kind = kindOf(target);
  return elementsIn(from.element).find(({ name, attributes }) =>
    Object.entries(attributes).some(
      ([attribute, value]) =>
        // An include can pass the id of a further fragment as a property.
        (name === 'property' && attribute === 'value' ? 'sql' : REFERENCES[attribute]) === kind &&
        value.split(',').some((reference) => means(reference.trim(), from.namespace, target)),
    ),
  );
}
