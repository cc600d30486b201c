// The `@Mapping` annotations that are in force for a generated method.
import { Annotation, annotationsCalled } from '../../languages/java/annotations.ts';
import type { JavaMethod } from '../../languages/java/method.ts';
import { type Conversion, conversionsOf } from './mappers.ts';

export interface Rule {
  target: string;
  /** Absent if the value does not come from the source's properties. */
  source?: string;
  isIgnored: boolean;
  expression: string;
  qualifiers: string[];
}

export function qualifiersOf(annotation: Annotation): string[] {
  const annotationNames = annotation.values('qualifiedBy').map((value) => value.children[0]?.text ?? '');
  return [...annotation.strings('qualifiedByName'), ...annotationNames];
}

function writtenRules(method: JavaMethod): Rule[] {
  const grouped = annotationsCalled(method, 'Mappings').flatMap((group) => group.values('value'));
  return [...annotationsCalled(method, 'Mapping'), ...grouped.map((node) => new Annotation(node))].map((mapping) => {
    const [target = ''] = mapping.strings('target');
    const isComputed = mapping.values('expression', 'constant').length > 0;
    return {
      target,
      source: isComputed ? undefined : (mapping.strings('source')[0] ?? target),
      isIgnored: mapping.strings('ignore')[0] === 'true',
      expression: ['expression', 'defaultExpression', 'conditionExpression']
        .flatMap((key) => mapping.strings(key))
        .join(' '),
      qualifiers: qualifiersOf(mapping),
    };
  });
}

/** The methods that `@InheritConfiguration` or `@InheritInverseConfiguration` can mean. */
export function templatesOf(conversion: Conversion, isInverse: boolean): JavaMethod[] {
  const [annotation] = annotationsCalled(conversion.method, `Inherit${isInverse ? 'Inverse' : ''}Configuration`);
  if (!annotation) return [];
  const [name] = annotation.strings('name');
  const ends = [conversion.sources[0]?.type.cls, conversion.target.cls];
  const [from, to] = isInverse ? ends.toReversed() : ends;
  const fits = ({ method, sources, target }: Conversion): boolean =>
    name ? method.name === name : sources[0]?.type.cls === from && target.cls === to;
  return conversionsOf(conversion.owner)
    .filter((other) => other !== conversion && other.method.isAbstract && fits(other))
    .map(({ method }) => method);
}

/** The method's own come first. */
export function rulesOf(conversion: Conversion): Rule[] {
  const inverted = templatesOf(conversion, true)
    .flatMap(writtenRules)
    .flatMap((rule) => (rule.source ? [{ ...rule, source: rule.target, target: rule.source }] : []));
  return [...writtenRules(conversion.method), ...templatesOf(conversion, false).flatMap(writtenRules), ...inverted];
}
