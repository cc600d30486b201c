// Access checks that a method makes itself.

import { GUARDS } from '../../../../../constants/java-gate.ts';
import type { Safeguard } from '../../../gate-facts.ts';
import type { JavaMethod } from '../../../languages/java/method.ts';
import { calledName } from '../../../languages/java/nodes.ts';
import type { SyntaxNode } from '../../../syntax.ts';
import { nodesIn } from '../../spring-beans/code.ts';
import { HOLDS_RULES } from './access-rules.ts';
import { termsOf } from './terms.ts';

export function checksInCode(holder: JavaMethod): Safeguard[] {
  const { text = '' } = holder.body ?? {};
  // In the security configuration, `hasRole` declares a rule and checks nothing.
  if (HOLDS_RULES.test(text)) return [];
  if (!GUARDS.checkingCall.test(text) && !GUARDS.denial.test(text)) return [];
  const calls = nodesIn(holder, 'method_invocation').filter((call) => GUARDS.checkingCall.test(`${calledName(call)}(`));
  const isOfLibrary = (call: SyntaxNode): boolean =>
    calledName(call).startsWith('check') && GUARDS.librarySubject.test(call.field('object')?.text ?? '');
  const denials = nodesIn(holder, 'throw_statement').flatMap(({ text: code }) => code.match(GUARDS.denial)?.[0] ?? []);
  const ownChecks = [...calls.filter((call) => !isOfLibrary(call)).map(calledName), ...denials];
  return [
    ...calls
      .filter(isOfLibrary)
      .map((call): Safeguard => ({ kind: 'guard', name: calledName(call), terms: termsOf(call), holder })),
    ...ownChecks.map(
      (name): Safeguard => ({ kind: 'guard', name, terms: '', holder, confidence: 'likely', isHandWritten: true }),
    ),
  ];
}
