import { IMPACT_MESSAGES } from '../../../../constants/messages/impact.ts';
import { oncePer } from '../../../base/collections.ts';
import { type Analyser, type Declaration, isOldVersion, type Link } from '../../analyser.ts';
import { hasAnnotation } from '../../languages/java/annotations.ts';
import type { JavaClass } from '../../languages/java/class.ts';
import { JavaField } from '../../languages/java/field.ts';
import { hierarchyOf, implementationIn, isVirtual, subclassesOf } from '../../languages/java/members.ts';
import { JavaMethod } from '../../languages/java/method.ts';
import { usesOfField } from '../../languages/java/uses.ts';
import { shareContext } from '../spring-beans/applications.ts';
import { isBean, runsInBean } from '../spring-beans/beans.ts';
import { isMarked, onBothSides } from '../spring-beans/code.ts';
import { XmlDefinition } from '../spring-beans/xml.ts';
import {
  type Advice,
  allAnnotatedAdvice,
  allXmlAdvice,
  annotatedAdvice,
  xmlAdviceIn,
  xmlAdviceRunning,
} from './advice.ts';
import { candidateClasses } from './candidates.ts';
import { fallbackLinks } from './fallbacks.ts';
import { NO, selects, YES } from './matching.ts';

/** An interface that nothing implements is a mapper, a repository or a client, for which a library makes the bean. */
function isProxied(cls: JavaClass): boolean {
  if (cls.kind === 'interface') return subclassesOf(cls).every((each) => each.isInterface);
  return !cls.isAbstract && !hasAnnotation(cls, 'Aspect') && isBean(cls);
}

function methodsOf(bean: JavaClass): JavaMethod[] {
  return hierarchyOf(bean)
    .flatMap((cls) => (cls.isLibrary ? [] : cls.writtenMethods))
    .filter((method) => isVirtual(method) && !method.has('final') && implementationIn(bean, method) === method);
}

const advisedLinks = oncePer(({ pointcut, source, name }: Advice): Link[] => {
  if (!pointcut) return [];
  const isRegistered = !(source instanceof JavaMethod) || runsInBean(source.cls);
  return candidateClasses(pointcut, source.file.codebase)
    .filter((cls) => shareContext(source.file, cls.file))
    .flatMap((bean) =>
      methodsOf(bean).flatMap((to): Link[] => {
        const answer = selects(pointcut, to, bean);
        if (answer === NO || !isProxied(bean)) return [];
        const confidence = !isRegistered ? 'possible' : answer === YES ? 'certain' : 'likely';
        return [{ to, link: 'aspect', confidence, through: name }];
      }),
    );
});

/** The advice that the declaration runs or helps to place. */
function adviceAt(declaration: Declaration): Advice[] {
  const { file } = declaration;
  if (declaration instanceof XmlDefinition) {
    const named = allXmlAdvice(file.codebase).filter(({ name }) => declaration.beanNames.includes(name));
    return [...xmlAdviceIn(declaration), ...named];
  }
  if (!(declaration instanceof JavaMethod)) return [];
  if (!isMarked(declaration, 'Pointcut')) return [...annotatedAdvice(declaration), ...xmlAdviceRunning(declaration)];
  return [...allAnnotatedAdvice(file.codebase), ...allXmlAdvice(file.codebase)].filter(({ parts }) =>
    parts.includes(declaration),
  );
}

const linksOf = (declaration: Declaration): Link[] => [
  ...adviceAt(declaration).flatMap(advisedLinks),
  ...(declaration instanceof JavaMethod ? fallbackLinks(declaration) : []),
];

export const springAop: Analyser = {
  linksFrom(declaration, seed): Link[] {
    if (declaration instanceof XmlDefinition) return linksOf(declaration);
    // The walk follows only the new value of a constant that holds a pointcut.
    const wasPointcut =
      declaration instanceof JavaField &&
      isOldVersion(seed) &&
      /"[^"]*(execution|within|@annotation|bean)\(/.test(declaration.node.text);
    return wasPointcut
      ? usesOfField(declaration).flatMap(({ holder }) => linksOf(holder))
      : onBothSides(declaration, seed, linksOf);
  },
  blindSpotsAt: (declaration) =>
    adviceAt(declaration)
      .filter(({ pointcut }) => !pointcut)
      .map(({ source: { file, line }, name }) =>
        file.blindSpot('unresolved', IMPACT_MESSAGES[file.codebase.settings.language].unreadPointcut(name), line),
      ),
};
