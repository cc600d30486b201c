import type { EntryFact } from '../../analyser.ts';
import { annotationsOf } from '../../languages/java/annotations.ts';
import type { JavaFramework } from '../../languages/java/extension.ts';
import { overriddenBy } from '../../languages/java/members.ts';
import { JavaMethod } from '../../languages/java/method.ts';
import { ancestorsOf } from '../../languages/java/types.ts';
import { controllersOf, isController, mappedRoutes } from './routes.ts';

/** A controller can take its mappings from an interface that is generated at build time, as from an OpenAPI file. */
function isMappedElsewhere(method: JavaMethod): boolean {
  const overridesUnseen =
    annotationsOf(method).some(({ name }) => name === 'Override') && overriddenBy(method).length === 0;
  if (!overridesUnseen || !method.has('public') || !isController(method.cls)) return false;
  return ancestorsOf(method.cls).some(
    ({ cls, name }) => !cls && !/^(java|javax|jakarta|org\.springframework)\./.test(name),
  );
}

function httpFacts(method: JavaMethod): EntryFact[] {
  const routes = controllersOf(method).flatMap((controller) => mappedRoutes(method, controller));
  if (routes.length > 0) return [{ kind: 'http', labels: routes.map(({ verb, path }) => `${verb} ${path}`) }];
  return isMappedElsewhere(method) ? [{ kind: 'http', labels: [], confidence: 'likely' }] : [];
}

export const springWeb: JavaFramework = {
  entryPoints: (declaration) => (declaration instanceof JavaMethod ? httpFacts(declaration) : []),
};
