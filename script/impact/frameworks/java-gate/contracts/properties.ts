// The properties that a class shows to Jackson, Fastjson, Gson and Spring's form binding.
import { oncePer, unique } from '../../../../base/collections.ts';
import { type Annotation, annotationsOf } from '../../../languages/java/annotations.ts';
import type { JavaClass } from '../../../languages/java/class.ts';
import type { JavaField } from '../../../languages/java/field.ts';
import { fieldOf, hierarchyOf } from '../../../languages/java/members.ts';
import type { JavaMethod } from '../../../languages/java/method.ts';

/** A form goes by Java's names, whatever JSON's annotations say. */
export type Carrier = 'response' | 'body' | 'form';

export interface Property {
  /** As Java names it. */
  name: string;
  field?: JavaField;
  getter?: JavaMethod;
  setter?: JavaMethod;
  /** From the field and both accessors. */
  annotations: Annotation[];
}

function propertyNamedBy(method: JavaMethod): string | undefined {
  const [, prefix, rest] = method.name.match(/^(get|is|set)([A-Z_].*)/) ?? [];
  const isOpen = (method.has('public') || method.cls.isInterface) && !method.has('static');
  if (!rest || !isOpen || method.arity !== Number(prefix === 'set')) return undefined;
  return rest.replace(/^[A-Z]+/, (capitals) => capitals.toLowerCase());
}

export const propertiesOf = oncePer((cls: JavaClass): Property[] => {
  const owners = hierarchyOf(cls).filter((each) => !each.isLibrary);
  const accessors = owners.flatMap((each) => each.methods).filter(propertyNamedBy);
  const viaAccessors = unique(accessors.flatMap((method) => propertyNamedBy(method) ?? [])).map((name) => {
    const own = accessors.filter((method) => propertyNamedBy(method) === name);
    const source = own.map((method) => method.generated?.source.name).find(Boolean);
    const [getter, setter] = [0, 1].map((arity) => own.find((method) => method.arity === arity));
    return { name, field: fieldOf(cls, source ?? name), getter, setter };
  });
  // A class of nothing but fields can only be meant to be read through them.
  const isPlainData = owners.every(
    (each) => each.kind === 'record' || each.writtenMethods.every((method) => method.isConstructor),
  );
  const isShown = (field: JavaField): boolean =>
    field.has('public') ||
    (isPlainData && (accessors.length === 0 || cls.kind === 'record')) ||
    annotationsOf(field).some(isNaming);
  const direct = owners
    .flatMap((each) => each.fields)
    .filter((field) => !field.isStatic && !field.has('transient') && isShown(field))
    .filter((field) => !viaAccessors.some((property) => property.field === field))
    .map((field) => ({ name: field.name, field, getter: undefined, setter: undefined }));
  return [...viaAccessors, ...direct].map((property) => ({
    ...property,
    annotations: [property.field, property.getter, property.setter].flatMap((member) =>
      member ? annotationsOf(member) : [],
    ),
  }));
});

export function isNaming({ name }: Annotation): boolean {
  return /^(JsonProperty|JsonGetter|JsonSetter|JSONField|SerializedName)$/.test(name);
}

/** The name in JSON, or nothing if the property is left out in this direction. */
export function jsonNameOf(property: Property, cls: JavaClass, isResponse: boolean): string | undefined {
  const { annotations, name } = property;
  const onClass = hierarchyOf(cls).flatMap((each) => annotationsOf(each));
  const excluding = isResponse ? /WRITE_ONLY|\bserialize\s*=\s*false/ : /READ_ONLY|deserialize\s*=\s*false/;
  const isIgnored =
    annotations.some((each) =>
      each.name === 'JsonIgnore' ? !/false/.test(each.node.text) : isNaming(each) && excluding.test(each.node.text),
    ) || onClass.some((each) => each.name === 'JsonIgnoreProperties' && each.strings('value').includes(name));
  if (isIgnored) return undefined;
  const given = annotations.filter(isNaming).flatMap((each) => each.strings('value', 'name'))[0];
  const strategy = onClass.find((each) => each.name === 'JsonNaming')?.node.text ?? '';
  const separator = /Snake/.test(strategy) ? '_' : /Kebab/.test(strategy) ? '-' : undefined;
  return given || (separator ? name.replace(/[A-Z]+/g, (capitals) => separator + capitals.toLowerCase()) : name);
}

/** Bean validation refuses a request without it. */
export function isDemanded({ annotations, field }: Pick<Property, 'annotations' | 'field'>): boolean {
  return (
    !field?.initialiser &&
    annotations.some((each) => /^Not(Null|Blank|Empty)$/.test(each.name) && !each.written('groups'))
  );
}
