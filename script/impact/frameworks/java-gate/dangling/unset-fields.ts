// A bean's fields that were injected, and that nothing sets any more.
import { unique } from '../../../../base/collections.ts';
import type { Seed } from '../../../analyser.ts';
import type { DanglingUse } from '../../../gate-facts.ts';
import { annotationsOf } from '../../../languages/java/annotations.ts';
import { JavaClass } from '../../../languages/java/class.ts';
import { JavaDeclaration } from '../../../languages/java/declaration.ts';
import type { JavaField } from '../../../languages/java/field.ts';
import { usesOfField } from '../../../languages/java/uses.ts';
import type { Sides } from '../../../sides.ts';
import { isComponent } from '../../spring-beans/beans.ts';
import { injectionPointsOf } from '../../spring-beans/injection.ts';

/** One for each class. A `final` field does not compile; another stays null, unless reflection sets it. */
export function unsetFields(seeds: Seed[], sides: Sides): DanglingUse[] {
  const classes = seeds.flatMap(({ declaration }) =>
    declaration instanceof JavaDeclaration && declaration.file.codebase === sides.base
      ? declaration instanceof JavaClass
        ? declaration
        : (declaration.cls ?? [])
      : [],
  );
  return unique(classes).flatMap((before): DanglingUse[] => {
    const after = sides.inHead(before);
    if (!(after instanceof JavaClass && isComponent(after))) return [];
    const wasInjected = ({ key }: JavaField): boolean =>
      injectionPointsOf(before).some(({ destinations }) => destinations.some((each) => each.key === key));
    const unset = after.fields.filter((field) => mayBeUnset(field) && wasInjected(field) && isNeverAssigned(field));
    const field = unset.find((each) => each.has('final')) ?? unset[0];
    if (!field) return [];
    const confidence = field.has('final') ? 'certain' : 'likely';
    return [{ declaration: field, cause: 'unset', file: field.file, line: field.line, confidence }];
  });
}

/** Any annotation may be one that injects. */
function mayBeUnset(field: JavaField): boolean {
  if (field.initialiser || (!field.has('final') && annotationsOf(field).length > 0)) return false;
  return !field.cls.methods.some(({ generated }) => generated?.writes?.includes(field));
}

function isNeverAssigned(field: JavaField): boolean {
  const uses = usesOfField(field);
  return !uses.some(({ isWrite }) => isWrite) && (field.has('final') || uses.length > 0);
}
