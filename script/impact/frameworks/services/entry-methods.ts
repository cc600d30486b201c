import type { Confidence } from '../../../base/results.ts';
import type { Analyser, EntryFact } from '../../analyser.ts';
import { allAnnotationsOf } from '../../languages/java/annotations.ts';
import type { JavaClass } from '../../languages/java/class.ts';
import { filesMentioning } from '../../languages/java/class-search.ts';
import { JavaMethod } from '../../languages/java/method.ts';

const MAKES_BEAN =
  /^(Component|Service|Repository|(Rest)?Controller|(Auto)?Configuration|SpringBootApplication|Named|Singleton|Stateless|\w+Scoped)$/;

/** The `entryPoints` hook of a framework whose entry points are Java methods with a body. */
export function entryMethods(factsOf: (method: JavaMethod) => EntryFact[]): Analyser['entryPoints'] {
  return (declaration) =>
    declaration instanceof JavaMethod && declaration.body && !declaration.isConstructor ? factsOf(declaration) : [];
}

/** A container calls only what it has made, so a class that nothing makes a bean is merely a possible handler. */
export function confidenceAsBean(classes: JavaClass[]): Confidence {
  if (classes.some((cls) => allAnnotationsOf(cls).some(({ name }) => MAKES_BEAN.test(name)))) return 'certain';
  const isNamedElsewhere = ({ name, file, cls: outer }: JavaClass): boolean =>
    !!outer ||
    filesMentioning(file.codebase, name).length > 1 ||
    file.codebase.search(/\.(xml|factories|imports)$/, name).length > 0;
  return classes.some(isNamedElsewhere) ? 'likely' : 'possible';
}
