import { unique } from '../../../base/collections.ts';
import type { JavaClass } from '../../languages/java/class.ts';
import type { JavaField } from '../../languages/java/field.ts';
import { parameterFor } from '../../languages/java/implicit-members.ts';
import { CONSTRUCTOR, type GeneratedMethod } from '../../languages/java/method.ts';
import { typeOfClass } from '../../languages/java/types.ts';
import { instanceFieldsOf, lombokAnnotation, optionOf } from './annotations.ts';

export function constructorsOf(cls: JavaClass): GeneratedMethod[] {
  if (cls.generatedName || cls.kind === 'record') return [];
  const fields = instanceFieldsOf(cls);
  const areAllFinal =
    !!lombokAnnotation(cls, 'Value') || optionOf(lombokAnnotation(cls, 'FieldDefaults'), 'makeFinal') === 'true';
  const isFinal = (field: JavaField): boolean => areAllFinal || field.has('final');
  const all = fields.filter((field) => !(isFinal(field) && field.initialiser));
  const required = fields.filter(
    (field) => !field.initialiser && (isFinal(field) || lombokAnnotation(field, 'NonNull')),
  );
  const askedFor = (choices: Record<string, JavaField[]>): [string, JavaField[]][] =>
    Object.entries(choices).filter(([name]) => lombokAnnotation(cls, name));
  const explicit = askedFor({ NoArgsConstructor: [], RequiredArgsConstructor: required, AllArgsConstructor: all });
  const hasOwn = explicit.length > 0 || cls.writtenMethods.some((method) => method.isConstructor);
  const chosen = hasOwn ? explicit : askedFor({ Builder: all, Value: all, Data: required }).slice(0, 1);
  return unique(chosen, ([, taken]) => taken.length).flatMap(([name, taken]): GeneratedMethod[] => {
    const shared = { source: cls, parameters: taken.map(parameterFor), writes: taken };
    const annotation = lombokAnnotation(cls, name);
    const factory = optionOf(annotation, 'staticName') ?? optionOf(annotation, 'staticConstructor');
    const creation = { ...shared, name: CONSTRUCTOR };
    return factory
      ? [creation, { ...shared, name: factory, isStatic: true, returns: () => typeOfClass(cls) }]
      : [creation];
  });
}
