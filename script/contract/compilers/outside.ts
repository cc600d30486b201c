// In Java and Go, other packages see only declarations, so an edit that keeps those cannot break them.
import { squeezed } from '../../base/lines.ts';
import type { SourceFile } from '../../impact/source-file.ts';
import type { SyntaxNode } from '../../impact/syntax.ts';
import type { Dialect } from '../dialects/dialect.ts';
import { dialectOf, functionName } from '../dialects/index.ts';
import type { Edit } from '../edit.ts';

export function looksSameFromOutside({ before, after }: Edit): boolean {
  const dialect = dialectOf(after.path);
  if (!before || !dialect) return false;
  const [old = [], kept = []] = [before, after].map((file) => dialect.importsIn(file).map(({ module }) => module));
  return old.every((module) => kept.includes(module)) && outsideOf(before, dialect) === outsideOf(after, dialect);
}

function isHidden(node: SyntaxNode): boolean {
  const { type, role, parent } = node;
  if (role === 'body') return !!parent && !!functionName(parent);
  if (type === 'function_declaration') return /^[a-z]/.test(node.field('name')?.text ?? '');
  const isMember = /^(method|field)_declaration$/.test(type);
  return (
    type === 'import_declaration' || (isMember && /\bprivate\s*[a-z\s]*$/.test(node.child('modifiers')?.text ?? ''))
  );
}

function outsideOf(file: SourceFile, { parse, literals }: Dialect): string {
  const hidden = parse(file)
    .root.descendants((node) => !isHidden(node))
    .filter(isHidden);
  const parts = [0, ...hidden.map(({ end }) => end)].map((from, at) => file.text.slice(from, hidden[at]?.start));
  return squeezed(parts.join('').replace(literals, (token) => (token.startsWith('/') ? '' : token)));
}
