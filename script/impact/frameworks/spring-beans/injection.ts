// Where the container puts beans, and which bean it picks.
import { isDefined, oncePer, unique } from '../../../base/collections.ts';
import type { Confidence } from '../../../base/results.ts';
import { type Annotated, annotationsCalled, hasAnnotation } from '../../languages/java/annotations.ts';
import type { Call } from '../../languages/java/calls.ts';
import type { JavaClass } from '../../languages/java/class.ts';
import type { JavaField } from '../../languages/java/field.ts';
import { implementationIn, implementationsOf } from '../../languages/java/members.ts';
import type { JavaMethod, Parameter } from '../../languages/java/method.ts';
import { meaningOf } from '../../languages/java/names.ts';
import type { JavaType } from '../../languages/java/types.ts';
import type { SourceFile } from '../../source-file.ts';
import { isOnClassPath, shareContext } from './applications.ts';
import { type Bean, beansOf, beansOfType, isBeanMethod, isComponent, qualifiersOf } from './beans.ts';
import { propertyOf } from './code.ts';
import { destinationsOf } from './filling.ts';
import { definitionsIn, XmlDefinition } from './xml.ts';

export const INJECTING = ['Autowired', 'Resource', 'Inject'];

export interface InjectionPoint {
  file: SourceFile;
  type: JavaType;
  /** The fields that keep the bean, and the method if it does more with it. */
  destinations: (JavaField | JavaMethod)[];
  qualifier?: string;
  /** `@Resource` tries this name before the type. */
  preferredName?: string;
}

function namingOf(name: string, ...annotated: Annotated[]): Pick<InjectionPoint, 'qualifier' | 'preferredName'> {
  const resources = annotated.flatMap((each) => annotationsCalled(each, 'Resource'));
  const qualifier = [...resources.flatMap((each) => each.strings('name')), ...annotated.flatMap(qualifiersOf)][0];
  return { qualifier, preferredName: resources.length > 0 ? name : undefined };
}

function parameterPoint(method: JavaMethod, parameter: Parameter): InjectionPoint {
  const isSetter = !method.isConstructor && !isBeanMethod(method);
  const annotated = [parameter.node, isSetter ? method : undefined].filter(isDefined);
  const naming = namingOf(propertyOf(method), ...annotated);
  return { file: method.file, type: parameter.type, destinations: destinationsOf(method, parameter), ...naming };
}

/** The bean that every XML definition of the class gives to the field. */
function xmlReferenceOf(field: JavaField): string | undefined {
  const beans = beansOf(field.cls).flatMap(({ declaration }) =>
    declaration instanceof XmlDefinition ? declaration : [],
  );
  const references = beans.map(
    (bean) => definitionsIn(bean.file).find((each) => each.bean === bean && each.name === field.name)?.references[0],
  );
  return unique(references).length === 1 ? references[0] : undefined;
}

export const injectionPointsOf = oncePer((cls: JavaClass): InjectionPoint[] => {
  const isScanned = isComponent(cls);
  const constructed = cls.methods.flatMap(
    (method) => (isScanned && method.isConstructor && method.generated?.writes) || [],
  );
  const fields = cls.fields.filter((field) => constructed.includes(field) || hasAnnotation(field, ...INJECTING));
  const methods = cls.writtenMethods.filter(
    (method) => (isScanned && method.isConstructor) || hasAnnotation(method, 'Bean', ...INJECTING),
  );
  return [
    ...fields.map((field) => ({
      file: cls.file,
      type: field.type,
      destinations: [field],
      ...namingOf(field.name, field),
    })),
    ...methods.flatMap((method) => method.parameters.map((parameter) => parameterPoint(method, parameter))),
  ];
});

/** Of the beans that fit by type, those that a name or `@Primary` selects. Nothing if the source leaves it open. */
export function selectedBeans({ file, qualifier, preferredName }: InjectionPoint, fitting: Bean[]): Bean[] | undefined {
  const visible = fitting.filter(({ declaration }) => shareContext(declaration.file, file));
  const named = (name: string | undefined): Bean[] => visible.filter(({ names }) => name && names.includes(name));
  if (qualifier) return named(qualifier).length > 0 ? named(qualifier) : undefined;
  // A preference rules out the others only if the preferred bean is there in every application.
  const isAlwaysThere = (bean: Bean): boolean => !bean.isConditional && isOnClassPath(bean.declaration.file, file);
  const preferred = named(preferredName).length > 0 ? named(preferredName) : visible.filter((bean) => bean.isPrimary);
  return preferred.some(isAlwaysThere) ? preferred : undefined;
}

function pointFilling(field: JavaField): InjectionPoint | undefined {
  const points = injectionPointsOf(field.cls).filter(({ destinations }) => destinations.includes(field));
  if (points.length > 0) return points.length === 1 ? points[0] : undefined;
  const qualifier = field.isStatic || field.initialiser ? undefined : xmlReferenceOf(field);
  return qualifier ? { file: field.file, type: field.type, destinations: [field], qualifier } : undefined;
}

/** Whether a call on an injected field lands on the implementation. */
export function injectedDispatch(
  { node, receiver, targets }: Call,
  implementation: JavaMethod,
): Confidence | undefined {
  const [target, cls, object] = [targets[0], receiver.cls, node.field('object') ?? node.children[0]];
  if (!target || !cls || cls.isLibrary || !object || implementationsOf(target, cls).length < 2) return undefined;
  const field = /^(identifier|field_access)$/.test(object.type) ? meaningOf(object).field : undefined;
  const point = field && pointFilling(field);
  const classes = point && selectedBeans(point, beansOfType(cls))?.map(({ type }) => type.cls as JavaClass);
  if (!classes || classes.some((each) => each.isAbstract)) return undefined;
  const running = classes.filter((each) => implementationIn(each, target) === implementation);
  return running.length === 0 ? 'possible' : running.length === classes.length ? 'certain' : 'likely';
}
