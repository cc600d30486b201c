// Methods that the container calls while it sets up a bean.
import type { Link, Seed } from '../../analyser.ts';
import { annotationsCalled, hasAnnotation } from '../../languages/java/annotations.ts';
import { JavaMethod } from '../../languages/java/method.ts';
import { libraryAncestors } from '../../languages/java/types.ts';
import { beansOf, runsInBean } from './beans.ts';
import { isMarked } from './code.ts';
import { asFilled, fieldsFilledBy } from './filling.ts';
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

/** No request calls such a method, but requests read what it left in fields. */
export function setUpLinks(method: JavaMethod, seed?: Seed): Link[] {
  if (!method.body || !isCalledAtSetUp(method)) return [];
  return fieldsFilledBy(method, seed).map((field) => ({
    to: asFilled(field),
    link: 'field',
    confidence: 'likely',
  }));
}
