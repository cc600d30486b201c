// The Java types that a mapping names.
import { groupBy, oncePer } from '../../../base/collections.ts';
import type { Codebase } from '../../codebase.ts';
import { annotationsCalled } from '../../languages/java/annotations.ts';
import type { JavaClass } from '../../languages/java/class.ts';
import { classesMentioning, classNamed, JAVA_FILE } from '../../languages/java/class-search.ts';
import { seenThrough } from '../../languages/java/members.ts';
import { closestTo } from '../../languages/java/modules.ts';
import { topLevelClasses } from '../../languages/java/places.ts';
import { type JavaType, rawType, typeOfClass, UNKNOWN } from '../../languages/java/types.ts';
import type { XmlElement } from '../../xml.ts';
import { mapperOf, methodsOf } from './catalogue.ts';
import type { Mapping } from './mapping.ts';

const filesByAlias = oncePer((codebase: Codebase) =>
  groupBy(codebase.list(JAVA_FILE), (file) => file.baseName.toLowerCase().replace(JAVA_FILE, '')),
);
const classesWithAlias = oncePer((codebase: Codebase) => classesMentioning(codebase, 'Alias'));

export function chosenAliases(cls: JavaClass): string[] {
  return annotationsCalled(cls, 'Alias').flatMap((alias) => alias.strings('value'));
}

/** A qualified name, or an alias, which MyBatis takes in any case. */
export function typeWritten(written: string | undefined, { declaration: { file } }: Mapping): JavaType | undefined {
  const name = written?.trim();
  if (!name) return undefined;
  const alias = name.toLowerCase();
  const namesake = closestTo(file, filesByAlias(file.codebase).get(alias) ?? []);
  const cls = name.includes('.')
    ? classNamed(name, file)
    : (classesWithAlias(file.codebase).find((each) => chosenAliases(each)[0]?.toLowerCase() === alias) ??
      (namesake && topLevelClasses(namesake)[0]));
  return cls ? rawType(cls) : UNKNOWN;
}

export function resultTypeWritten({ attributes }: XmlElement, mapping: Mapping): JavaType | undefined {
  return typeWritten(attributes.type ?? attributes.ofType ?? attributes.resultType ?? attributes.javaType, mapping);
}

/** A type in the signature of the statement's method, which the mapper may inherit from a generic interface. */
export function asMapperSees(statement: Mapping, type: JavaType): JavaType {
  const [mapper, method] = [mapperOf(statement), methodsOf(statement)[0]];
  return mapper && method ? seenThrough(typeOfClass(mapper), method.cls, type) : type;
}
