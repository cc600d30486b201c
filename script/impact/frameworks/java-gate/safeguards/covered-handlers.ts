// The handlers that a path rule covers.
import picomatch from 'picomatch';
import { oncePer } from '../../../../base/collections.ts';
import { entryFactsOf } from '../../../entry-points.ts';
import type { AccessRule } from '../../../gate-facts.ts';
import { classesMentioning } from '../../../languages/java/class-search.ts';
import type { JavaMethod } from '../../../languages/java/method.ts';
import type { SourceFile } from '../../../source-file.ts';
import { neverShareProcess } from '../../spring-beans/applications.ts';

const routesOf = (method: JavaMethod): string[] =>
  entryFactsOf(method).flatMap(({ kind, labels }) => (kind === 'http' ? labels : []));

/** The HTTP handlers of the applications that the file can be part of. */
export const handlersAround = oncePer((file: SourceFile): JavaMethod[] =>
  classesMentioning(file.codebase, 'RestController', 'Controller', 'RequestMapping')
    .filter((cls) => cls.file.repo === file.repo && !neverShareProcess(file, cls.file))
    .flatMap((cls) => cls.writtenMethods)
    .filter((method) => routesOf(method).length > 0),
);

/** `path` is an Ant pattern. */
export function pathRule(
  file: SourceFile,
  rule: { verb?: string; path: string; terms?: string; line: number },
): AccessRule {
  const { verb, path, terms, line } = rule;
  const fits = picomatch(path.replace(/\{\*\w*\}/, '**').replace(/\{[^/]*\}/g, '*'), { dot: true, nonegate: true });
  const covers = (label: string): boolean => {
    const [own, route = ''] = label.split(' ');
    return (!verb || own === verb || own === 'ANY') && fits(route);
  };
  const handlers = (): JavaMethod[] => handlersAround(file).filter((method) => routesOf(method).some(covers));
  return { pattern: verb ? `${verb} ${path}` : path, terms, line, handlers };
}
