// Python and Go mark no access check as such, so one is known by its name, or by the refusal in its code.
import type { Safeguard } from '../../gate-facts.ts';
import type { Definition } from '../../languages/shared/definition.ts';
import type { SyntaxNode } from '../../syntax.ts';

export const REFUSAL = /(?<!\d)40[13](?!\d)|Unauthori[sz]ed|Unauthenticated|Forbidden|PermissionDenied/;
const GUARD =
  /auth(?!or(?!i[sz]))|log(ged_?)?in|permi(ssion|t)|jwt|admin|superuser|staff|role|casbin|rbac|\bacl|guard|current_?\w*(user|account|member)|api_?key|passes_test/i;
const MAYBE_GUARD = /token|csrf|verif|protect|access|owner|scope|require(?!_?(get|post|http|safe|json))/i;
const EXEMPTION = /AllowAny|login_not_required|csrf_exempt/;

/** `kind` says how the check is attached, such as `middleware`, and `runs` is its code. Nothing if it seems no check. */
export function guardAt(kind: string, node: SyntaxNode, holder: Definition, runs: Definition[] = []): Safeguard[] {
  const terms = node.text
    .replace(/\s+|,\s*(?=[)\]])|\(\)/g, '')
    .replaceAll('"', "'")
    .replace(/^(\w+\.)+(?=\w{6})/, '');
  const opens = EXEMPTION.test(terms);
  const name = terms.replace(/[(].*/, '');
  const isSure = opens ? !terms.includes('csrf') : GUARD.test(name);
  const mayGuard = MAYBE_GUARD.test(name) || GUARD.test(terms) || runs.some((each) => REFUSAL.test(each.node.text));
  if (!opens && !isSure && !mayGuard) return [];
  return [{ kind: 'guard', name: kind, terms, holder, opens, confidence: isSure ? 'certain' : 'likely' }];
}
