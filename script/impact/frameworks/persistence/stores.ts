// A store is a repository, mapper or service whose inherited methods load, save and delete one kind of entity.
import { unique } from '../../../base/collections.ts';
import type { Link } from '../../analyser.ts';
import type { Call } from '../../languages/java/calls.ts';
import type { JavaClass } from '../../languages/java/class.ts';
import { filesMentioning } from '../../languages/java/class-search.ts';
import { hierarchyOf, subclassesOf } from '../../languages/java/members.ts';
import { classesIn } from '../../languages/java/places.ts';
import { ancestorsOf } from '../../languages/java/types.ts';
import { linksToCallsOn } from './inherited-calls.ts';
import type { PropertyChange } from './properties.ts';

export const OPERATIONS = ['load', 'insert', 'update', 'delete', 'count'] as const;
export type Operation = (typeof OPERATIONS)[number];

const METHOD_NAMES: Record<Operation, RegExp> = {
  load: /^(?!selectCount)(find|select|list|page|query|lambdaQuery|search|read|stream|get(?!BaseMapper|Class|EntityClass))/,
  insert: /^(save|insert|persist|merge)/,
  update: /^(save|update|lambdaUpdate|insertOrUpdate|merge)/,
  delete: /^(delete|remove|lambdaUpdate)/,
  count: /^(count|exists|selectCount)/,
};

export function isNamedFor(name: string, operations: readonly Operation[]): boolean {
  return operations.some((operation) => METHOD_NAMES[operation].test(name));
}

export function operationsOn({ read, filled }: Pick<PropertyChange, 'read' | 'filled'>): Operation[] {
  return [...(read ? (['insert', 'update'] as const) : []), ...(filled ? (['load'] as const) : [])];
}

/** The entity that a class hands to a library's supertype whose qualified name matches. */
export function storedBy(cls: JavaClass, supertype: RegExp): JavaClass | undefined {
  const ancestor = ancestorsOf(cls).find((type) => (!type.cls || type.cls.isLibrary) && supertype.test(type.name));
  return ancestor?.args[0]?.cls;
}

export function storesOf(entity: JavaClass, supertype: RegExp): JavaClass[] {
  const clause = new RegExp(`\\b(extends|implements)\\b[^{;]*<[^{;]*\\b${entity.name}\\b`);
  const named = filesMentioning(entity.file.codebase, entity.name)
    .filter((file) => clause.test(file.text))
    .flatMap(classesIn)
    .filter((cls) => storedBy(cls, supertype) === entity);
  return unique(named.flatMap((cls) => [cls, ...subclassesOf(cls)]));
}

/** The calls of methods that the library supplies for the store. */
export function inheritedOperationLinks(store: JavaClass, operations: readonly Operation[]): Link[] {
  const isSupplied = ({ targets }: Call): boolean => targets.every((method) => method.cls.isLibrary);
  return linksToCallsOn(store, (name) => isNamedFor(name, operations), 'sql', isSupplied);
}

/** A store's own annotations, such as a transaction or a data source, also hold for the methods that it inherits. */
export function storeHeaderLinks(cls: JavaClass, supertype: RegExp): Link[] {
  const entity = storedBy(cls, supertype);
  const stores = entity
    ? hierarchyOf(cls).filter((each) => !each.isLibrary && storedBy(each, supertype) === entity)
    : [];
  return stores.flatMap((store) => inheritedOperationLinks(store, OPERATIONS));
}
