import { capitalised } from '../../languages/java/bean-names.ts';
import type { JavaClass } from '../../languages/java/class.ts';
import type { JavaField } from '../../languages/java/field.ts';
import { parameterFor } from '../../languages/java/implicit-members.ts';
import { jdkType } from '../../languages/java/libraries.ts';
import type { GeneratedMethod } from '../../languages/java/method.ts';
import { namedType, typeOfClass } from '../../languages/java/types.ts';
import { instanceFieldsOf, lombokAnnotation, optionOf } from './annotations.ts';

/** Getters, setters, withers, `toString`, `equals` and `hashCode`, unless the class writes its own. */
export function accessorsOf(cls: JavaClass): GeneratedMethod[] {
  if (cls.generatedName) return [];
  const isWritten = ({ name, parameters = [] }: GeneratedMethod): boolean =>
    cls.writtenMethods.some((method) => method.name === name && method.arity === parameters.length);
  return [...cls.fields.flatMap(fieldAccessors), ...objectMethods(cls)].filter((method) => !isWritten(method));
}

function isAskedFor(field: JavaField, annotation: string, ...shorthands: string[]): boolean {
  const asked =
    lombokAnnotation(field, annotation) ??
    (field.isStatic ? undefined : lombokAnnotation(field.cls, annotation, ...shorthands));
  return !!asked && !optionOf(asked, 'value')?.endsWith('NONE');
}

function fieldAccessors(field: JavaField): GeneratedMethod[] {
  const style = lombokAnnotation(field, 'Accessors') ?? lombokAnnotation(field.cls, 'Accessors');
  const isFluent = optionOf(style, 'fluent') === 'true';
  const isBoolean = field.node.field('type')?.text === 'boolean';
  const property = capitalised(isBoolean ? field.name.replace(/^is(?=[A-Z])/, '') : field.name);
  const shared = { source: field, isStatic: field.isStatic };
  const writing = { ...shared, parameters: [parameterFor(field)], writes: [field] };
  const self = (): ReturnType<typeof typeOfClass> => typeOfClass(field.cls);
  const methods: GeneratedMethod[] = [];
  if (isAskedFor(field, 'Getter', 'Data', 'Value')) {
    const name = isFluent ? field.name : `${isBoolean ? 'is' : 'get'}${property}`;
    methods.push({ ...shared, name, returns: () => field.type, reads: [field] });
  }
  if (isAskedFor(field, 'Setter', 'Data') && !field.has('final')) {
    // lombok.config can turn chaining on, and nothing follows a setter that returns nothing.
    methods.push({ ...writing, name: isFluent ? field.name : `set${property}`, returns: self });
  }
  if (isAskedFor(field, 'With')) methods.push({ ...writing, name: `with${property}`, returns: self });
  return methods;
}

function objectMethods(cls: JavaClass): GeneratedMethod[] {
  const shared = { source: cls, reads: instanceFieldsOf(cls) };
  const methods: GeneratedMethod[] = [];
  if (lombokAnnotation(cls, 'ToString', 'Data', 'Value')) {
    methods.push({ ...shared, name: 'toString', returns: () => jdkType(cls.file, 'java.lang.String') });
  }
  if (lombokAnnotation(cls, 'EqualsAndHashCode', 'Data', 'Value')) {
    const parameters = [{ name: 'Object', type: namedType('java.lang.Object') }];
    methods.push({ ...shared, name: 'equals', parameters, returns: () => namedType('boolean') });
    methods.push({ ...shared, name: 'hashCode', returns: () => namedType('int') });
  }
  return methods;
}
