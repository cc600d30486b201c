// Uses of a field, a constant or an enum constant that is gone or out of reach.
import { LOGGER_ANNOTATION } from '../../../../../constants/java-gate.ts';
import type { DanglingUse } from '../../../gate-facts.ts';
import { annotationsOf } from '../../../languages/java/annotations.ts';
import type { JavaClass } from '../../../languages/java/class.ts';
import { typeOf } from '../../../languages/java/expressions.ts';
import { JavaField } from '../../../languages/java/field.ts';
import { fieldOf, memberClass } from '../../../languages/java/members.ts';
import { identifiersIn } from '../../../languages/java/mentions.ts';
import { meaningOf } from '../../../languages/java/names.ts';
import { typeCalled } from '../../../languages/java/type-names.ts';
import { isSubclass, upperBounds } from '../../../languages/java/types.ts';
import { variableAt } from '../../../languages/java/variables.ts';
import type { SyntaxNode } from '../../../syntax.ts';
import { filesToSearch, isHiddenFrom, type Lost, scopesAt, useAt } from './lost-members.ts';

const HOLDS_NO_VARIABLE = /^(labeled_statement|break_statement|continue_statement|scoped_identifier|record_pattern)$/;

export function danglingFieldUses(lost: Lost): DanglingUse[] {
  const { member, heir } = lost;
  if (!(member instanceof JavaField) || memberClass(heir, member.name)) return [];
  const hasLombokLogger = annotationsOf(heir).some(({ name }) => LOGGER_ANNOTATION.test(name));
  if (hasLombokLogger && /^log(ger)?$/i.test(member.name)) return [];
  return filesToSearch(lost)
    .flatMap((file) => identifiersIn(file, member.name))
    .flatMap((name) => {
      const owners = ownersAt(name);
      if (!owners.some((cls) => isSubclass(cls, heir))) return [];
      const field = owners.map((cls) => fieldOf(cls, member.name)).find(Boolean);
      if (field) return isHiddenFrom(name, field, member) ? useAt(name, lost, 'hidden') : [];
      return useAt(name, lost, 'deleted');
    });
}

/** The classes in which the name is looked up as a field. */
function ownersAt(name: SyntaxNode): JavaClass[] {
  const parent = name.parent as SyntaxNode;
  if (name.role === 'field') {
    const { type } = meaningOf(parent.field('object') as SyntaxNode);
    return upperBounds(type).flatMap((each) => (each.dimensions === 0 && each.cls) || []);
  }
  const isMethodName = parent.type === 'method_reference' && name !== parent.children[0];
  const isVariable = name.type === 'identifier' && name.role !== 'name' && name.role !== 'key' && !isMethodName;
  if (!isVariable || HOLDS_NO_VARIABLE.test(parent.type)) return [];
  const subject =
    parent.type === 'switch_label' && name.above(({ type }) => type === 'switch_expression')?.field('condition');
  if (subject && !/^(int|char|short|byte|java\.lang\.\w+)$/.test(typeOf(subject).name))
    return [typeOf(subject).cls ?? []].flat();
  // The first word of `java.util.List` looks like a variable too.
  const startsPackage = /^[a-z]\w*(\.[a-z]\w*)+\.[A-Z]/.test(name.file.text.slice(name.start, name.start + 200));
  return startsPackage || variableAt(name)?.local || typeCalled(name.text, name) ? [] : scopesAt(name, name.text);
}
