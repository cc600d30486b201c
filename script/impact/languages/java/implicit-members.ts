import type { SyntaxNode } from '../../syntax.ts';
import type { JavaClass } from './class.ts';
import type { JavaField } from './field.ts';
import { jdkType } from './libraries.ts';
import { CONSTRUCTOR, type GeneratedMethod, type Parameter } from './method.ts';
import { type JavaType, namedType, typeOfClass } from './types.ts';

/** A parameter that takes the field's value. Its type is resolved only if a call needs it. */
export function parameterFor(field: JavaField): Parameter {
  return {
    name: field.name,
    node: field.node,
    get type(): JavaType {
      return field.type;
    },
  };
}

/** What the compiler adds: a default or canonical constructor, record accessors, an enum's own methods. */
export function implicitMethods(cls: JavaClass, generated: GeneratedMethod[]): GeneratedMethod[] {
  if (cls.isInterface || !cls.name) return [];
  const constructors = cls.writtenMethods.filter((method) => method.isConstructor);
  const methods: GeneratedMethod[] = [];
  if (cls.kind === 'record') {
    const components = cls.fields.filter((field) => !field.isStatic);
    const typesOf = (nodes: SyntaxNode[]): string => nodes.map((node) => node.field('type')?.text).join();
    const canonical = typesOf(components.map((field) => field.node));
    if (!constructors.some((method) => typesOf(method.parameterNodes) === canonical)) {
      methods.push({ name: CONSTRUCTOR, source: cls, parameters: components.map(parameterFor), writes: components });
    }
    for (const field of components) {
      if (cls.writtenMethods.some((method) => method.name === field.name && method.arity === 0)) continue;
      methods.push({ name: field.name, source: field, returns: () => field.type, reads: [field] });
    }
  } else if (constructors.length === 0 && !generated.some((method) => method.name === CONSTRUCTOR)) {
    methods.push({ name: CONSTRUCTOR, source: cls });
  }
  if (cls.kind === 'enum') {
    const constants = cls.fields.filter((field) => field.isEnumConstant);
    const fingerprint = constants.map(({ name }) => name).join();
    const shared = { source: cls, isStatic: true, reads: constants };
    methods.push({ name: 'ordinal', source: cls, fingerprint, returns: () => namedType('int') });
    const parameters = [{ name: 'name', type: jdkType(cls.file, 'java.lang.String') }];
    methods.push({ ...shared, name: 'values', fingerprint, returns: () => ({ ...typeOfClass(cls), dimensions: 1 }) });
    methods.push({ ...shared, name: 'valueOf', parameters, returns: () => typeOfClass(cls) });
  }
  return methods;
}
