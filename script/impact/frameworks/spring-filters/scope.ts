// Which handlers lie under a set of URL patterns.
import type { Confidence } from '../../../base/results.ts';
import type { Link } from '../../analyser.ts';
import type { SourceFile } from '../../source-file.ts';
import { resolvePlaceholders } from '../spring-settings/values.ts';
import { type Handler, handlersAround } from '../spring-web/handlers.ts';

export interface Scope {
  /** A file of the application. */
  file: SourceFile;
  /** Ant patterns. Absent or empty for every path, as also where they are known only at run time. */
  include?: string[];
  exclude?: string[];
}

/** A servlet's `/a/*` takes in all below `/a`, and its `*.do` any path with that ending. */
export function fromServletPattern(pattern: string): string {
  return pattern.startsWith('*.') ? `/**/${pattern}` : pattern.replace(/^\*$|\/\*+$/, '/**');
}

export function matchesAntPattern(pattern: string, path: string): boolean {
  const rooted = (text: string): string => `/${text}`.replace(/\/+/g, '/').replace(/\/$/, '');
  const source = rooted(pattern).replace(/\/\*\*|\/\{\*\w+\}|\{[^/]*\}|[^\w/]/g, (sign) => {
    if (sign.startsWith('/')) return '(?:/.*)?';
    return sign === '?' ? '[^/]' : sign === '*' || sign.length > 1 ? '[^/]*' : `\\${sign}`;
  });
  return new RegExp(`^${source}$`).test(rooted(path));
}

function confidenceIn(
  { file, include = [], exclude = [] }: Scope,
  { routes, method }: Handler,
): Confidence | undefined {
  const isTotal = include.length === 0 || include.includes('/**');
  if (routes.length === 0) return isTotal ? 'likely' : 'possible';
  const matches = (patterns: string[], path: string): boolean =>
    patterns
      .flatMap((pattern) => resolvePlaceholders(pattern, file))
      .some((pattern) => matchesAntPattern(pattern, path));
  const paths = routes.flatMap(({ path }) => resolvePlaceholders(path, method.file));
  return paths.some((path) => (isTotal || matches(include, path)) && !matches(exclude, path)) ? 'likely' : undefined;
}

export function linksToHandlers(handlers: Handler[], through: string, confidence: Confidence = 'likely'): Link[] {
  return handlers.map(({ method }) => ({ to: method, link: 'aspect', confidence, through }));
}

export function linksWithin(scope: Scope, through: string): Link[] {
  return handlersAround(scope.file).flatMap((handler) => {
    const confidence = confidenceIn(scope, handler);
    return confidence ? linksToHandlers([handler], through, confidence) : [];
  });
}
