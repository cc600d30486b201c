import { TESTS } from '../../../../../constants/java-gate.ts';
import { oncePer } from '../../../../base/collections.ts';
import { hasAnnotation } from '../../../languages/java/annotations.ts';
import type { JavaClass } from '../../../languages/java/class.ts';
import { JAVA_FILE } from '../../../languages/java/class-search.ts';
import type { JavaField } from '../../../languages/java/field.ts';
import { isVirtual } from '../../../languages/java/members.ts';
import type { JavaMethod } from '../../../languages/java/method.ts';
import { classesIn } from '../../../languages/java/places.ts';
import { isSubclass } from '../../../languages/java/types.ts';
import type { SourceFile } from '../../../source-file.ts';

function isMock(field: JavaField): boolean {
  if (field.node.text.includes('CALLS_REAL_METHODS')) return false;
  const assignment = new RegExp(`\\b${field.name.replaceAll('$', '\\$')}\\s*=\\s*(Mockito\\.)?mock\\([\\w.]*\\)`);
  return hasAnnotation(field, ...TESTS.mocks) || assignment.test(field.file.text);
}

const fieldTypesIn = oncePer((file: SourceFile): { mocked: JavaClass[]; real: JavaClass[] } => {
  const mayMock = JAVA_FILE.test(file.path) && /mock/i.test(file.text) && !/CallRealMethod/.test(file.text);
  const fields = mayMock ? classesIn(file).flatMap((cls) => cls.fields) : [];
  const typesOf = (some: JavaField[]): JavaClass[] =>
    some.flatMap(({ type: { cls } }) => (cls && !cls.isLibrary ? cls : []));
  return { mocked: typesOf(fields.filter(isMock)), real: typesOf(fields.filter((field) => !isMock(field))) };
});

/** True only if a field mocks the method's class and the file shows no real instance of it. */
export function isMockedIn(file: SourceFile, method: JavaMethod): boolean {
  const { mocked, real } = fieldTypesIn(file);
  const { cls } = method;
  const isRelated = (other: JavaClass): boolean => isSubclass(cls, other) || isSubclass(other, cls);
  if (!isVirtual(method) || !mocked.some(isRelated) || real.some(isRelated)) return false;
  const makers = [cls, ...mocked.filter(isRelated)].map(({ name }) => name).join('|');
  return !new RegExp(`new\\s+(${makers})\\b|\\b(${makers})\\.\\w+\\(`).test(file.text);
}
