// From a word of a route to the calls that a string with that word is given to.
import { oncePer, remember } from '../../../base/collections.ts';
import type { Codebase, SourceSet } from '../../codebase.ts';
import { valuesOf } from '../../languages/typescript/evaluate.ts';
import { callsTo, nextHolders } from '../../languages/typescript/holders.ts';
import {
  callOf,
  callTaking,
  isCall,
  isFunction,
  lastName,
  memberName,
  outermost,
} from '../../languages/typescript/nodes.ts';
import { isModuleLevel } from '../../languages/typescript/scopes.ts';
import { rootOf, scriptsWith } from '../../languages/typescript/tree.ts';
import { routeWords } from '../../requests.ts';
import type { SourceFile } from '../../source-file.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { wordPattern } from '../../word-search.ts';
import { requestsOf, type Sent, verbInNameOf } from './requests.ts';

export interface Sender {
  call: SyntaxNode;
  requests: Sent[];
}

const requestsAt = oncePer((call: SyntaxNode) => requestsOf(call));

/** The expressions that hold a URL, or a client that was made with it, one step later. */
function onwardFrom(node: SyntaxNode): SyntaxNode[] {
  const parent = node.parent as SyntaxNode;
  if (parent.type === 'template_substitution') return [parent.parent as SyntaxNode];
  if (parent.type === 'binary_expression') return [parent];
  const method = parent.type === 'array' ? parent.parent : undefined;
  if (method && lastName(method) === 'join') return [callOf(method) ?? method];
  if (isModuleLevel(node) || !/^(pair|object)$/.test(parent.type)) return nextHolders(node) ?? [];
  const isUrlOption = (parent.type === 'pair' ? memberName(parent) : node)?.text === 'url';
  return isUrlOption ? [parent.type === 'pair' ? (parent.parent as SyntaxNode) : parent] : [];
}

/** Spares the search for the callers of a method that sends with another verb. */
function maySendWith(verb: string, url: SyntaxNode): boolean {
  const call = url.above((outer) => isFunction(outer) || (isCall(outer) && !!verbInNameOf(outer)));
  return verb === 'any' || !call || !isCall(call) || verbInNameOf(call) === verb;
}

function sendersFrom(literal: SyntaxNode, verb: string): Sender[] {
  const calls = new Set<SyntaxNode>();
  const holders = new Set([literal]);
  for (const node of holders) {
    const outer = outermost(node);
    const call = callTaking(outer) ?? (outer.role === 'object' ? callOf(outer.parent as SyntaxNode) : undefined);
    // A base class takes the URL from its heirs, so only a call on one of them has it.
    const method =
      /^this\./.test(outer.text) && valuesOf(outer).every(({ kind }) => kind !== 'text') && outer.above(isFunction);
    if (method && !maySendWith(verb, outer)) continue;
    for (const each of method ? callsTo(method) : call ? [call] : []) calls.add(each);
    // A helper may add a query string and give the URL back, and a factory may keep it in a client.
    const keepsUrl =
      call &&
      requestsAt(call).length === 0 &&
      valuesOf(call).some(({ kind }) => kind === 'text' || (outer === literal && /^(instance|object)$/.test(kind)));
    for (const next of keepsUrl ? [call] : call ? [] : onwardFrom(outer)) holders.add(next);
  }
  return [...calls].map((call) => ({ call, requests: requestsAt(call) })).filter(({ requests }) => requests.length > 0);
}

const senderTables = oncePer((_: SyntaxNode) => new Map<string, Sender[]>());

/** A string that starts like this is a module's specifier, a link, or part of a comment. */
const NO_REQUEST = /\b(from|import|require)\s*\(?\s*['"`][^'"`]*$|^\s*(\/\/|\*)|\b(href|to|src)\s*=\s*\{?['"`][^'"`]*$/;
const IN_DECORATOR = /^\s*@\w+\(/;

interface Mention {
  file: SourceFile;
  index: number;
  /** The words of the path around it. */
  words: string[];
}

/** Where a quoted path, or a string that is all of an argument, holds the word. This reads text and parses nothing. */
function mentionsInPaths(codebase: Codebase, word: string, set: SourceSet): Mention[] {
  const inPath = new RegExp(
    `${wordPattern(word)}(?:(?<=/[\\w.-]*)|(?=[\\w.-]*[/?]|.{1,80}\\]\\.join\\(./)|(?<=\\w{3}(?:<.*>)?\\(\\s*['"\`][\\w-]*)(?=['"\`]))`,
    'g',
  );
  return scriptsWith(codebase, word, undefined, set).flatMap((file) =>
    [...file.text.matchAll(inPath)].flatMap(({ index }) => {
      const before = file.text.slice(Math.max(0, index - 300), index).replace(/^.*\n/s, '');
      const isOwnRoute = IN_DECORATOR.test(before) && file.text.includes('@nestjs/');
      if (!/['"`]/.test(before) || NO_REQUEST.test(before) || isOwnRoute) return [];
      const path = `${/[\w./:-]*$/.exec(before)}${/^[\w./-]*/.exec(file.text.slice(index, index + 300))}`;
      return { file, index, words: routeWords(`ANY ${path.replace(/^(\w+:)?\/\/[^/]*/, '')}`) };
    }),
  );
}

const mentionTables = oncePer((_: Codebase) => new Map<string, Mention[]>());

/** The calls that may send to a route, found from the last of its words that some path spells. */
export function sendersTo(codebase: Codebase, label: string, set: SourceSet): Sender[] {
  const verb = label.replace(/ .*/, '').toLowerCase();
  for (const word of routeWords(label).slice(0, 3)) {
    // Another word can only be the value of a parameter.
    const mayFit = ({ words }: Mention): boolean =>
      words.filter((each) => !label.includes(each)).length <=
      (label.includes('*') ? Infinity : 2 * (label.split(/[{:<]/).length - 1));
    const senders = remember(mentionTables(codebase), `${set} ${word}`, () => mentionsInPaths(codebase, word, set))
      .filter(mayFit)
      .flatMap(({ file, index }) => {
        const { type, parent } = rootOf(file).at(index);
        return type === 'string_fragment' && parent
          ? remember(senderTables(parent), verb, () => sendersFrom(parent, verb))
          : [];
      });
    if (senders.length > 0) return senders;
  }
  return [];
}
