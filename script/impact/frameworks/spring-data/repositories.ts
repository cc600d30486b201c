// The code that loads, saves and deletes an entity: its repositories, the EntityManager and JPQL.

import { unique } from '../../../base/collections.ts';
import type { Link } from '../../analyser.ts';
import { annotationsCalled } from '../../languages/java/annotations.ts';
import { capitalised } from '../../languages/java/bean-names.ts';
import { type Call, callAt } from '../../languages/java/calls.ts';
import type { JavaClass } from '../../languages/java/class.ts';
import { filesMentioning } from '../../languages/java/class-search.ts';
import type { JavaDeclaration } from '../../languages/java/declaration.ts';
import { typeOf } from '../../languages/java/expressions.ts';
import { hierarchyOf, seenThrough } from '../../languages/java/members.ts';
import { invocationsIn } from '../../languages/java/mentions.ts';
import type { JavaMethod } from '../../languages/java/method.ts';
import { holderOf } from '../../languages/java/places.ts';
import { ancestorsOf, isSubclass, projectTypesIn, typeOfClass } from '../../languages/java/types.ts';
import { linksToMethodOf } from '../persistence/inherited-calls.ts';
import { elementType } from '../persistence/properties.ts';
import { inheritedOperationLinks, isNamedFor, OPERATIONS, type Operation, storesOf } from '../persistence/stores.ts';
import { membersQuoting, sqlIn } from '../sql/java-strings.ts';
import { namesColumn, tablesIn } from '../sql/queries.ts';
import { sqlWords } from '../sql/tokens.ts';

export const REPOSITORY = /^org\.springframework\.data\..*Repository$/;
const MANAGER_METHODS = [
  'persist',
  'merge',
  'remove',
  'find',
  'getReference',
  'save',
  'saveOrUpdate',
  'update',
  'delete',
  'get',
  'insert',
  'findById',
  'findOne',
  'findAll',
];
const MANAGERS = ['EntityManager', 'Session', 'HibernateTemplate', 'MongoTemplate', 'MongoOperations'];

export interface Access {
  operations: readonly Operation[];
  /** A query that names this property counts, whatever it does. */
  property?: string;
}

export function isRepository(cls: JavaClass): boolean {
  return cls.isInterface && ancestorsOf(cls).some((type) => REPOSITORY.test(type.name));
}

export function accessLinks(entity: JavaClass, access: Access): Link[] {
  const repositories = storesOf(entity, REPOSITORY);
  return [
    ...repositories.flatMap((repository) => inheritedOperationLinks(repository, access.operations)),
    ...repositories.flatMap((repository) => declaredLinks(repository, entity, access)),
    ...managerLinks(entity, access),
    ...queryLinks(entity, access),
  ];
}

function declaredLinks(repository: JavaClass, entity: JavaClass, access: Access): Link[] {
  const returnsEntity = (method: JavaMethod): boolean =>
    projectTypesIn(seenThrough(typeOfClass(repository), method.cls, method.returnType)).some(
      ({ cls }) => cls && isSubclass(entity, cls),
    );
  const isConcerned = (method: JavaMethod): boolean => {
    if (access.operations.length === OPERATIONS.length) return true;
    const [query] = annotationsCalled(method, 'Query').flatMap((annotation) => annotation.strings('value'));
    const isWrite = isNamedFor(method.name, ['insert', 'update']);
    if (access.operations.includes('load') && returnsEntity(method) && !isWrite) return true;
    if (query) return concerns(query, access);
    const withoutLoad = access.operations.filter((operation) => operation !== 'load');
    return isNamedFor(method.name, withoutLoad) || derivesFrom(method.name, access.property);
  };
  return hierarchyOf(repository)
    .filter((cls) => !cls.isLibrary && isRepository(cls))
    .flatMap((cls) => cls.writtenMethods.filter((method) => method.isAbstract && isConcerned(method)))
    .flatMap((method) => linksToMethodOf(repository, method, 'sql'));
}

/** Whether a name such as `countByStatusAndOwner` holds the property. */
function derivesFrom(name: string, property: string | undefined): boolean {
  if (!property) return false;
  return new RegExp(`(By|And|Or|_)${capitalised(property)}(?![a-z])`).test(name);
}

/** A bulk update or delete goes past the entity and its callbacks. */
function concerns(query: string, { operations, property }: Access): boolean {
  return operations.length === OPERATIONS.length || (!!property && namesColumn(query, property));
}

function queryLinks(entity: JavaClass, access: Access): Link[] {
  const name =
    annotationsCalled(entity, 'Entity').flatMap((annotation) => annotation.strings('name'))[0] ?? entity.name;
  const isConcerned = (member: JavaDeclaration): boolean => {
    const query = sqlIn(member);
    if (member.file === entity.file || !query.includes(name) || !tablesIn(query).has(name.toLowerCase())) return false;
    const loadsRows = /^(select (distinct )?\w+ )?from /.test(sqlWords(query).join(' '));
    return concerns(query, access) || (loadsRows && access.operations.includes('load'));
  };
  const files = filesMentioning(entity.file.codebase, name).filter((file) => /Query\b/.test(file.text));
  return membersQuoting(files, name)
    .filter(isConcerned)
    .map((to) => ({ to, link: 'sql', confidence: 'certain' }));
}

function managerLinks(entity: JavaClass, { operations }: Access): Link[] {
  const { codebase } = entity.file;
  const managing = new Set(MANAGERS.flatMap((name) => filesMentioning(codebase, name)));
  const isOnEntity = ({ receiver, args }: Call): boolean =>
    MANAGERS.some((name) => `.${receiver.name}`.endsWith(`.${name}`)) &&
    args.some((argument) => elementType(typeOf(argument)).cls === entity);
  const names = MANAGER_METHODS.filter((name) => isNamedFor(name, operations));
  const calls = filesMentioning(codebase, entity.name)
    .filter((file) => managing.has(file))
    .flatMap((file) => names.flatMap((name) => invocationsIn(file, name).map(callAt)));
  return unique(calls.filter(isOnEntity)).flatMap(({ node }): Link[] => {
    const to = holderOf(node);
    return to ? [{ to, link: 'sql', confidence: 'certain', line: node.line }] : [];
  });
}
