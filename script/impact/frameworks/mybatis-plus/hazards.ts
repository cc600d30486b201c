// Updates and deletes whose wrapper has no condition.
import type { Hazard } from '../../gate-facts.ts';
import type { JavaMethod } from '../../languages/java/method.ts';
import { argumentsOf, calledName } from '../../languages/java/nodes.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { chainedAfter, localAt, nodesIn } from '../spring-beans/code.ts';

const MENTIONS_WRAPPER = /Wrapper|lambdaUpdate/;
const WRITE = /^(delete|remove|update)$/;
const ADDS_NO_CONDITION = /^(set(Sql|IncrBy|DecrBy)?|lambda|select|orderBy\w*)$/;
/** An entity as the argument would be a condition. */
const EMPTY_WRAPPER =
  /^(new\s+[\w.]*(Query|Update)Wrapper\s*(<[\w.]*>)?|Wrappers\s*\.\s*(<[\w.]+>)?\s*\w+|(\w+\s*\.\s*)?lambdaUpdate)\s*\((\w+\.class)?\)$/;

export function wrapperHazards(method: JavaMethod): Hazard[] {
  if (!MENTIONS_WRAPPER.test(method.body?.text ?? '')) return [];
  return nodesIn(method, 'method_invocation')
    .filter((call) => WRITE.test(calledName(call)))
    .filter((call) => [argumentsOf(call).at(-1), call.field('object')].some((each) => each && isOpen(each, method)))
    .map((call) => ({ rule: 'unbounded-write', subject: entityIn(method), line: call.line }));
}

function isOpen(wrapper: SyntaxNode, method: JavaMethod): boolean {
  if (EMPTY_WRAPPER.test(wrapper.text)) return true;
  const local = localAt(wrapper, method);
  // A wrapper that is handed on may get its condition there.
  const staysOpen = (use: SyntaxNode): boolean =>
    use.role === 'object' && chainedAfter(use).every((call) => ADDS_NO_CONDITION.test(calledName(call)));
  if (local) return local.uses.every(staysOpen) && isOpen(local.value, method);
  const receiver = wrapper.type === 'method_invocation' ? wrapper.field('object') : undefined;
  return !!receiver && ADDS_NO_CONDITION.test(calledName(wrapper)) && isOpen(receiver, method);
}

function entityIn({ body, cls }: JavaMethod): string {
  return body?.text.match(/(?<=Wrapper(?:s\.)?<)\w+|\w+(?=::get)/)?.[0] ?? cls.name;
}
