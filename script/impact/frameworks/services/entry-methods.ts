import type { Confidence } from '../../../base/results.ts';
import { type Analyser, type Declaration, type EntryFact, isOldVersion, type Seed } from '../../analyser.ts';
import { entryFactsOf } from '../../entry-points.ts';
import { allAnnotationsOf } from '../../languages/java/annotations.ts';
import { JavaClass } from '../../languages/java/class.ts';
import { filesMentioning } from '../../languages/java/class-search.ts';
import type { JavaDeclaration } from '../../languages/java/declaration.ts';
import { JavaField } from '../../languages/java/field.ts';
import { JavaMethod } from '../../languages/java/method.ts';
import { usesOfField } from '../../languages/java/uses.ts';
import { isBean } from '../spring-beans/beans.ts';

/** What makes a bean in containers other than Spring's. */
const MAKES_BEAN = /^(Singleton|Stateless|MessageDriven|\w+Scoped)$/;

/** The `entryPoints` hook of a framework whose entry points are Java methods with a body. */
export function entryMethods(factsOf: (method: JavaMethod) => EntryFact[]): Analyser['entryPoints'] {
  return (declaration) =>
    declaration instanceof JavaMethod && declaration.body && !declaration.isConstructor ? factsOf(declaration) : [];
}

/** A container calls only what it has made, so a class that nothing makes a bean is merely a possible handler. */
export function confidenceAsBean(classes: JavaClass[]): Confidence {
  if (classes.some((cls) => isBean(cls) || allAnnotationsOf(cls).some(({ name }) => MAKES_BEAN.test(name))))
    return 'certain';
  const isNamedElsewhere = ({ name, file, cls: outer }: JavaClass): boolean =>
    !!outer || filesMentioning(file.codebase, name).length > 1 || file.codebase.search(/\.xml$/, name).length > 0;
  return classes.some(isNamedElsewhere) ? 'likely' : 'possible';
}

/** The methods that a class's annotations, or a constant in an annotation, give their address. */
function addressedBy(declaration: Declaration): Declaration[] {
  if (declaration instanceof JavaClass) return declaration.writtenMethods;
  if (!(declaration instanceof JavaField)) return [declaration];
  const found = new Set([declaration]);
  const annotated = new Set<JavaDeclaration>();
  for (const constant of found) {
    for (const { node, holder } of constant.isStatic ? usesOfField(constant) : []) {
      if (node.above(({ type }) => type === 'annotation')) annotated.add(holder);
      else if (holder instanceof JavaField) found.add(holder);
    }
  }
  return [...annotated].flatMap((holder) => (holder instanceof JavaField ? [] : addressedBy(holder)));
}

/** The handlers whose remote callers the declaration affects. Its old version counts if their address may have moved. */
export function handlersAtStake(declaration: Declaration, seed?: Seed): Declaration[] {
  if (!seed?.other || !isOldVersion(seed)) return [declaration];
  const labelsOf = (version: Declaration): string => `${entryFactsOf(version).flatMap(({ labels }) => labels)}`;
  const isHandler = labelsOf(declaration) !== '';
  return isHandler && labelsOf(declaration) === labelsOf(seed.other) ? [] : addressedBy(declaration);
}
