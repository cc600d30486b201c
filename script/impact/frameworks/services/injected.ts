// The `@Bean` methods that make queues, exchanges and clients, which carry their address with them.
import { oncePer, remember } from '../../../base/collections.ts';
import type { Codebase } from '../../codebase.ts';
import { annotationsCalled, hasAnnotation } from '../../languages/java/annotations.ts';
import { filesMentioning } from '../../languages/java/class-search.ts';
import { JavaField } from '../../languages/java/field.ts';
import type { JavaMethod } from '../../languages/java/method.ts';
import { classesIn } from '../../languages/java/places.ts';
import { declaredType } from '../../languages/java/type-names.ts';
import type { JavaType } from '../../languages/java/types.ts';
import type { SourceFile } from '../../source-file.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { shareContext } from '../spring-beans/applications.ts';

const ADDRESSED = /(Queue|Exchange|Topic|Destination|WebClient|RestClient|RestTemplate)(\.Builder)?$/;

function sortOf(type: JavaType): string | undefined {
  return type.cls || type.name.startsWith('java.util') ? undefined : type.name.match(ADDRESSED)?.[0];
}

const factoriesBySort = oncePer((_: Codebase) => new Map<string, JavaMethod[]>());

function factoriesOf(sort: string, user: SourceFile): JavaMethod[] {
  const all = remember(factoriesBySort(user.codebase), sort, () =>
    filesMentioning(user.codebase, 'Bean')
      .filter(({ text }) => text.includes(sort))
      .flatMap(classesIn)
      .flatMap((cls) => cls.writtenMethods)
      .filter((method) => hasAnnotation(method, 'Bean') && sortOf(method.returnType) === sort),
  );
  return all.filter(({ file }) => shareContext(file, user));
}

export function factoriesNamed(name: string, sort: string, user: SourceFile): JavaMethod[] {
  const namesOf = (method: JavaMethod): string[] => [
    ...annotationsCalled(method, 'Bean', 'Qualifier').flatMap((each) => each.strings('value', 'name')),
    method.name,
  ];
  return factoriesOf(sort, user).filter((method) => namesOf(method).includes(name));
}

export function beansInjectedInto(variable: JavaField | SyntaxNode): JavaMethod[] {
  const isField = variable instanceof JavaField;
  const sort = sortOf(isField ? variable.type : declaredType(variable));
  if (!sort) return [];
  const [qualifier] = annotationsCalled(variable, 'Qualifier', 'Resource').flatMap((each) =>
    each.strings('value', 'name'),
  );
  const name = qualifier ?? (isField ? variable.name : (variable.field('name')?.text ?? ''));
  const all = factoriesOf(sort, variable.file);
  return all.length === 1 ? all : factoriesNamed(name, sort, variable.file);
}
