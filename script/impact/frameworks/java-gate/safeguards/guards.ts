// Access checks on a method: a library's annotations and calls, and a project's own annotations.

import { GUARDS } from '../../../../../constants/java-gate.ts';
import { oncePer, unique } from '../../../../base/collections.ts';
import type { Safeguard } from '../../../gate-facts.ts';
import { type Annotation, allAnnotationsOf } from '../../../languages/java/annotations.ts';
import type { JavaClass } from '../../../languages/java/class.ts';
import { filesMentioning } from '../../../languages/java/class-search.ts';
import type { JavaMethod } from '../../../languages/java/method.ts';
import { checksInCode } from './checks-in-code.ts';
import { annotationsInForce } from './in-force.ts';
import { termsOf } from './terms.ts';

const LETS_ALL_IN = /^(permitAll(\(\))?|true|isAnonymous\(\))$/;

export function guardsOf(method: JavaMethod): Safeguard[] {
  const annotated = annotationsInForce(method)
    .filter(({ annotation }) => GUARDS.exempting.test(annotation.name) || isGuard(annotation))
    .map(({ annotation: { name, node }, holder }): Safeguard => {
      const terms = termsOf(node);
      const opens = GUARDS.exempting.test(name) || LETS_ALL_IN.test(name === 'PreAuthorize' ? terms : '');
      return { kind: 'guard', name: `@${name}`, terms, holder, opens, needsProxy: true };
    });
  const nearest = unique(annotated, ({ name }) => name);
  // An exemption on the method sets its class's guards aside.
  const isExempt = nearest.some(({ opens, holder }) => opens && holder === method);
  return [...nearest.filter(({ holder }) => !isExempt || holder === method), ...checksInCode(method)];
}

function isGuard({ name, declaration }: Annotation): boolean {
  // One that only carries a library's guard is counted as that guard.
  if (declaration && allAnnotationsOf(declaration).some((each) => GUARDS.library.test(each.name))) return false;
  if (GUARDS.library.test(name)) return true;
  return !GUARDS.notAGuard.test(name) && (GUARDS.ownName.test(name) || (!!declaration && isEnforced(declaration)));
}

/** Whether an aspect or an interceptor reads the annotation and can refuse the caller. */
const isEnforced = oncePer(({ name, file }: JavaClass): boolean => {
  const reading = new RegExp(`\\b${name}\\.class|@(annotation|within)\\([\\w.]*${name}\\)`, 'i');
  return filesMentioning(file.codebase, name).some(({ text }) => reading.test(text) && GUARDS.denial.test(text));
});
