// One grammar reads both languages, and takes `await` anywhere.
import { isFunction } from '../../../impact/languages/typescript/nodes.ts';
import { rootOf } from '../../../impact/languages/typescript/tree.ts';
import type { SourceFile } from '../../../impact/source-file.ts';
import type { SyntaxNode } from '../../../impact/syntax.ts';

const TYPESCRIPT_ONLY =
  /^(type_annotation|(interface|type_alias|enum)_declaration|(as|satisfies|non_null)_expression)$/;

export function isAsync(callable: SyntaxNode): boolean {
  const parameters = callable.field('parameters') ?? callable.field('parameter');
  return /\basync\b/.test(callable.file.text.slice(callable.start, parameters?.start));
}

function isStrayAwait(node: SyntaxNode): boolean {
  const owner = node.type === 'await_expression' && node.above(isFunction);
  return !!owner && !isAsync(owner);
}

export function illegalIn(file: SourceFile): SyntaxNode[] {
  const isUntyped = /\.[cm]?jsx?$/.test(file.path) && !file.text.includes('@flow');
  return rootOf(file)
    .descendants()
    .filter((node) => isStrayAwait(node) || (isUntyped && TYPESCRIPT_ONLY.test(node.type)));
}
