// The places where a name stands in code, found by text so that only the bodies around them are parsed.
import { oncePer, remember } from '../../../base/collections.ts';
import type { Codebase, SourceSet } from '../../codebase.ts';
import type { SourceFile } from '../../source-file.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { wordPattern } from '../../word-search.ts';
import { type Call, callAt } from './calls.ts';
import { filesMentioning } from './class-search.ts';
import { unitOf } from './unit.ts';

/** The identifiers `name` in a file. `pattern` may narrow them by what stands around, in lookarounds. */
export function identifiersIn(
  file: SourceFile,
  name: string,
  pattern = new RegExp(wordPattern(name), 'g'),
): SyntaxNode[] {
  const unit = unitOf(file);
  return [...file.text.matchAll(pattern)]
    .filter(({ index }) => !unit.isOutsideCode(index))
    .map(({ index }) => unit.root.at(index))
    .filter((node) => node.type.endsWith('identifier') && node.text === name);
}

const invocationsByName = oncePer((_: SourceFile) => new Map<string, SyntaxNode[]>());

/** The invocations and method references with this name, not yet resolved. */
export function invocationsIn(file: SourceFile, name: string): SyntaxNode[] {
  return remember(invocationsByName(file), name, () => {
    const word = wordPattern(name);
    const pattern = new RegExp(`${word}(?:(?=\\s*[(/])|(?<=::\\s*(?:<[^;()]*>\\s*)?[\\w$]+))`, 'g');
    return identifiersIn(file, name, pattern).flatMap((node) => {
      const parent = node.parent as SyntaxNode;
      const isInvoked = parent.type === 'method_invocation' && node.role === 'name';
      return isInvoked || (parent.type === 'method_reference' && node !== parent.children[0]) ? [parent] : [];
    });
  });
}

/** Every call with this name, whatever it resolves to. For finding the uses of a library's method. */
export function callsNamed(codebase: Codebase, name: string, set: SourceSet = 'main'): Call[] {
  return filesMentioning(codebase, name, set).flatMap((file) => invocationsIn(file, name).map(callAt));
}
