// The routes that the analysed repositories serve.
import { oncePer, unique } from '../../../base/collections.ts';
import type { Declaration } from '../../analyser.ts';
import type { Codebase } from '../../codebase.ts';
import { entryFactsOf } from '../../entry-points.ts';
import { classesMentioning, JAVA_FILE } from '../../languages/java/class-search.ts';
import { hierarchyOf } from '../../languages/java/members.ts';
import { type Request, routeWords } from '../../requests.ts';
import { outlineOf } from '../../sides.ts';
import { serviceOf } from '../services/identity.ts';

const SERVER_WORDS = ['RestController', 'Controller', 'RequestMapping', 'RouterFunction', 'HttpServlet', 'ws'];

export interface ServedRoute {
  handler: Declaration;
  label: string;
  /** Its last fixed word, which a request for it has to spell. */
  word: string;
}

export const routesAt = oncePer((handler: Declaration): ServedRoute[] =>
  entryFactsOf(handler)
    .flatMap(({ kind, labels }) => (kind === 'http' ? labels : []))
    .map((label) => ({ handler, label, word: routeWords(label)[0] ?? '' })),
);

/** A base URL that is known only at run time may hold the context path. */
export function labelsOf({ handler, label }: ServedRoute): string[] {
  const { contextPaths } = serviceOf(handler.file);
  return unique([label, ...contextPaths.map((path) => label.replace(` ${path.replace(/\/$/, '')}/`, ' /'))]);
}

export const javaRoutes = oncePer((codebase: Codebase): ServedRoute[] =>
  unique(classesMentioning(codebase, ...SERVER_WORDS).flatMap(hierarchyOf))
    .flatMap((cls) => (cls.isLibrary ? [] : cls.writtenMethods))
    .flatMap(routesAt),
);

/** The routes of other languages, from the files that spell a word of the request's path. */
export function foreignRoutes({ url }: Request, codebase: Codebase): ServedRoute[] {
  const words = routeWords(`ANY ${url.replace(/^(\w*:)?\/\/[^/]*|\?.*/gs, '')}`);
  const languages = codebase.analysers.flatMap(({ sourceFiles }) =>
    sourceFiles && sourceFiles !== JAVA_FILE ? sourceFiles : [],
  );
  return unique(languages.flatMap((files) => words.flatMap((word) => codebase.search(files, word))))
    .filter(({ path }) => !/(^|\/)(resources|webapp)\//.test(path))
    .flatMap((file) => outlineOf(file)?.declarations ?? [])
    .flatMap(routesAt);
}
