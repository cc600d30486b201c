// The project's code that JPA and Spring Data call.
import { oncePer } from '../../../base/collections.ts';
import type { Link } from '../../analyser.ts';
import { annotationsCalled, annotationsOf } from '../../languages/java/annotations.ts';
import type { JavaClass } from '../../languages/java/class.ts';
import { classesMentioning, filesMentioning } from '../../languages/java/class-search.ts';
import { JavaField } from '../../languages/java/field.ts';
import { linkToUse } from '../../languages/java/links.ts';
import { hierarchyOf, subclassesOf } from '../../languages/java/members.ts';
import { callsNamed } from '../../languages/java/mentions.ts';
import type { JavaMethod } from '../../languages/java/method.ts';
import { selectOverloads } from '../../languages/java/overloads.ts';
import { classesIn, holderOf } from '../../languages/java/places.ts';
import { typeFrom } from '../../languages/java/type-names.ts';
import { ancestorCalled, isSubclass, typeOfClass } from '../../languages/java/types.ts';
import { mentionsOfClass } from '../../languages/java/uses.ts';
import { atMost } from '../persistence/inherited-calls.ts';
import { type Operation, operationsOn } from '../persistence/stores.ts';
import { entityLinks, importsPersistence } from './entities.ts';
import { isRepository } from './repositories.ts';

const EVENTS: Record<string, Operation> = { Persist: 'insert', Update: 'update', Remove: 'delete', Load: 'load' };

/** `@PrePersist` and its kin, on an entity or on a listener that entities name. */
export function lifecycleLinks(method: JavaMethod): Link[] {
  const operations = annotationsOf(method).flatMap(
    ({ name }) => EVENTS[name.match(/^(?:Pre|Post)(\w+)/)?.[1] ?? ''] ?? [],
  );
  if (operations.length === 0) return [];
  const listeners = [method.cls, ...subclassesOf(method.cls)];
  const listenedTo = listeners.flatMap((listener) =>
    classesMentioning(method.file.codebase, listener.name).filter((cls) =>
      annotationsCalled(cls, 'EntityListeners').some((annotation) =>
        annotation.values('value').some((value) => typeFrom(value.children[0]).cls === listener),
      ),
    ),
  );
  return atMost('likely', entityLinks(method.arity === 0 ? [method.cls] : listenedTo, { operations }));
}

export function converterLinks({ name, cls }: JavaMethod): Link[] {
  const [read, filled] = [name === 'convertToDatabaseColumn', name === 'convertToEntityAttribute'];
  const converters = read || filled ? [cls, ...subclassesOf(cls)] : [];
  return converters.flatMap((converter) => {
    const isAutomatic = annotationsCalled(converter, 'Converter').some(
      (each) => each.strings('autoApply')[0] === 'true',
    );
    const converted = isAutomatic ? ancestorCalled(converter, 'AttributeConverter')?.args[0]?.cls : undefined;
    const fields = [converter, ...(converted ? [converted] : [])]
      .flatMap(mentionsOfClass)
      .flatMap(({ holder }) => (holder instanceof JavaField && !holder.isStatic ? [holder] : []));
    const operations = operationsOn({ read, filled });
    const links = fields.flatMap((field) =>
      entityLinks([field.cls], { operations, property: read ? field.name : undefined }),
    );
    return atMost('likely', links);
  });
}

/** An `AuditorAware` is asked whenever an entity with `@CreatedBy` or `@LastModifiedBy` is saved. */
export function auditorLinks({ name, cls, file }: JavaMethod): Link[] {
  if (name !== 'getCurrentAuditor' || !ancestorCalled(cls, 'AuditorAware')) return [];
  const audited = classesMentioning(file.codebase, 'CreatedBy', 'LastModifiedBy');
  return atMost('likely', entityLinks(audited, { operations: ['insert', 'update'] }));
}

/** A repository hands calls to the class named after it or after one of its fragments, and to a custom base class. */
export function fragmentLinks(method: JavaMethod): Link[] {
  const { cls, name, file } = method;
  const isBase = importsPersistence(file) && !!ancestorCalled(cls, 'SimpleJpaRepository');
  if (!isBase && !cls.name.endsWith('Impl')) return [];
  const repositories = isBase ? [] : repositoriesBackedBy(cls);
  if (!isBase && repositories.length === 0) return [];
  return callsNamed(file.codebase, name).flatMap((call) => {
    const [holder, receiver] = [holderOf(call.node), call.receiver.cls];
    const isBacked =
      receiver && (isBase ? isRepository(receiver) : repositories.some((each) => isSubclass(receiver, each)));
    const fits =
      call.node.type === 'method_reference' || selectOverloads([method], call.args, typeOfClass(cls)).length > 0;
    if (!holder || !isBacked || !fits) return [];
    return [
      linkToUse({ holder, node: call.node, call, isDispatched: true, confidence: isBase ? 'likely' : 'certain' }),
    ];
  });
}

const repositoriesBackedBy = oncePer((implementation: JavaClass): JavaClass[] => {
  const { codebase } = implementation.file;
  const name = implementation.name.slice(0, -'Impl'.length);
  const fragments = hierarchyOf(implementation).filter((cls) => cls.name === name);
  const clause = new RegExp(`\\binterface\\s+(${name}\\s+extends\\b|\\w[^{;]*\\b${name}\\b)`);
  return filesMentioning(codebase, name)
    .filter((file) => clause.test(file.text))
    .flatMap(classesIn)
    .filter(
      (cls) => (cls.name === name || fragments.some((fragment) => isSubclass(cls, fragment))) && isRepository(cls),
    );
});
