// Matches a client's HTTP request against route labels such as `GET /a/{id}` and `GET /a/:id`, for any language.
import type { Confidence } from '../base/results.ts';

/** Stands for a part of a URL that is known only at run time. */
export const UNKNOWN_PART = '\0';

export interface Request {
  /** Absent if it is known only at run time. */
  verb?: string;
  /** A path or a whole URL. It may hold `UNKNOWN_PART`, and parameters such as `{id}`. */
  url: string;
  /** The client's base URL, whose path a proxy may strip. */
  base?: string;
}

/** What each liberty costs. A match is `certain` at no cost, and only `possible` from `guess` on. */
const COST = { unknownVerb: 1, prefix: 1, wordAsParameter: 4, catchAll: 8, guess: 100 };
const PARAMETER = /\{(?:[^{}]|\{[^{}]*\})*\}|<[^<>]*>|(?<![^/.-]):\w+(?:\([^)]*\))?\??|(?<=\/)\*(?=\/)/g;
const CATCH_ALL = /\/(?:\*+\w*|\{\*\w*\}|\{\w+(?::path|\.\.\.)\}|<path:\w+>|:\w+[*+])\/?$/;
/** Segments that a proxy or a setting commonly puts before every route. */
const COMMON_PREFIX = /^(?:(?:\w+-)?apis?|v\d+(?:\.\d+)?|rest|backend|proxy|gateway)$/i;

/**
 * How surely the request goes to the route, or nothing if it does not.
 * `rivals` are other labels of the same server: one that fits better takes the request.
 */
export function matchRequest(request: Request, label: string, rivals: string[] = []): Confidence | undefined {
  const cost = costOf(request, label);
  if (cost === Infinity || rivals.some((rival) => costOf(request, rival) < cost)) return undefined;
  return cost === 0 ? 'certain' : cost < COST.guess ? 'likely' : 'possible';
}

/** The identifiers in a route's fixed segments, last first: a client's source has to spell them somewhere. */
export function routeWords(label: string): string[] {
  const fixed = routeOf(label).segments.filter((segment) => !COMMON_PREFIX.test(segment));
  return fixed.flatMap((segment) => segment.match(/[\w$]+/g) ?? []).reverse();
}

function routeOf(label: string): { verb: string; segments: string[]; catchesAll: boolean } {
  const space = label.indexOf(' ');
  const path = label.slice(space + 1);
  const segments = split(path.replace(CATCH_ALL, '').replace(PARAMETER, UNKNOWN_PART));
  return { verb: label.slice(0, space), segments, catchesAll: CATCH_ALL.test(path) };
}

function split(path: string): string[] {
  return path.split('/').filter(Boolean);
}

function segmentsOfUrl(url: string): string[] {
  const path = url.replace(/^(?:[\w+\0]+:)?\/\/[^/]*/, '').replace(PARAMETER, UNKNOWN_PART);
  // An unknown start is the origin, or a prefix that some setting holds.
  return split(path.replace(/[?#].*/s, '').replace(/^\0+(?=.)/, ''));
}

function costOf(request: Request, label: string): number {
  const { verb, segments: route, catchesAll } = routeOf(label);
  if (verb !== 'ANY' && request.verb && request.verb.toUpperCase() !== verb) return Infinity;
  const base = segmentsOfUrl(request.base ?? '').filter((segment) => segment !== UNKNOWN_PART);
  const sent = [...base, ...segmentsOfUrl(request.url)];
  const hasOpenStart = `${request.base ?? ''}${request.url}`.startsWith(UNKNOWN_PART);
  let least = Infinity;
  for (let skipped = 0; skipped <= sent.length; skipped++) {
    const isPrefix = sent.slice(base.length, skipped).every((segment) => COMMON_PREFIX.test(segment));
    for (let mounted = 0; mounted <= (isPrefix ? route.length : -1); mounted++) {
      const isMount = route.slice(0, mounted).every((segment) => COMMON_PREFIX.test(segment));
      const replacesPrefix = mounted > 0 && skipped > base.length;
      if (replacesPrefix || !(isMount || (hasOpenStart && mounted === 1))) break;
      const shifts = Number(skipped > 0) + Number(mounted > 0);
      const cost = costOfSegments(sent.slice(skipped), route.slice(mounted), catchesAll, shifts > 0);
      least = Math.min(least, cost + shifts * COST.prefix + (isMount ? 0 : COST.guess));
    }
  }
  return least + (verb !== 'ANY' && !request.verb ? COST.unknownVerb : 0);
}

function costOfSegments(sent: string[], route: string[], catchesAll: boolean, isShifted: boolean): number {
  if (catchesAll ? sent.length < route.length : sent.length !== route.length) return Infinity;
  const sharesWord = route.some((segment, at) => segment !== UNKNOWN_PART && sent[at]?.startsWith(segment));
  const isPlainRoot = route.length === 0 && !isShifted && !catchesAll;
  if (!sharesWord && !isPlainRoot) return Infinity;
  const costs = route.map((segment, at) => costOfSegment(sent[at] as string, segment, at === sent.length - 1));
  return costs.reduce((sum, cost) => sum + cost, catchesAll ? COST.catchAll : 0);
}

function costOfSegment(sent: string, route: string, isLast: boolean): number {
  if (sent === route) return 0;
  if (route.includes(UNKNOWN_PART) && fits(sent, route)) return /^[\d\0]+$/.test(sent) ? 0 : COST.wordAsParameter;
  // What follows the last word is most often a query string.
  if (isLast && sent.replace(/\0+$/, '') === route) return COST.prefix;
  return fits(route, sent) ? COST.guess : Infinity;
}

function fits(text: string, pattern: string): boolean {
  const parts = pattern.split(/\0+/).map((part) => part.replace(/[^\w]/g, '\\$&'));
  return new RegExp(`^${parts.join('.+')}$`).test(text);
}
