// What the code that MapStruct generates for one method reads, fills and calls.

import { oncePer, unique } from '../../../base/collections.ts';
import { annotationsCalled } from '../../languages/java/annotations.ts';
import { decapitalised } from '../../languages/java/bean-names.ts';
import type { JavaClass } from '../../languages/java/class.ts';
import { hierarchyOf } from '../../languages/java/members.ts';
import { CONSTRUCTOR, type JavaMethod } from '../../languages/java/method.ts';
import { isUnknown, type JavaType } from '../../languages/java/types.ts';
import { elementType, follow, type Property, propertyNameOf, propertyType } from '../persistence/properties.ts';
import { type Conversion, helpersOf } from './mappers.ts';
import { qualifiersOf, type Rule, rulesOf, templatesOf } from './rules.ts';
import { converts, fits, isBean, isCallback, isContainer } from './selection.ts';

class Plan {
  readonly read: Property[] = [];
  readonly filled: Property[] = [];
  readonly called = new Set<JavaMethod>();
  /** Generated methods that this one calls. */
  readonly delegates = new Set<Conversion>();
  private readonly mapped = new Set<string>();
  private readonly helpers: Conversion[];

  constructor(private readonly conversion: Conversion) {
    const { owner, method, sources, target } = conversion;
    this.helpers = helpersOf(owner).filter((helper) => helper !== conversion);
    for (const template of [true, false].flatMap((isInverse) => templatesOf(conversion, isInverse)))
      this.called.add(template);
    const qualifiers = annotationsCalled(method, 'IterableMapping', 'MapMapping').flatMap(qualifiersOf);
    if (isContainer(target) && sources[0]) this.convert(elementType(sources[0].type), elementType(target), qualifiers);
    else this.mapBean(sources, target, rulesOf(conversion));
  }

  private mapBean(sources: Conversion['sources'], target: JavaType, rules: Rule[]): void {
    const pair = `${sources.map(({ type }) => type.name)} ${target.name}`;
    if (!target.cls || this.mapped.has(pair)) return;
    this.mapped.add(pair);
    for (const creation of target.cls.methodsNamed(CONSTRUCTOR)) {
      if (creation.arity === Math.min(...target.cls.methodsNamed(CONSTRUCTOR).map(({ arity }) => arity)))
        this.called.add(creation);
    }
    for (const helper of this.helpers)
      if (isCallback(helper, this.conversion, sources, target)) this.called.add(helper.method);
    const [options] = annotationsCalled(this.conversion.method, 'BeanMapping');
    const byName = options?.strings('ignoreByDefault')[0] === 'true' ? [] : propertyNames(target.cls);
    const implicit = byName.map(
      (name): Rule => ({ target: name, source: name, isIgnored: false, expression: '', qualifiers: [] }),
    );
    for (const rule of unique([...rules, ...implicit], (each) => each.target)) {
      if (!rule.isIgnored) this.apply(rule, sources, target);
    }
  }

  private apply(
    { source, target: targetPath, expression, qualifiers }: Rule,
    sources: Conversion['sources'],
    target: JavaType,
  ): void {
    this.evaluate(expression, sources);
    const steps = source?.split('.') ?? [];
    const holder = sources.find(({ type }) => !isUnknown(propertyType(type, steps[0] ?? '')));
    const parameter = sources.find(({ name }) => name === steps[0]);
    if (source && !holder && !parameter) return;
    const to = follow(target, targetPath.split('.').filter(Boolean), this.filled);
    const start = holder ?? parameter;
    if (start) this.convert(follow(start.type, steps.slice(holder ? 0 : 1), this.read), to, qualifiers);
  }

  /** `java(…)` is not resolved: its calls are matched by name. */
  private evaluate(expression: string, sources: Conversion['sources']): void {
    for (const [, name] of expression.matchAll(/(\w+)\s*\(/g)) {
      for (const { method } of this.helpers) if (method.name === name) this.called.add(method);
      const property = name?.match(/^(?:get|is)([A-Z]\w*)/)?.[1];
      for (const { type } of property ? sources : []) follow(type, [decapitalised(property as string)], this.read);
    }
  }

  private convert(from: JavaType, to: JavaType, qualifiers: string[]): void {
    const fitting = this.helpers.filter((helper) => converts(helper, from, to, qualifiers));
    for (const helper of fitting) {
      this.called.add(helper.method);
      if (helper.method.isAbstract) this.delegates.add(helper);
    }
    if (fitting.length > 0) return;
    if (isContainer(from) && isContainer(to)) this.convert(elementType(from), elementType(to), qualifiers);
    else if (isBean(from) && isBean(to) && !fits(from, to, this.conversion))
      this.mapBean([{ name: '', type: from }], to, []);
  }
}

function propertyNames(cls: JavaClass): string[] {
  const owners = hierarchyOf(cls).filter((owner) => !owner.isLibrary);
  const fields = owners.flatMap((owner) => owner.fields).filter((field) => !field.isStatic);
  const setters = owners.flatMap((owner) => owner.writtenMethods).filter(({ arity }) => arity === 1);
  return [...fields.map(({ name }) => name), ...setters.flatMap((setter) => propertyNameOf(setter) ?? [])];
}

const ownPlanOf = oncePer((conversion: Conversion) => new Plan(conversion));

/** The method's plan, and those of the generated methods that it calls. */
export const plansOf = oncePer((conversion: Conversion): Plan[] => {
  const found = new Set([conversion]);
  for (const each of found) for (const delegate of ownPlanOf(each).delegates) found.add(delegate);
  return [...found].map(ownPlanOf);
});
