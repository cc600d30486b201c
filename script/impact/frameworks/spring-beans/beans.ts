// Which classes are beans, and under which names.

import { isDefined, oncePer } from '../../../base/collections.ts';
import type { Declaration } from '../../analyser.ts';
import {
  type Annotated,
  allAnnotationsOf,
  annotationsCalled,
  hasAnnotation,
} from '../../languages/java/annotations.ts';
import { decapitalised } from '../../languages/java/bean-names.ts';
import type { JavaClass } from '../../languages/java/class.ts';
import { filesMentioning } from '../../languages/java/class-search.ts';
import type { JavaDeclaration } from '../../languages/java/declaration.ts';
import { typeOf } from '../../languages/java/expressions.ts';
import { subclassesOf } from '../../languages/java/members.ts';
import type { JavaMethod } from '../../languages/java/method.ts';
import { classesIn } from '../../languages/java/places.ts';
import { isVague, type JavaType, NULL, namedType, rawType } from '../../languages/java/types.ts';
import { elementsIn } from '../../xml.ts';
import { isMarked, literalTypes, returnedBy } from './code.ts';
import { type XmlDefinition, xmlDefinitionsOf } from './xml.ts';

export const STEREOTYPES = [
  ...['Component', 'Service', 'Repository', 'Controller', 'RestController', 'ControllerAdvice', 'RestControllerAdvice'],
  ...['Configuration', 'AutoConfiguration', 'SpringBootApplication', 'Named', 'DubboService', 'GrpcService'],
];
const AUTO_CONFIGURATIONS = /META-INF\/(spring\.factories|spring\/.*\.imports)$/;

export interface Bean {
  declaration: Declaration;
  /** As exact as the source shows it. */
  type: JavaType;
  /** Its names and qualifiers. */
  names: string[];
  isPrimary: boolean;
  /** Registered only under some profile or condition. */
  isConditional: boolean;
}

/** A qualifier annotation of the project's own is given as `@Name`. */
export function qualifiersOf(annotated: Annotated): string[] {
  return annotationsCalled(annotated, 'Qualifier', 'Named').flatMap((annotation) => {
    const { carrier } = annotation;
    const names = annotation.strings('value');
    return names.length === 0 && carrier ? `@${carrier.name}${carrier.strings('value')}` : names;
  });
}

function isConditional(declaration: JavaDeclaration | undefined): boolean {
  if (!declaration) return false;
  return (
    allAnnotationsOf(declaration).some(({ name }) => /^(Conditional|Profile$)/.test(name)) ||
    isConditional(declaration.cls)
  );
}

function annotatedBean(declaration: JavaDeclaration, type: JavaType, given: string[]): Bean {
  const names = [...(given.length > 0 ? given : [decapitalised(declaration.name)]), ...qualifiersOf(declaration)];
  return {
    declaration,
    type,
    names,
    isPrimary: hasAnnotation(declaration, 'Primary'),
    isConditional: isConditional(declaration),
  };
}

export function isComponent(cls: JavaClass): boolean {
  return !cls.isAbstract && hasAnnotation(cls, ...STEREOTYPES);
}

export function isBeanMethod(method: JavaMethod): boolean {
  return isMarked(method, 'Bean');
}

/** One for each type that a `@Bean` method can return. */
export const beansMadeBy = oncePer((method: JavaMethod): Bean[] => {
  const given = annotationsCalled(method, 'Bean').flatMap((annotation) => annotation.strings('value', 'name'));
  const returned = returnedBy(method).map(typeOf);
  const types = returned.map((type) => (isVague(type) || type === NULL ? method.returnType : type));
  return (types.length > 0 ? types : [method.returnType]).map((type) => annotatedBean(method, type, given));
});

export function xmlBean(definition: XmlDefinition): Bean {
  const { cls, beanNames, element, key } = definition;
  const type = cls ? rawType(cls) : namedType(element.attributes.class ?? '');
  const isPrimary = element.attributes.primary === 'true';
  return { declaration: definition, type, names: beanNames, isPrimary, isConditional: !key.startsWith(':') };
}

/** The beans of exactly this class. */
export const beansOf = oncePer((cls: JavaClass): Bean[] => {
  const { codebase } = cls.file;
  const given = annotationsCalled(cls, ...STEREOTYPES).flatMap((annotation) => annotation.strings('value'));
  const made = filesMentioning(codebase, cls.name)
    .filter((file) => file.bytes.includes('@Bean'))
    .flatMap(classesIn)
    .flatMap((configuration) => configuration.writtenMethods)
    .filter((method) => method.node.text.includes(cls.name) && isBeanMethod(method))
    .flatMap(beansMadeBy);
  const declared = xmlDefinitionsOf(codebase).filter(({ element }) => element.attributes.class?.endsWith(cls.name));
  const scanned = isComponent(cls) ? annotatedBean(cls, rawType(cls), given) : undefined;
  return [scanned, ...made, ...declared.map(xmlBean)].filter(isDefined).filter(({ type }) => type.cls === cls);
});

export const beansOfType = oncePer((cls: JavaClass): Bean[] => [cls, ...subclassesOf(cls)].flatMap(beansOf));

/** Registered without a name that the source could use. */
function isImported({ file, name, qualifiedName }: JavaClass): boolean {
  const imported = filesMentioning(file.codebase, name)
    .filter((other) => /@(Import|EnableConfigurationProperties)/.test(other.text))
    .flatMap(classesIn)
    .flatMap((cls) => annotationsCalled(cls, 'Import', 'ImportAutoConfiguration', 'EnableConfigurationProperties'))
    .flatMap((annotation) => literalTypes(annotation.values('value')));
  const inner = xmlDefinitionsOf(file.codebase).flatMap(({ element }) => elementsIn(element));
  return (
    imported.some((type) => type.name === qualifiedName) ||
    inner.some(({ attributes }) => attributes.class === qualifiedName) ||
    file.codebase.read(AUTO_CONFIGURATIONS).some(({ text }) => text.includes(qualifiedName))
  );
}

export const isBean = oncePer(
  (cls: JavaClass): boolean => isComponent(cls) || (!!cls.name && (beansOf(cls).length > 0 || isImported(cls))),
);

/** Whether the class's code runs in a bean: its own, or that of a subclass. */
export function runsInBean(cls: JavaClass): boolean {
  return isBean(cls) || subclassesOf(cls).some(isBean);
}
