// The test code that uses a declaration.
import { TESTS } from '../../../../../constants/java-gate.ts';
import { annotationsOf, hasAnnotation } from '../../../languages/java/annotations.ts';
import type { JavaClass } from '../../../languages/java/class.ts';
import type { JavaDeclaration } from '../../../languages/java/declaration.ts';
import { JavaField } from '../../../languages/java/field.ts';
import { hierarchyOf } from '../../../languages/java/members.ts';
import { JavaMethod } from '../../../languages/java/method.ts';
import { ancestorCalled } from '../../../languages/java/types.ts';
import { callersOf, usesOfField } from '../../../languages/java/uses.ts';
import { familyOf } from '../everywhere.ts';
import { requestersOf } from './requests.ts';

export function isTest(method: JavaMethod): boolean {
  if (!method.file.isTest || method.generated || method.isConstructor) return false;
  if (hasAnnotation(method, ...TESTS.annotations)) return true;
  // TestNG's annotation on a class, and JUnit 3.
  const isPlain = method.has('public') && annotationsOf(method).length === 0;
  return (
    isPlain &&
    (hasAnnotation(method.cls, 'Test') || (method.name.startsWith('test') && !!ancestorCalled(method.cls, 'TestCase')))
  );
}

/** Its own and those that it inherits. */
export function testsOf(cls: JavaClass): JavaMethod[] {
  return hierarchyOf(cls).flatMap((each) => (each.file.isTest ? each.writtenMethods.filter(isTest) : []));
}

export function testUsers(declaration: JavaDeclaration): JavaDeclaration[] {
  const uses =
    declaration instanceof JavaMethod
      ? callersOf(declaration, 'test')
      : declaration instanceof JavaField
        ? usesOfField(declaration, 'test')
        : [];
  const users = uses.filter(({ confidence }) => confidence !== 'possible').map(({ holder }) => holder);
  if (!declaration.file.isTest)
    return declaration instanceof JavaMethod ? [...users, ...requestersOf(declaration)] : users;
  // Nothing calls a set-up method or a source of arguments: the runner does, for every test of the class.
  const { cls } = declaration;
  const runsForAll = cls && (users.length === 0 || (declaration instanceof JavaField && !declaration.isStatic));
  const withNested = (each: JavaClass): JavaClass[] => [each, ...each.nested.flatMap(withNested)];
  return runsForAll ? [...users, ...familyOf(cls).flatMap(withNested).flatMap(testsOf)] : users;
}
