// `server.decorate('orders', orders)` gives a library's object a member, which the string defines.
import { NAMING_CALLS } from '../../../../constants/scripts.ts';
import { groupBy, oncePer } from '../../../base/collections.ts';
import type { Codebase } from '../../codebase.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { argumentsOf, calledName, callTaking, nameText } from './nodes.ts';
import { methodCallsIn, scriptsWith } from './tree.ts';

/** For either argument of such a call, the string and the value. */
export function decorationAt(argument: SyntaxNode): { name: SyntaxNode; value: SyntaxNode } | undefined {
  const call = callTaking(argument);
  const [name, value] = call && NAMING_CALLS.includes(calledName(call)) ? argumentsOf(call) : [];
  return name?.type === 'string' && value ? { name, value } : undefined;
}

export const decorationsIn = oncePer((codebase: Codebase): Map<string, SyntaxNode[]> => {
  const calls = NAMING_CALLS.flatMap((method) =>
    scriptsWith(codebase, method, new RegExp(`\\.${method}\\(\\s*['"]`)).flatMap((file) => methodCallsIn(file, method)),
  );
  return groupBy(
    calls.flatMap((call) => decorationAt(argumentsOf(call)[0] ?? call)?.name ?? []),
    nameText,
  );
});
