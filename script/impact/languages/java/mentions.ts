// The places where a name stands in code, found by text so that only the bodies around them are parsed.

import { remember } from '../../../base/collections.ts';
import type { Codebase, SourceSet } from '../../codebase.ts';
import type { SourceFile } from '../../source-file.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { wordPattern } from '../../word-search.ts';
import { type Call, callAt } from './calls.ts';
import { filesMentioning } from './class-search.ts';
import { argumentsOf } from './nodes.ts';
import { argumentCountAt } from './skim.ts';
import { unitOf } from './unit.ts';

/** The identifiers `name` in a file. `pattern` may narrow them by what stands around, in lookarounds. */
export function identifiersIn(
  file: SourceFile,
  name: string,
  pattern = new RegExp(wordPattern(name), 'g'),
): SyntaxNode[] {
  return identifiersAt(file, name, offsetsOf(file, pattern));
}

function offsetsOf(file: SourceFile, pattern: RegExp): number[] {
  return [...file.text.matchAll(pattern)].map(({ index }) => index);
}

function identifiersAt(file: SourceFile, name: string, offsets: number[]): SyntaxNode[] {
  return offsets
    .filter((offset) => !unitOf(file).isOutsideCode(offset))
    .map((offset) => unitOf(file).root.at(offset))
    .filter((node) => node.type.endsWith('identifier') && node.text === name);
}

const invocationPatterns = new Map<string, RegExp>();

/**
 * The invocations and method references with this name, not yet resolved.
 * With `takes`, invocations with another number of arguments are left out, most of them unparsed.
 */
export function invocationsIn(file: SourceFile, name: string, takes?: (count: number) => boolean): SyntaxNode[] {
  const pattern = remember(
    invocationPatterns,
    name,
    () => new RegExp(`${wordPattern(name)}(?:(?=\\s*[(/])|(?<=::\\s*(?:<[^;()]*>\\s*)?[\\w$]+))`, 'g'),
  );
  const offsets = offsetsOf(file, pattern).filter((offset) => {
    const count = takes && argumentCountAt(file.text, offset + name.length);
    return count === undefined || takes?.(count);
  });
  return identifiersAt(file, name, offsets).flatMap((node) => {
    const parent = node.parent as SyntaxNode;
    const isInvoked =
      parent.type === 'method_invocation' && node.role === 'name' && (takes?.(argumentsOf(parent).length) ?? true);
    return isInvoked || (parent.type === 'method_reference' && node !== parent.children[0]) ? [parent] : [];
  });
}

/** Every call with this name, whatever it resolves to. For finding the uses of a library's method. */
export function callsNamed(codebase: Codebase, name: string, set: SourceSet = 'main'): Call[] {
  return filesMentioning(codebase, name, set).flatMap((file) => invocationsIn(file, name).map(callAt));
}
