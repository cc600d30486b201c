import type { SyntaxNode } from '../../syntax.ts';

/** Empty for anything but an invocation. */
export function calledName(invocation: SyntaxNode | undefined): string {
  return (invocation?.type === 'method_invocation' && invocation.field('name')?.text) || '';
}

export function argumentsOf(call: SyntaxNode | undefined): SyntaxNode[] {
  return call?.field('arguments')?.children ?? [];
}
