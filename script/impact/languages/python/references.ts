// What stands at a place that a word search found.
import { oncePer, remember } from '../../../base/collections.ts';
import type { SourceFile } from '../../source-file.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { parameterOf } from './bindings.ts';
import { moduleOf, unquoted } from './module.ts';
import { isAssigned } from './nodes.ts';

/** The name, or the attribute that ends with it. Nothing for a comment, a string, a keyword or an import. */
export function referenceAt(file: SourceFile, offset: number, word: string): SyntaxNode | undefined {
  return remember(referencesIn(file), offset, () => findReference(file, offset, word));
}

/** Handlers share names such as `get`, so one place is asked about many times. */
const referencesIn = oncePer((_: SourceFile) => new Map<number, SyntaxNode | undefined>());

function findReference(file: SourceFile, offset: number, word: string): SyntaxNode | undefined {
  if (moduleOf(file).isImport(offset)) return undefined;
  let node = moduleOf(file).root.at(offset);
  const quoted = node.type === 'string_content' && node.above(({ type }) => type === 'type') && node.parent;
  if (quoted) node = unquoted(quoted)?.at(offset) ?? node;
  const { parent, role } = node;
  if (node.type !== 'identifier' || node.text !== word || !parent) return undefined;
  if (role === 'attribute') return parent;
  const isLabel = role === 'name' || !!parameterOf(node) || !!node.above(({ type }) => type.startsWith('import'));
  return isLabel || (isAssigned(node) && parent.type !== 'augmented_assignment') ? undefined : node;
}

/** The dotted name that ends just before the offset, with its last dot. */
export function qualifierBefore(text: string, offset: number): string {
  let start = offset;
  while (start > 0 && /[\w.]/.test(text.charAt(start - 1))) start--;
  return text.slice(start, offset);
}
