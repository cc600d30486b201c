// The places where a name stands in code, found by text so that only the bodies around them are parsed.

import { oncePer, remember } from '../../../base/collections.ts';
import type { Codebase, SourceSet } from '../../codebase.ts';
import type { SourceFile } from '../../source-file.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { offsetsOfWord } from '../../word-search.ts';
import { type Call, callAt } from './calls.ts';
import { filesMentioning } from './class-search.ts';
import { argumentsOf } from './nodes.ts';
import { argumentCountAt } from './skim.ts';
import { unitOf } from './unit.ts';

/** At a name: it is followed by its arguments, or follows `::`. */
const INVOKED = /[\w$\x80-\uffff]+\s*[(/]|(?<=::\s*(?:<[^;()]*>\s*)?)/y;

/** The identifiers `name` in a file. A sticky `context`, tried at each, may narrow them by what stands around. */
export function identifiersIn(file: SourceFile, name: string, context?: RegExp): SyntaxNode[] {
  return identifiersAt(file, name, offsetsOfWord(file.text, name, context));
}

function identifiersAt(file: SourceFile, name: string, offsets: number[]): SyntaxNode[] {
  return offsets
    .filter((offset) => !unitOf(file).isOutsideCode(offset))
    .map((offset) => unitOf(file).root.at(offset))
    .filter((node) => node.type.endsWith('identifier') && node.text === name);
}

const knownPlaces = oncePer((_: SourceFile) => new Map<string, { offset: number; count?: number }[]>());

/** Many methods share a name, so a file is searched once for all of them. */
function placesInvoking(file: SourceFile, name: string): { offset: number; count?: number }[] {
  return remember(knownPlaces(file), name, () =>
    offsetsOfWord(file.text, name, INVOKED).map((offset) => ({
      offset,
      count: argumentCountAt(file.text, offset + name.length),
    })),
  );
}

/** What is known of the calls that are wanted. Those that it rules out are mostly left unparsed. */
interface Wanted {
  takes(count: number): boolean;
  mayBeAt(file: SourceFile, offset: number): boolean;
}

/** The invocations and method references with this name, not yet resolved. */
export function invocationsIn(file: SourceFile, name: string, wanted?: Wanted): SyntaxNode[] {
  const takes = (count?: number): boolean => count === undefined || !wanted || wanted.takes(count);
  const offsets = placesInvoking(file, name)
    .filter(({ offset, count }) => takes(count) && (wanted?.mayBeAt(file, offset) ?? true))
    .map(({ offset }) => offset);
  return identifiersAt(file, name, offsets).flatMap((node) => {
    const parent = node.parent as SyntaxNode;
    const isInvoked = parent.type === 'method_invocation' && node.role === 'name' && takes(argumentsOf(parent).length);
    return isInvoked || (parent.type === 'method_reference' && node !== parent.children[0]) ? [parent] : [];
  });
}

/** Every call with this name, whatever it resolves to. For finding the uses of a library's method. */
export function callsNamed(codebase: Codebase, name: string, set: SourceSet = 'main'): Call[] {
  return filesMentioning(codebase, name, set).flatMap((file) => invocationsIn(file, name).map(callAt));
}
