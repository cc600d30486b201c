import { oncePer } from '../../base/collections.ts';
import type { SourceFile } from '../../impact/source-file.ts';
import type { SyntaxNode } from '../../impact/syntax.ts';
import type { Dialect } from './dialect.ts';
import { go } from './go/index.ts';
import { java } from './java/index.ts';
import { python } from './python/index.ts';
import { script } from './script/index.ts';

const DIALECTS = [script, java, python, go];
const FUNCTION =
  /^((generator_)?function(_declaration|_definition|_expression)?|method_(declaration|definition)|constructor_declaration|arrow_function)$/;

export function dialectOf(path: string): Dialect | undefined {
  return DIALECTS.find(({ files }) => files.test(path));
}

/** Empty for a file that is no source code. */
export const nodesIn = oncePer(
  (file: SourceFile): SyntaxNode[] => dialectOf(file.path)?.parse(file).root.descendants() ?? [],
);

/** The name of a function: its own, or that of the variable or property that it is given to, even through a wrapper. */
export function functionName(node: SyntaxNode): SyntaxNode | undefined {
  if (!FUNCTION.test(node.type)) return undefined;
  const holder = node.parent?.type === 'arguments' ? node.parent.parent?.parent : node.parent;
  const isHeld = /^(variable_declarator|pair|public_field_definition|assignment_expression)$/.test(holder?.type ?? '');
  const target = isHeld ? (holder?.field('name') ?? holder?.field('key') ?? holder?.field('left')) : undefined;
  return node.field('name') ?? target?.field('property') ?? target;
}

/** The named functions that hold the node, innermost first. */
export function functionsAround(node: SyntaxNode): SyntaxNode[] {
  const around = node.above((outer) => functionName(outer) !== undefined);
  return around ? [around, ...functionsAround(around)] : [];
}
