import { GUARD_NAME, NO_GUARD_NAME } from '../../../../constants/scripts.ts';
import type { Safeguard } from '../../gate-facts.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { calleeOf, isCall } from './nodes.ts';
import { unitAt } from './units.ts';

/** Only its name tells a middleware or decorator that checks access from any other. */
export function isNamedAsGuard(expression: SyntaxNode): boolean {
  const name = ((isCall(expression) && calleeOf(expression)) || expression).text;
  return /^[\w$.]+$/.test(name) && GUARD_NAME.test(name) && !NO_GUARD_NAME.test(name);
}

export function guardBy(name: string, expression: SyntaxNode): Safeguard[] {
  const holder = unitAt(expression);
  const terms = expression.text
    .replace(/\s+/g, '')
    .replace(/["`]/g, "'")
    .replace(/,(?=[)\]}])/g, '');
  return holder ? [{ kind: 'guard', name, terms, holder }] : [];
}
