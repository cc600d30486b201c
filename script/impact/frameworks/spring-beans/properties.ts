import type { JavaClass } from '../../languages/java/class.ts';
import type { JavaField } from '../../languages/java/field.ts';
import { hierarchyOf } from '../../languages/java/members.ts';
import type { JavaMethod, Parameter } from '../../languages/java/method.ts';
import type { JavaType } from '../../languages/java/types.ts';
import { propertyOf } from './code.ts';
import { destinationsOf } from './filling.ts';

export interface Property {
  type: JavaType;
  /** Where a value given to the property ends up. */
  destinations: (JavaField | JavaMethod)[];
}

/** The property that the container can set from outside, through a setter, a constructor or a field. */
export function propertyCalled(cls: JavaClass, isName: (name: string) => boolean): Property | undefined {
  const owners = hierarchyOf(cls).filter((owner) => !owner.isLibrary);
  const setter = owners
    .flatMap((owner) => owner.writtenMethods)
    .find((method) => method.name.startsWith('set') && method.arity === 1 && isName(propertyOf(method)));
  if (setter) {
    const parameter = setter.parameters[0] as Parameter;
    return { type: parameter.type, destinations: destinationsOf(setter, parameter) };
  }
  const field = owners.flatMap((owner) => owner.fields).find((each) => isName(each.name));
  return field && { type: field.type, destinations: [field] };
}
