// The patterns of `--expect` and `protected:`. A `*` stands for any text, slashes included.
import { remember } from '../base/collections.ts';
import type { EntryPoint } from '../base/results.ts';
import type { Settings } from '../base/settings.ts';

/** All by which a pattern can name an entry point. */
export type Identity = Pick<EntryPoint, 'labels' | 'handler' | 'file'>;

const ROUTE = /^(?:(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS|TRACE|ANY|\*+)\s+|(?=\/))([/*].*)$/is;
const PATH_VARIABLE = /\{(?:[^{}]|\{[^{}]*\})*\}|<[^<>]*>|(?<=\/):\w+/g;

/** A route's verb, and its path without what no client sees: the names of variables and a final slash. */
export function routeIn(text: string): { verb: string; path: string } | undefined {
  const [, verb = 'ANY', path] = text.match(ROUTE) ?? [];
  if (!path) return undefined;
  const plain = path.replace(PATH_VARIABLE, '{}').replace(/(?<=.)\/$/, '');
  return { verb: verb.replace(/\*+/, 'ANY').toUpperCase(), path: plain };
}

const globs = new Map<string, RegExp>();

function fits(glob: string, text: string): boolean {
  return remember(globs, glob, () => {
    const parts = glob
      .replace(/\/\*\*$/, '')
      .split(/\*+/)
      .map((part) => part.replace(/\W/g, '\\$&'));
    return new RegExp(`^${parts.join('.*')}${glob.endsWith('/**') ? '(/.*)?' : ''}$`, 's');
  }).test(text);
}

function fitsLabel(pattern: string, label: string): boolean {
  const [wanted, route] = [routeIn(pattern), routeIn(label)];
  if (!wanted || !route) return fits(pattern, label);
  const sharesVerb = wanted.verb === route.verb || wanted.verb === 'ANY' || route.verb === 'ANY';
  return sharesVerb && fits(wanted.path, route.path);
}

/** `Orders.cancel`, `Orders#cancel()` or just `Orders`, after any part of its package or module. */
function fitsHandler(pattern: string, { handler, file }: Identity): boolean {
  const wanted = pattern.replace(/#|::/, '.').replace(/\(\)$/, '');
  const folders = file.replace(/\.\w+$/, '').split('/');
  const parts = handler.split('.');
  if (folders.at(-1) === parts[0]) folders.pop();
  const names = parts.length > 1 ? [handler, parts.slice(0, -1).join('.')] : [handler];
  // Otherwise `*order*` would name whatever lies in a folder of that name.
  const spellsPackage = /^[^*.]+\./.test(wanted);
  const prefixes = spellsPackage ? folders.map((_, at) => `${folders.slice(at).join('.')}.`) : [];
  return ['', ...prefixes].some((prefix) => names.some((name) => fits(wanted, prefix + name)));
}

export function matches(pattern: string, entry: Identity): boolean {
  const trimmed = pattern.trim();
  if (/^\*+(\.\*+)?$/.test(trimmed)) return true;
  return entry.labels.some((label) => fitsLabel(trimmed, label)) || fitsHandler(trimmed, entry);
}

/** A pattern such as `*`, `POST /*` or `*Controller.*`, in which no segment starts with a name. */
export function isCatchAll(pattern: string): boolean {
  const route = routeIn(pattern.trim());
  return pattern.includes('*') && !/(^|[\s/.#:])[\p{L}\p{N}_]/u.test(route?.path ?? pattern);
}

export function isProtected(entry: Identity, settings: Settings): boolean {
  return settings.list('protected', entry.file).some((pattern) => matches(pattern, entry));
}
