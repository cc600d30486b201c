// Methods that the container calls while it sets up a bean.
import { oncePer } from '../../../base/collections.ts';
import type { Link, Seed } from '../../analyser.ts';
import { annotationsCalled, hasAnnotation } from '../../languages/java/annotations.ts';
import type { JavaField } from '../../languages/java/field.ts';
import { JavaMethod } from '../../languages/java/method.ts';
import { libraryAncestors } from '../../languages/java/types.ts';
import { callersOf } from '../../languages/java/uses.ts';
import { beansOf, runsInBean } from './beans.ts';
import { isMarked } from './code.ts';
import { asFilled, fieldsFilledBy, fieldsFilledFrom, isOwnCall } from './filling.ts';
import { INJECTING } from './injection.ts';
import { XmlDefinition } from './xml.ts';

const CALLBACK =
  /^(afterPropertiesSet|afterSingletonsInstantiated|init|initFilterBean|set(ApplicationContext|Environment|BeanFactory))$/;
const INITIALISER_NAME = /^(init|start|setUp|setup|load|open)/;

function isNamedInitialiser({ cls, name }: JavaMethod): boolean {
  return beansOf(cls).some(({ declaration }) =>
    declaration instanceof XmlDefinition
      ? declaration.element.attributes['init-method'] === name
      : declaration instanceof JavaMethod &&
        annotationsCalled(declaration, 'Bean')[0]?.strings('initMethod')[0] === name,
  );
}

function isCalledAtSetUp(method: JavaMethod): boolean {
  const { cls, name } = method;
  if (method.isConstructor) return runsInBean(cls);
  if (isMarked(method, 'PostConstruct', 'Value', ...INJECTING)) return true;
  if (
    CALLBACK.test(name) &&
    libraryAncestors(cls).some((type) => /Bean|Aware|Singleton|Filter|Servlet/.test(type.name))
  )
    return true;
  if (name.startsWith('set') && hasAnnotation(cls, 'ConfigurationProperties')) return true;
  return method.arity === 0 && INITIALISER_NAME.test(name) && isNamedInitialiser(method);
}

/** Such a method, or a helper that one calls on the same object. */
const runsAtSetUp = oncePer((method: JavaMethod): boolean => {
  const found = new Set([method]);
  for (const each of found) {
    if (isCalledAtSetUp(each)) return true;
    for (const { holder, node } of callersOf(each))
      if (holder instanceof JavaMethod && isOwnCall(node)) found.add(holder);
  }
  return false;
});

/** No request calls set-up code, but requests read what it left in fields. */
function linksToFilled(method: JavaMethod, fields: () => JavaField[]): Link[] {
  if (!method.body || !runsAtSetUp(method)) return [];
  return fields().map((field) => ({ to: asFilled(field), link: 'field', confidence: 'likely' }));
}

export function editedSetUpLinks(method: JavaMethod, seed: Seed): Link[] {
  return linksToFilled(method, () => fieldsFilledBy(method, seed));
}

/** Set-up code that uses something affected passes that on only to the fields that depend on the use. */
export function reachedSetUpLinks({ to, line, link }: Link): Link[] {
  if (!(to instanceof JavaMethod)) return [];
  // A call without a line is that of a field's initialiser, which has readers of its own.
  if (!line) return link === 'call' ? [] : linksToFilled(to, () => fieldsFilledBy(to));
  return linksToFilled(to, () => fieldsFilledFrom(line, to));
}
