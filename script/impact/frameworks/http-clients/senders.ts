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

interface Mention {
  file: SourceFile;
  index: number;
  /** The fixed segment before the word's own, if the same string holds one. */
  previous?: string;
}

/** Where a quoted path, or a string that is all of an argument, holds the word. This reads text and parses nothing. */
function mentionsInPaths(codebase: Codebase, word: string): Mention[] {
  const inPath = new RegExp(
    `${wordPattern(word)}(?:(?<=/[\\w.-]*)|(?=[\\w.-]*[/?])|(?<=\\w{3}(?:<.*>)?\\(\\s*['"\`][\\w-]*)(?=['"\`]))`,
    'g',
  );
  return scriptsWith(codebase, word).flatMap((file) =>
    [...file.text.matchAll(inPath)].flatMap(({ index }) => {
      const before = file.text.slice(Math.max(0, index - 300), index).replace(/^.*\n/s, '');
      const previous = /[/'"`]([a-z][\w-]*)\/[\w.-]*$/i.exec(before)?.[1];
      return /['"`]/.test(before) && !NO_REQUEST.test(before) ? { file, index, previous } : [];
    }),
  );
}

const mentionTables = oncePer((_: Codebase) => new Map<string, Mention[]>());

/** The calls that may send to a route, found from the last of its words that some path spells. */
export function sendersTo(codebase: Codebase, label: string): Sender[] {
  for (const word of routeWords(label).slice(0, 3)) {
    const followsWord = /\/[\w-]+\/[\w.-]*$/.test(label.slice(0, label.lastIndexOf(word)));
    const senders = remember(mentionTables(codebase), word, () => mentionsInPaths(codebase, word))
      .filter(({ previous }) => !previous || !followsWord || label.includes(previous))
      .flatMap(({ file, index }) => {
        const { type, parent } = rootOf(file).at(index);
        return type === 'string_fragment' && parent ? sendersFromOnce(parent) : [];
      });
    if (senders.length > 0) return senders;
  }
  return [];
}
