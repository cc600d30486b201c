import type { Annotation } from '../../languages/java/annotations.ts';
import { capitalised } from '../../languages/java/bean-names.ts';
import type { JavaClass } from '../../languages/java/class.ts';
import { parameterFor } from '../../languages/java/implicit-members.ts';
import { hierarchyOf } from '../../languages/java/members.ts';
import type { GeneratedMethod } from '../../languages/java/method.ts';
import { type JavaType, rawType, UNKNOWN } from '../../languages/java/types.ts';
import { instanceFieldsOf, lombokAnnotation, optionOf } from './annotations.ts';

function builderAnnotationOf(cls: JavaClass): Annotation | undefined {
  if (cls.generatedName || !cls.file.text.includes('lombok')) return undefined;
  const carriers = [cls, ...cls.writtenMethods.filter((method) => method.isConstructor)];
  return carriers.map((carrier) => lombokAnnotation(carrier, 'Builder', 'SuperBuilder')).find((found) => found);
}

export function builderNameOf(cls: JavaClass): string | undefined {
  const annotation = builderAnnotationOf(cls);
  return annotation && (optionOf(annotation, 'builderClassName') ?? `${cls.name}Builder`);
}

export function builderMethodsOf(cls: JavaClass): GeneratedMethod[] {
  const methods = cls.cls && builderNameOf(cls.cls) === cls.name ? methodsInBuilder(cls, cls.cls) : methodsInBuilt(cls);
  return methods.filter(({ name }) => !cls.writtenMethods.some((method) => method.name === name));
}

function methodsInBuilt(cls: JavaClass): GeneratedMethod[] {
  const annotation = builderAnnotationOf(cls);
  if (!annotation) return [];
  const returns = (): JavaType => rawType(cls.nested.find(({ name }) => name === builderNameOf(cls)) as JavaClass);
  const start = { name: optionOf(annotation, 'builderMethodName') ?? 'builder', source: cls, isStatic: true, returns };
  const copy = { name: 'toBuilder', source: cls, returns, reads: instanceFieldsOf(cls) };
  return optionOf(annotation, 'toBuilder') === 'true' ? [start, copy] : [start];
}

function methodsInBuilder(builder: JavaClass, built: JavaClass): GeneratedMethod[] {
  const annotation = builderAnnotationOf(built);
  const fields = (annotation?.name === 'SuperBuilder' ? hierarchyOf(built) : [built]).flatMap(instanceFieldsOf);
  const prefix = optionOf(annotation, 'setterPrefix');
  const returns = (): JavaType => rawType(builder);
  const setters = fields.flatMap((field): GeneratedMethod[] => {
    const shared = { source: field.file === built.file ? field : built, writes: [field], returns };
    const name = prefix ? prefix + capitalised(field.name) : field.name;
    const setter = { ...shared, name, parameters: [parameterFor(field)] };
    const singular = lombokAnnotation(field, 'Singular');
    if (!singular) return [setter];
    const adder = optionOf(singular, 'value') ?? field.name.replace(/ies$/, 'y').replace(/(?<=ss|x|ch|sh)es$|s$/, '');
    const names = /Map</.test(field.node.text) ? ['key', 'value'] : ['item'];
    return [setter, { ...shared, name: adder, parameters: names.map((each) => ({ name: each, type: UNKNOWN })) }];
  });
  const defaults = fields.filter((field) => field.initialiser);
  const name = optionOf(annotation, 'buildMethodName') ?? 'build';
  return [...setters, { name, source: built, reads: defaults, returns: () => rawType(built) }];
}
