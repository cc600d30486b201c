// The routes that the analysed repositories serve.
import { oncePer, unique } from '../../../base/collections.ts';
import type { Declaration } from '../../analyser.ts';
import type { Codebase } from '../../codebase.ts';
import { entryFactsOf } from '../../entry-points.ts';
import { classesMentioning, JAVA_FILE } from '../../languages/java/class-search.ts';
import { hierarchyOf } from '../../languages/java/members.ts';
import { routeWords } from '../../requests.ts';
import { outlineOf } from '../../sides.ts';
import type { SourceFile } from '../../source-file.ts';
import { gistOf, serviceOf } from '../services/identity.ts';
import { namesWantedBy, type ServiceRequest } from './request.ts';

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

/** Reading another language costs much, so only the files of the service that is named, or of another repository, are. */
export function foreignRoutes(request: ServiceRequest, from: SourceFile): ServedRoute[] {
  const { codebase } = from;
  const names = namesWantedBy(request).map(gistOf);
  const words = routeWords(`ANY ${request.url.replace(/^(\w*:)?\/\/[^/]*|\?.*/gs, '')}`);
  const isMeant = ({ repo, folder }: SourceFile): boolean =>
    repo !== from.repo || folder.split('/').some((name) => name && names.includes(gistOf(name)));
  return codebase.analysers
    .flatMap(({ sourceFiles }) => (sourceFiles && sourceFiles !== JAVA_FILE ? codebase.list(sourceFiles) : []))
    .filter((file) => isMeant(file) && !/(^|\/)(resources|webapp)\//.test(file.path))
    .filter(({ text }) => words.some((word) => text.includes(`/${word}`) || text.includes(`'${word}'`)))
    .flatMap((file) => outlineOf(file)?.declarations ?? [])
    .flatMap(routesAt);
}
