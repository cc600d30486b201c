import { TRANSACTIONS } from '../../../../../constants/java-gate.ts';
import type { Safeguard } from '../../../gate-facts.ts';
import { isVirtual } from '../../../languages/java/members.ts';
import type { JavaMethod } from '../../../languages/java/method.ts';
import { annotationsInForce } from './in-force.ts';
import { rollbackOf } from './rollback.ts';

export function transactionsOf(method: JavaMethod): Safeguard[] {
  // No proxy sees a private or static method, so an annotation there has no effect.
  const inForce = isVirtual(method) ? annotationsInForce(method) : [];
  const nearest = inForce.find(({ annotation }) => TRANSACTIONS.annotations.includes(annotation.name));
  if (!nearest || TRANSACTIONS.suspending.test(nearest.annotation.node.text)) {
    const name = method.body?.text.match(TRANSACTIONS.inCode)?.[0].replace(/[\s(]/g, '');
    return name ? [{ kind: 'transaction', name, terms: '', holder: method, confidence: 'likely' }] : [];
  }
  const { annotation, holder } = nearest;
  const isReadOnly = annotation.strings('readOnly')[0] === 'true';
  const isAtStake = !isReadOnly && mayWrite(method);
  const refusesItsWrites = isReadOnly && TRANSACTIONS.writingCall.test(method.body?.text ?? '');
  const terms = annotation.name === 'GlobalTransactional' ? 'global' : refusesItsWrites ? 'readOnly = true' : '';
  return [
    {
      kind: 'transaction',
      name: `@${annotation.name}`,
      terms,
      holder,
      needsProxy: true,
      ...rollbackOf(method, annotation),
      confidence: isAtStake ? 'certain' : 'possible',
    },
  ];
}

function mayWrite({ body, name }: JavaMethod): boolean {
  const calls = body ? [...body.text.matchAll(/([\w$]+)\s*\(/g)].map((match) => match[1] as string) : [name];
  return calls.some(
    (call) => !TRANSACTIONS.readingCall.test(call) && !/^([A-Z].*|if|for|while|switch|catch|return)$/.test(call),
  );
}
