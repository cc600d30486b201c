// Finds the tests that request a route, by the strings that spell its path.
import { oncePer, unique } from '../../../base/collections.ts';
import type { Definition } from '../../languages/shared/definition.ts';
import { matchRequest, routeWords, UNKNOWN_PART } from '../../requests.ts';
import type { SyntaxNode } from '../../syntax.ts';
import type { Route } from './routes.ts';

const VERB = /(?:\.|"|\bMethod)(get|post|put|patch|delete|head|options)\b/i;
const PLACEHOLDER = /\{[^{}]*\}|%[sdv]/g;

export const labelOf = ({ verb, path }: Route): string => `${verb} ${path}`;
const labelsOf = oncePer((routes: Route[]) => unique(routes.map(labelOf)));

function urlIn(string: SyntaxNode): string {
  const { end, file, start, text } = string;
  const [before, after] = [
    /\+\s*$/.test(file.text.slice(Math.max(start - 4, 0), start)),
    /^\s*\+/.test(file.text.slice(end, end + 4)),
  ];
  const content = text.replace(/^\w*["'`]+|["'`]+$/g, '').replace(PLACEHOLDER, UNKNOWN_PART);
  return (before ? UNKNOWN_PART : '') + content + (after ? UNKNOWN_PART : '');
}

/** From the nearest call that names one, as `client.post(…)` and `NewRequest("POST", …)` do. */
function verbAround(string: SyntaxNode): string | undefined {
  const verbOf = (node: SyntaxNode): string | undefined =>
    node.type.startsWith('call') ? node.file.text.slice(node.start, string.start).match(VERB)?.[1] : undefined;
  const call = string.above((node) => node.type === 'block' || !!verbOf(node));
  return call && verbOf(call);
}

/** `sources` matches the files of the handler's language, and `all` holds the routes that compete for a request. */
export function testsRequesting(route: Route, sources: RegExp, all: () => Route[]): Definition[] {
  const { handler, name } = route;
  const label = labelOf(route);
  const stringsWith = (word: string | undefined): SyntaxNode[] =>
    (word ? handler.file.codebase.search(sources, word, 'test') : []).flatMap((file) => {
      const source = handler.source.of(file);
      const offsets = source.offsetsOf(word ?? '').filter((offset) => /[/"':-]/.test(file.text.charAt(offset - 1)));
      return offsets
        .map((offset) => source.root.at(offset))
        .flatMap(({ type, parent }) => (type.endsWith('content') && parent) || []);
    });
  const [word = ''] = routeWords(label);
  const rivals = (): string[] => labelsOf(all()).filter((each) => each.includes(word));
  const byPath = stringsWith(word).filter((string) => {
    const request = { verb: verbAround(string), url: urlIn(string) };
    const isMatch = request.url.includes('/') && matchRequest(request, label) && matchRequest(request, label, rivals());
    return isMatch && isMatch !== 'possible';
  });
  const byName = stringsWith(name).filter(
    (string) =>
      urlIn(string).replace(/.*:/, '') === name &&
      /\breverse\w*\(\s*$/.test(string.file.text.slice(0, string.start).slice(-40)),
  );
  return [...byPath, ...byName].flatMap((string) => handler.source.of(string.file).definitionsAt(string));
}
