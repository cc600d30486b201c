// The classes that a pointcut could select, found without parsing the others.
import { isDefined, unique } from '../../../base/collections.ts';
import type { Codebase } from '../../codebase.ts';
import type { JavaClass } from '../../languages/java/class.ts';
import { filesMentioning, JAVA_FILE } from '../../languages/java/class-search.ts';
import { subclassesOf } from '../../languages/java/members.ts';
import { classesIn } from '../../languages/java/places.ts';
import { simpleName } from '../../languages/java/unit.ts';
import type { SourceFile } from '../../source-file.ts';
import { STEREOTYPES } from '../spring-beans/beans.ts';
import { xmlDefinitionsOf } from '../spring-beans/xml.ts';
import { namePattern, type Pointcut, parseSignature } from './pointcut.ts';

function filesOfType(written: string | undefined, codebase: Codebase): SourceFile[] | undefined {
  const annotation = written?.match(/^@([\w.$]+)/)?.[1];
  if (annotation) return filesMentioning(codebase, simpleName(annotation));
  if (!written || written === '*' || /[\s!(|&]/.test(written)) return undefined;
  const name = written.replace(/\+$/, '');
  const path = new RegExp(`(^|\\.)${namePattern(name)}\\.java$`);
  // A nested class lies in the file of its outer class, and a library's type shows only in its heirs.
  const heir = new RegExp(`(extends|implements)[^{;]*${namePattern(simpleName(name))}\\b`);
  const isOuter = (file: SourceFile): boolean => name.split(/[.$]/).includes(file.baseName.slice(0, -'.java'.length));
  const mayInherit = (file: SourceFile): boolean => name !== written && heir.test(file.text);
  return codebase
    .read(JAVA_FILE)
    .filter((file) => path.test(file.path.replaceAll('/', '.')) || isOuter(file) || mayInherit(file));
}

/** Nothing if any file could hold a match. */
function filesFor(pointcut: Pointcut, codebase: Codebase): SourceFile[] | undefined {
  if (pointcut.kind === 'not') return undefined;
  if (pointcut.kind !== 'term') {
    const lists = pointcut.operands.map((operand) => filesFor(operand, codebase));
    if (pointcut.kind === 'and') return lists.filter(isDefined).sort((one, other) => one.length - other.length)[0];
    return lists.every(isDefined) ? lists.flat() : undefined;
  }
  const { name, argument } = pointcut;
  if (/^@(annotation|within|target)$/.test(name)) return filesOfType(`@${argument}`, codebase);
  if (name === 'within') return filesOfType(argument, codebase);
  if (name === 'this' || name === 'target') return filesOfType(`${argument}+`, codebase);
  const signature = name === 'execution' ? parseSignature(argument) : undefined;
  return filesOfType(signature?.annotations.find((word) => word.startsWith('@')) ?? signature?.owner, codebase);
}

export function candidateClasses(pointcut: Pointcut, codebase: Codebase): JavaClass[] {
  const beanFiles = (): SourceFile[] => [
    ...STEREOTYPES.flatMap((word) => filesMentioning(codebase, word)),
    ...xmlDefinitionsOf(codebase).flatMap(({ cls }) => cls?.file ?? []),
  ];
  const classes = unique(filesFor(pointcut, codebase) ?? beanFiles()).flatMap(classesIn);
  return unique(classes.flatMap((cls) => [cls, ...subclassesOf(cls)]));
}
