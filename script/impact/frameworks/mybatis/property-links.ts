// The statements that read a property of their parameter, or fill a property of their result.

import { oncePer, unique } from '../../../base/collections.ts';
import type { Link } from '../../analyser.ts';
import { decapitalised } from '../../languages/java/bean-names.ts';
import type { JavaClass } from '../../languages/java/class.ts';
import { filesMentioning, JAVA_FILE } from '../../languages/java/class-search.ts';
import { subclassesOf } from '../../languages/java/members.ts';
import { type JavaType, UNKNOWN } from '../../languages/java/types.ts';
import { childrenOf, type XmlElement } from '../../xml.ts';
import { elementType, follow, isAmong, type Property, type PropertyChange } from '../persistence/properties.ts';
import { namesColumn, selectsEveryColumn } from '../sql/queries.ts';
import { expanded, mappingsMentioning, methodsOf, sqlOf } from './catalogue.ts';
import { isStatement, type Mapping } from './mapping.ts';
import { linkTo } from './mapping-links.ts';
import { valuesIn } from './parameters.ts';
import { asMapperSees, chosenAliases, resultTypeWritten } from './types.ts';

export function propertyLinks(change: PropertyChange): Link[] {
  return mappingsNear(change.cls).flatMap((mapping) => {
    const { element } = mapping;
    const read = change.read && isStatement(mapping) ? valuesIn(mapping).flatMap((value) => value.properties) : [];
    const filled = change.filled && element.name === 'resultMap' ? mappedIn(element, resultOf(mapping), mapping) : [];
    if (isAmong([...read, ...filled], change)) return [linkTo(mapping)];
    return change.filled && element.name === 'select' && fillsByName(mapping, change)
      ? [linkTo(mapping, 'likely')]
      : [];
  });
}

/** The mappings whose file or interface names the class, or a class that holds it. */
const mappingsNear = oncePer((cls: JavaClass): Mapping[] => {
  const { codebase } = cls.file;
  const classes = [cls, ...subclassesOf(cls)];
  const aliases = classes.flatMap((each) => [
    each.name,
    each.name.toLowerCase(),
    decapitalised(each.name),
    ...chosenAliases(each),
  ]);
  const users = classes.flatMap(({ name }) => filesMentioning(codebase, name));
  const words = unique([...aliases, ...users.map((file) => file.baseName.replace(JAVA_FILE, ''))]);
  return unique(words.flatMap((word) => mappingsMentioning(codebase, word)));
});

function resultOf(mapping: Mapping): JavaType {
  const returned = (): JavaType => elementType(asMapperSees(mapping, methodsOf(mapping)[0]?.returnType ?? UNKNOWN));
  return resultTypeWritten(mapping.element, mapping) ?? returned();
}

function mappedIn(element: XmlElement, type: JavaType, resultMap: Mapping): Property[] {
  return childrenOf(element).flatMap((child) => {
    const { property, name } = child.attributes;
    const properties: Property[] = [];
    const reached = follow(type, (property ?? name)?.split('.') ?? [], properties);
    const written = resultTypeWritten(child, resultMap);
    const inner = written?.cls && !written.cls.isLibrary ? written : elementType(reached);
    return [...properties, ...mappedIn(child, inner, resultMap)];
  });
}

/** A column with no mapping of its own fills the property of the same name. */
function fillsByName(select: Mapping, property: Property): boolean {
  const { cls } = resultOf(select);
  if (!cls || !isAmong([{ cls, name: property.name }], property)) return false;
  const sql = sqlOf(expanded(select));
  return selectsEveryColumn(sql) || namesColumn(sql.replace(/\bwhere\b(?!.*\bfrom\b).*/is, ''), property.name);
}
