import { type Declaration, isOldVersion, type Link, type Seed } from '../../analyser.ts';
import type { Hazard } from '../../gate-facts.ts';
import { annotationsCalled, hasAnnotation } from '../../languages/java/annotations.ts';
import { JavaClass } from '../../languages/java/class.ts';
import { JAVA_FILE } from '../../languages/java/class-search.ts';
import { JavaDeclaration } from '../../languages/java/declaration.ts';
import type { JavaFramework } from '../../languages/java/extension.ts';
import { JavaField } from '../../languages/java/field.ts';
import { hierarchyOf } from '../../languages/java/members.ts';
import { JavaMethod } from '../../languages/java/method.ts';
import { classesIn } from '../../languages/java/places.ts';
import { classesKeptIn, isTable, operationsUnder } from '../persistence/entity-tables.ts';
import { atMost } from '../persistence/inherited-calls.ts';
import { markings, propertyChange } from '../persistence/properties.ts';
import { OPERATIONS, operationsOn, storeHeaderLinks, storesOf } from '../persistence/stores.ts';
import { unboundedWrites } from '../sql/bounds.ts';
import { TableChange } from '../sql/table-change.ts';
import { auditorLinks, converterLinks, fragmentLinks, lifecycleLinks } from './callbacks.ts';
import { entityLinks, importsPersistence, PERSISTENCE } from './entities.ts';
import { SPRING_DATA_LIBRARIES } from './libraries.ts';
import { isRepository, REPOSITORY } from './repositories.ts';

const CALLBACKS = [lifecycleLinks, converterLinks, auditorLinks, fragmentLinks];

function tableLinks(change: TableChange): Link[] {
  const joinsThrough = (field: JavaField): boolean =>
    annotationsCalled(field, 'JoinTable', 'CollectionTable').some((each) =>
      isTable(each.strings('name')[0] ?? '', change),
    );
  const joining = change
    .filesAmong(JAVA_FILE)
    .filter((file) => /@(Join|Collection)Table/.test(file.text))
    .flatMap(classesIn)
    .filter((cls) => cls.fields.some(joinsThrough));
  return [...classesKeptIn(change), ...joining].flatMap((entity) =>
    atMost(change.confidenceFor(entity.file), entityLinks([entity], { operations: operationsUnder(change) })),
  );
}

/** JPA goes through getters and setters only where the key's annotation is on a getter. */
function isPersistent(member: Declaration | undefined): boolean {
  if (!(member instanceof JavaDeclaration) || member.has('transient') || hasAnnotation(member, 'Transient'))
    return false;
  if (!(member instanceof JavaMethod)) return true;
  return hierarchyOf(member.cls).some((cls) =>
    cls.writtenMethods.some((each) => hasAnnotation(each, 'Id', 'EmbeddedId')),
  );
}

function mappingLinks(declaration: JavaDeclaration, seed?: Seed): Link[] {
  const before = seed?.other instanceof JavaDeclaration ? seed.other : undefined;
  const isRemapped = !!before && markings(before, PERSISTENCE) !== markings(declaration, PERSISTENCE);
  if (declaration instanceof JavaClass) return isRemapped ? entityLinks([declaration], { operations: OPERATIONS }) : [];
  const change = propertyChange(declaration, seed, PERSISTENCE);
  if (!change || ![declaration, before].some(isPersistent)) return [];
  const filled = change.filled || isRemapped;
  const access = { operations: operationsOn({ ...change, filled }), property: filled ? change.name : undefined };
  return atMost('likely', entityLinks([change.cls], access));
}

/** Outside JPA, an entity needs no annotation. */
function mayBeMapped(declaration: JavaDeclaration, seed?: Seed): boolean {
  if (importsPersistence(declaration.file)) return true;
  return !!seed && declaration instanceof JavaField && storesOf(declaration.cls, REPOSITORY).length > 0;
}

function linksFrom(declaration: Declaration, seed?: Seed): Link[] {
  if (isOldVersion(seed)) return [];
  if (declaration instanceof TableChange) return tableLinks(declaration);
  if (!(declaration instanceof JavaDeclaration)) return [];
  if (seed?.other && declaration instanceof JavaClass && isRepository(declaration)) {
    return storeHeaderLinks(declaration, REPOSITORY);
  }
  const links = mayBeMapped(declaration, seed) ? mappingLinks(declaration, seed) : [];
  if (!(declaration instanceof JavaMethod) || !declaration.body) return links;
  const finders = importsPersistence(declaration.file) ? CALLBACKS : [fragmentLinks];
  return [...links, ...finders.flatMap((find) => find(declaration))];
}

function hazardsIn(declaration: Declaration): Hazard[] {
  const queries = declaration instanceof JavaMethod ? annotationsCalled(declaration, 'Query', 'NativeQuery') : [];
  return queries.flatMap((query) => unboundedWrites(query.strings('value').join(' '), query.node.line));
}

export const springData: JavaFramework = { java: { libraries: SPRING_DATA_LIBRARIES }, linksFrom, hazardsIn };
