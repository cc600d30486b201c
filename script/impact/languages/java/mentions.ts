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

interface Place {
  offset: number;
  /** Of the arguments, where that is known. */
  count?: number;
  /** Set once the place is parsed; null if it is no invocation. */
  node?: SyntaxNode | null;
}

const knownPlaces = oncePer((_: SourceFile) => new Map<string, Place[]>());

/** Many methods share a name, so a file is searched once for all of them. */
function placesInvoking(file: SourceFile, name: string): Place[] {
  return remember(knownPlaces(file), name, () =>
    offsetsOfWord(file.text, name, INVOKED).map((offset) => ({
      offset,
      count: argumentCountAt(file.text, offset + name.length),
    })),
  );
}

function parsePlace(place: Place, file: SourceFile, name: string): void {
  const [identifier] = identifiersAt(file, name, [place.offset]);
  const parent = identifier?.parent;
  const isInvoked = parent?.type === 'method_invocation' && identifier?.role === 'name';
  if (isInvoked) place.count = argumentsOf(parent).length;
  place.node = isInvoked || (parent?.type === 'method_reference' && identifier !== parent.children[0]) ? parent : null;
}

/** What is known of the calls that are wanted. Those that it rules out are mostly left unparsed. */
interface Wanted {
  takes(count: number): boolean;
  mayBeAt(file: SourceFile, offset: number): boolean;
}

/** The invocations and method references with this name, not yet resolved. */
export function invocationsIn(file: SourceFile, name: string, wanted?: Wanted): SyntaxNode[] {
  const fits = ({ count }: Place): boolean => count === undefined || (wanted?.takes(count) ?? true);
  const found: SyntaxNode[] = [];
  for (const place of placesInvoking(file, name)) {
    if (place.node === null || !fits(place) || wanted?.mayBeAt(file, place.offset) === false) continue;
    if (!place.node) parsePlace(place, file, name);
    if (place.node && fits(place)) found.push(place.node);
  }
  return found;
}

/** Every call with this name, whatever it resolves to. For finding the uses of a library's method. */
export function callsNamed(codebase: Codebase, name: string, set: SourceSet = 'main'): Call[] {
  return filesMentioning(codebase, name, set).flatMap((file) => invocationsIn(file, name).map(callAt));
}
