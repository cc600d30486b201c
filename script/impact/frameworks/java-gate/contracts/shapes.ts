// A Java type as a client sees it.
import { WIRE_TYPES, WIRE_WRAPPER } from '../../../../../constants/java-gate.ts';
import type { Shape, WireField } from '../../../gate-facts.ts';
import { annotationsOf } from '../../../languages/java/annotations.ts';
import type { JavaClass } from '../../../languages/java/class.ts';
import { hierarchyOf, seenThrough } from '../../../languages/java/members.ts';
import { type JavaType, superclassOf } from '../../../languages/java/types.ts';
import { simpleName } from '../../../languages/java/unit.ts';
import { enumShape } from './constants.ts';
import { type Carrier, isDemanded, jsonNameOf, type Property, propertiesOf } from './properties.ts';

export interface Binding {
  as: Carrier;
  isValidated?: boolean;
}

const CUSTOM_FORMAT = /^Json(Serialize|Deserialize|Value|Format|RawValue|Unwrapped|AnyGetter|AnySetter)$/;

export function idOf({ name, args, dimensions }: JavaType): string {
  return `${name}<${args.map(idOf)}>${dimensions}`;
}

export function shapeOf(type: JavaType, binding: Binding): Shape {
  const { cls, args, dimensions } = type;
  const name = simpleName(type.name);
  const inner = (held: JavaType | undefined): Shape => (held ? shapeOf(held, binding) : {});
  if (dimensions > 0) return name === 'byte' ? {} : { ...inner({ ...type, dimensions: 0 }), type: 'list' };
  if (type.variable) return {};
  if (cls && !cls.isLibrary) return ownShape(type, cls, binding);
  if (WIRE_WRAPPER.test(name)) return inner(args[0]);
  const kind = Object.entries(WIRE_TYPES).find(([, names]) => names.test(name))?.[0];
  // A map or a library's page is of no known type, but still shows the fields of what it holds.
  return { ...inner(args.at(-1)), type: kind };
}

function ownShape(type: JavaType, cls: JavaClass, binding: Binding): Shape {
  const hierarchy = hierarchyOf(cls);
  const isCustom = [...hierarchy, ...cls.writtenMethods, ...cls.fields]
    .flatMap((each) => annotationsOf(each).map(({ name }) => ({ name, each })))
    .some(({ name, each }) => name === 'JsonValue' || (each === cls && CUSTOM_FORMAT.test(name)));
  if (isCustom) return {};
  if (cls.kind === 'enum') return enumShape(cls, binding.as);
  const extendsLibrary = hierarchy.some((each) =>
    each.isLibrary ? !each.isInterface : superclassOf(each) && !superclassOf(each)?.cls,
  );
  return {
    type: extendsLibrary ? undefined : 'object',
    id: idOf(type),
    fields: () => propertiesOf(cls).flatMap((property) => wireField(property, type, cls, binding)),
  };
}

function wireField(property: Property, owner: JavaType, cls: JavaClass, binding: Binding): WireField[] {
  const { field, getter, setter, annotations } = property;
  const isResponse = binding.as === 'response';
  const name = binding.as === 'form' ? property.name : jsonNameOf(property, cls, isResponse);
  const accessor = isResponse ? getter : setter;
  const member = accessor ?? (isResponse && setter ? undefined : field);
  const type = (isResponse ? getter?.returnType : setter?.parameters[0]?.type) ?? field?.type;
  if (!name || !member || !type) return [];
  const isValidated = binding.isValidated && annotations.some((each) => each.name === 'Valid');
  const isCustom = annotations.some((each) => CUSTOM_FORMAT.test(each.name));
  const shape = isCustom ? {} : shapeOf(seenThrough(owner, member.cls, type), { ...binding, isValidated });
  return [{ name, shape, required: binding.isValidated && isDemanded(property), declaration: field ?? member }];
}
