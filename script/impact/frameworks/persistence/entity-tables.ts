import { unique } from '../../../base/collections.ts';
import { annotationsCalled } from '../../languages/java/annotations.ts';
import type { JavaClass } from '../../languages/java/class.ts';
import { JAVA_FILE } from '../../languages/java/class-search.ts';
import { hierarchyOf, subclassesOf } from '../../languages/java/members.ts';
import { classesIn } from '../../languages/java/places.ts';
import type { TableChange } from '../sql/table-change.ts';
import { looseName, nameAt, sqlWords } from '../sql/tokens.ts';
import { OPERATIONS, type Operation } from './stores.ts';

export function isTable(written: string, change: TableChange): boolean {
  return looseName(nameAt(sqlWords(written), 0)) === looseName(change.name);
}

/** The classes that would be kept in the table if they are entities: by annotation, or else by their name. */
export function classesKeptIn(change: TableChange): JavaClass[] {
  if (change.aspect === 'routine' || change.aspect === 'unknown') return [];
  const files = change.file.codebase.list(JAVA_FILE);
  const namesakes = files.filter((file) => looseName(file.baseName) === `${looseName(change.name)}.java`);
  const declaring = change.filesAmong(JAVA_FILE).filter((file) => /@(Table|Entity)/.test(file.text));
  const classes = unique([...namesakes, ...declaring]).flatMap(classesIn);
  return unique(classes.flatMap((cls) => [cls, ...subclassesOf(cls)])).filter((cls) =>
    tablesOf(cls).some((table) => isTable(table, change)),
  );
}

function tablesOf(cls: JavaClass): string[] {
  const named = (owner: JavaClass, ...annotations: string[]): string[] =>
    annotationsCalled(owner, ...annotations).flatMap((annotation) => annotation.strings('name', 'value'));
  const declared = hierarchyOf(cls).flatMap((owner) => named(owner, 'Table', 'TableName', 'SecondaryTable'));
  return declared.length > 0 ? declared : [named(cls, 'Entity')[0] ?? cls.name];
}

export function operationsUnder(change: TableChange): readonly Operation[] {
  return change.aspect === 'rows' ? OPERATIONS.filter((operation) => operation !== 'insert') : OPERATIONS;
}
