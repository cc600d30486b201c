// The project's code that MyBatis calls while it runs a statement.

import { oncePer, unique } from '../../../base/collections.ts';
import type { Link } from '../../analyser.ts';
import type { Codebase } from '../../codebase.ts';
import { type Annotation, annotationsCalled } from '../../languages/java/annotations.ts';
import { classesMentioning } from '../../languages/java/class-search.ts';
import { JavaField } from '../../languages/java/field.ts';
import { subclassesOf } from '../../languages/java/members.ts';
import type { JavaMethod } from '../../languages/java/method.ts';
import { typeFrom } from '../../languages/java/type-names.ts';
import { ancestorCalled, ancestorsOf, isSubclass } from '../../languages/java/types.ts';
import { mentionsOfClass } from '../../languages/java/uses.ts';
import { elementsIn } from '../../xml.ts';
import type { PropertyChange } from '../persistence/properties.ts';
import { PROVIDERS } from './annotated-mappers.ts';
import { mappingsMentioning, sqlOf } from './catalogue.ts';
import type { Mapping } from './mapping.ts';
import { linkTo } from './mapping-links.ts';

const HANDLER_WRITES = /^(setNonNullParameter|setParameter|toJson)$/;
const HANDLER_READS = /^(getNullableResult|getResult|parse)$/;

const providedMethods = oncePer((codebase: Codebase): [JavaMethod, Annotation][] =>
  classesMentioning(codebase, ...PROVIDERS)
    .flatMap((cls) => cls.writtenMethods)
    .flatMap((method) =>
      annotationsCalled(method, ...PROVIDERS).map((each): [JavaMethod, Annotation] => [method, each]),
    ),
);

export function providerLinks(provider: JavaMethod): Link[] {
  return providedMethods(provider.file.codebase).flatMap(([method, annotation]): Link[] => {
    const [written] = annotation.strings('method');
    if (!(written ? [written] : [method.name, 'provideSql']).includes(provider.name)) return [];
    const { cls } = typeFrom(annotation.values('type', 'value')[0]?.children[0]);
    return cls && isSubclass(cls, provider.cls) ? [{ to: method, link: 'sql', confidence: 'certain' }] : [];
  });
}

function textsOf({ element }: Mapping): string {
  return [sqlOf(element), ...elementsIn(element).flatMap(({ attributes }) => Object.values(attributes))].join(' ');
}

/** An expression such as `@shop.Status@OPEN` names a static member. */
export function expressionLinks({ cls, name, file }: JavaMethod | JavaField): Link[] {
  const reference = `@${cls.qualifiedName}@${name} `;
  return mappingsMentioning(file.codebase, name, cls.name, '@')
    .filter((mapping) =>
      `${textsOf(mapping)} `
        .replaceAll('$', '.')
        .replace(/[^\w.@]|\.(?=\w+\()/g, ' ')
        .includes(reference),
    )
    .map((mapping) => linkTo(mapping));
}

function handlerDirection({ name, cls }: JavaMethod): Pick<PropertyChange, 'read' | 'filled'> | undefined {
  const [read, filled] = [HANDLER_WRITES.test(name), HANDLER_READS.test(name)];
  const isHandler = (read || filled) && ancestorsOf(cls).some((type) => !type.cls && /TypeHandler$/.test(type.name));
  return isHandler ? { read, filled } : undefined;
}

/** The mappings that name the type handler. */
export function handlerLinks(method: JavaMethod): Link[] {
  const direction = handlerDirection(method);
  return (direction ? [method.cls, ...subclassesOf(method.cls)] : []).flatMap(({ name }) => {
    const naming = new RegExp(`\\b${name}\\b`);
    return mappingsMentioning(method.file.codebase, name)
      .filter(
        (mapping) => (mapping.element.name === 'resultMap') === direction?.filled && naming.test(textsOf(mapping)),
      )
      .map((mapping) => linkTo(mapping));
  });
}

/** The properties that name the type handler, or whose type is the project's own one that it handles. */
export function handledProperties(method: JavaMethod): PropertyChange[] {
  const direction = handlerDirection(method);
  if (!direction) return [];
  const handlers = [method.cls, ...subclassesOf(method.cls)];
  const handled = handlers.flatMap((cls) => ancestorCalled(cls, 'BaseTypeHandler', 'TypeHandler')?.args[0]?.cls ?? []);
  const holders = [...handlers, ...handled.filter((cls) => !cls.isLibrary)]
    .flatMap(mentionsOfClass)
    .map((use) => use.holder);
  return unique(holders).flatMap((holder) =>
    holder instanceof JavaField && !holder.isStatic ? [{ cls: holder.cls, name: holder.name, ...direction }] : [],
  );
}
