// MyBatis-Plus, and tk.mybatis, write the statements of an entity themselves.
import { oncePer, unique } from '../../../base/collections.ts';
import { type Declaration, isOldVersion, type Link, type Seed } from '../../analyser.ts';
import type { Codebase } from '../../codebase.ts';
import { annotationsCalled } from '../../languages/java/annotations.ts';
import { JavaClass } from '../../languages/java/class.ts';
import { classesMentioning, filesMentioning } from '../../languages/java/class-search.ts';
import { JavaDeclaration } from '../../languages/java/declaration.ts';
import type { JavaFramework } from '../../languages/java/extension.ts';
import { JavaField } from '../../languages/java/field.ts';
import { fieldOf, subclassesOf } from '../../languages/java/members.ts';
import { JavaMethod } from '../../languages/java/method.ts';
import { ancestorCalled } from '../../languages/java/types.ts';
import { handledProperties } from '../mybatis/callbacks.ts';
import { pluginAt } from '../mybatis/plugins.ts';
import { classesKeptIn, operationsUnder } from '../persistence/entity-tables.ts';
import { atMost } from '../persistence/inherited-calls.ts';
import { markings, type PropertyChange, propertyChange } from '../persistence/properties.ts';
import {
  inheritedOperationLinks,
  OPERATIONS,
  type Operation,
  operationsOn,
  storedBy,
  storeHeaderLinks,
  storesOf,
} from '../persistence/stores.ts';
import { TableChange } from '../sql/table-change.ts';
import { wrapperHazards } from './hazards.ts';
import { MYBATIS_PLUS_LIBRARIES } from './libraries.ts';

const STORE = /^(com\.baomidou\..*\.(BaseMapper|IService|IRepository|Model)|tk\.mybatis\..*Mapper)$/;
const ANNOTATIONS = /baomidou|persistence|tk\.mybatis/;

const isUsed = oncePer((codebase: Codebase): boolean =>
  ['baomidou', 'tk'].some((word) => filesMentioning(codebase, word).length > 0),
);

function operationLinks(cls: JavaClass, operations: readonly Operation[]): Link[] {
  const stores = [cls, ...subclassesOf(cls)].flatMap((entity) => storesOf(entity, STORE));
  return stores.flatMap((store) => inheritedOperationLinks(store, operations));
}

function isColumn(field: Declaration | undefined): boolean {
  if (!(field instanceof JavaField) || field.has('transient')) return false;
  return !annotationsCalled(field, 'TableField').some((each) => each.strings('exist')[0] === 'false');
}

function propertyLinks(change: PropertyChange, before?: Declaration): Link[] {
  const versions = [fieldOf(change.cls, change.name), before];
  if (!versions.some(isColumn)) return [];
  // The key and the mark of deletion are part of every statement's condition.
  const isInConditions = versions.some(
    (field) => field instanceof JavaField && annotationsCalled(field, 'TableId', 'TableLogic').length > 0,
  );
  const operations = isInConditions && change.read && change.filled ? OPERATIONS : operationsOn(change);
  return atMost('likely', operationLinks(change.cls, operations));
}

/** A `MetaObjectHandler` fills the fields marked `@TableField(fill = …)`. */
function fillLinks({ name, cls, file }: JavaMethod): Link[] {
  const operation = name === 'insertFill' ? 'insert' : name === 'updateFill' ? 'update' : undefined;
  if (!operation || !ancestorCalled(cls, 'MetaObjectHandler')) return [];
  const isFilled = (field: JavaField): boolean =>
    annotationsCalled(field, 'TableField').some((each) => each.written('fill')?.text.includes(operation.toUpperCase()));
  const entities = classesMentioning(file.codebase, 'FieldFill').filter((entity) => entity.fields.some(isFilled));
  return atMost(
    'likely',
    entities.flatMap((entity) => operationLinks(entity, [operation])),
  );
}

function pluginLinks(method: JavaMethod): Link[] {
  const plugin = pluginAt(method);
  if (!plugin) return [];
  const roots = classesMentioning(method.file.codebase, 'baomidou', 'tk');
  const stores = unique(roots.flatMap((cls) => [cls, ...subclassesOf(cls)])).filter((cls) => storedBy(cls, STORE));
  return plugin.wrap(stores.flatMap((store) => inheritedOperationLinks(store, plugin.operations)));
}

function linksFrom(declaration: Declaration, seed?: Seed): Link[] {
  if (declaration instanceof TableChange) {
    return classesKeptIn(declaration).flatMap((entity) =>
      atMost(declaration.confidenceFor(entity.file), operationLinks(entity, operationsUnder(declaration))),
    );
  }
  if (declaration instanceof JavaClass) {
    if (!(seed?.other instanceof JavaClass)) return [];
    const isRemapped = markings(seed.other, ANNOTATIONS) !== markings(declaration, ANNOTATIONS);
    return [...(isRemapped ? operationLinks(declaration, OPERATIONS) : []), ...storeHeaderLinks(declaration, STORE)];
  }
  const property = propertyChange(declaration, seed, ANNOTATIONS);
  if (property) return propertyLinks(property, seed?.other);
  if (!(declaration instanceof JavaMethod)) return [];
  const handled = handledProperties(declaration).flatMap((change) => propertyLinks(change));
  return [...handled, ...fillLinks(declaration), ...pluginLinks(declaration)];
}

export const mybatisPlus: JavaFramework = {
  java: { libraries: MYBATIS_PLUS_LIBRARIES },
  hazardsIn: (declaration) => (declaration instanceof JavaMethod ? wrapperHazards(declaration) : []),
  linksFrom: (declaration, seed) => {
    const isRelevant = declaration instanceof JavaDeclaration || declaration instanceof TableChange;
    return isRelevant && !isOldVersion(seed) && isUsed(declaration.file.codebase) ? linksFrom(declaration, seed) : [];
  },
};
