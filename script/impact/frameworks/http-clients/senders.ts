// From a word of a route to the calls that a string with that word is given to.
import { oncePer, remember } from '../../../base/collections.ts';
import type { Codebase } from '../../codebase.ts';
import { valuesOf } from '../../languages/typescript/evaluate.ts';
import { nextHolders } from '../../languages/typescript/flow.ts';
import { callOf, callTaking, memberName, outermost } from '../../languages/typescript/nodes.ts';
import { isModuleLevel } from '../../languages/typescript/scopes.ts';
import { rootOf, scriptsWith } from '../../languages/typescript/tree.ts';
import { routeWords } from '../../requests.ts';
import type { SourceFile } from '../../source-file.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { wordPattern } from '../../word-search.ts';
import { requestsOf, type Sent } from './requests.ts';

export interface Sender {
  call: SyntaxNode;
  requests: Sent[];
}

const requestsAt = oncePer((call: SyntaxNode) => requestsOf(call));

function sendersFrom(literal: SyntaxNode): Sender[] {
  const senders: Sender[] = [];
  const holders = new Set([literal]);
  for (const node of holders) {
    const outer = outermost(node);
    const parent = outer.parent as SyntaxNode;
    const call = callTaking(outer) ?? (outer.role === 'object' ? callOf(parent) : undefined);
    const isUrlOption = (parent.type === 'pair' ? memberName(parent) : outer)?.text === 'url' && !isModuleLevel(outer);
    if (call && requestsAt(call).length > 0) senders.push({ call, requests: requestsAt(call) });
    else if (call) {
      // A helper that adds a query string or fills in parameters gives the URL back.
      if (valuesOf(call).some(({ kind }) => kind === 'text')) holders.add(call);
    } else if (parent.type === 'template_substitution') holders.add(parent.parent as SyntaxNode);
    else if (parent.type === 'binary_expression') holders.add(parent);
    else if (isUrlOption && /^(pair|object)$/.test(parent.type))
      holders.add(parent.type === 'pair' ? (parent.parent as SyntaxNode) : parent);
    else if (isModuleLevel(outer) || !/^(pair|object)$/.test(parent.type))
      for (const next of nextHolders(outer) ?? []) holders.add(next);
  }
  return senders;
}

const sendersFromOnce = oncePer(sendersFrom);

/** A string that starts like this is a module's specifier, a link, or part of a comment. */
const NO_REQUEST = /\b(from|import|require)\s*\(?\s*['"`][^'"`]*$|^\s*(\/\/|\*)|\b(href|to|src)\s*=\s*\{?['"`][^'"`]*$/;

/** Where a quoted path holds the word. This reads text only, so that few files are parsed. */
function mentionsInPaths(codebase: Codebase, word: string): { file: SourceFile; index: number }[] {
  const inPath = new RegExp(`${wordPattern(word)}(?:(?<=/[\\w.-]*)|(?=[\\w.-]*[/?]))`, 'g');
  return scriptsWith(codebase, word).flatMap((file) =>
    [...file.text.matchAll(inPath)].flatMap(({ index }) => {
      const before = file.text.slice(Math.max(0, index - 300), index).replace(/^.*\n/s, '');
      return /['"`]/.test(before) && !NO_REQUEST.test(before) ? { file, index } : [];
    }),
  );
}

const mentionTables = oncePer((_: Codebase) => new Map<string, ReturnType<typeof mentionsInPaths>>());

/** The calls that may send to a route, found from the rarest of its words. */
export function sendersTo(codebase: Codebase, label: string): Sender[] {
  const mentions = routeWords(label).map((word) =>
    remember(mentionTables(codebase), word, () => mentionsInPaths(codebase, word)),
  );
  const [rarest = []] = mentions.filter((each) => each.length > 0).sort((one, other) => one.length - other.length);
  return rarest.flatMap(({ file, index }) => {
    const { type, parent } = rootOf(file).at(index);
    return type === 'string_fragment' && parent ? sendersFromOnce(parent) : [];
  });
}
