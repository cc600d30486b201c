// The advice of aspects, declared by annotations or in XML.

import { oncePer } from '../../../base/collections.ts';
import type { Declaration } from '../../analyser.ts';
import type { Codebase } from '../../codebase.ts';
import { classesMentioning } from '../../languages/java/class-search.ts';
import type { JavaMethod } from '../../languages/java/method.ts';
import type { XmlElement } from '../../xml.ts';
import { elementsIn } from '../../xml.ts';
import { beansOf } from '../spring-beans/beans.ts';
import { marksOf } from '../spring-beans/code.ts';
import { localName, type XmlDefinition, xmlDefinitionsOf } from '../spring-beans/xml.ts';
import { type Resolved, resolvePointcut } from './resolution.ts';

const ADVICE = ['Around', 'Before', 'After', 'AfterReturning', 'AfterThrowing'];
const ADVISOR_METHODS = ['invoke', 'before', 'afterReturning', 'afterThrowing'];

export interface Advice extends Resolved {
  /** The method or the XML element that holds the pointcut. */
  source: Declaration;
  name: string;
}

export const annotatedAdvice = oncePer((method: JavaMethod): Advice[] => {
  return marksOf(method, ...ADVICE).map((annotation) => {
    const text = annotation.strings('pointcut', 'value')[0] ?? '';
    return { source: method, name: method.cls.name, ...resolvePointcut(text, method.file, method) };
  });
});

export const allAnnotatedAdvice = oncePer((codebase: Codebase): Advice[] =>
  classesMentioning(codebase, 'Aspect').flatMap((cls) => cls.writtenMethods.flatMap(annotatedAdvice)),
);

interface XmlAdvice extends Advice {
  /** Absent for an advisor, whose bean implements one of Spring's advice interfaces. */
  methodName?: string;
}

/** `name` is the bean that gives the advice. */
export const xmlAdviceIn = oncePer((source: XmlDefinition): XmlAdvice[] => {
  const elements = localName(source.element) === 'config' ? elementsIn(source.element) : [];
  const adviceAt = ({ attributes }: XmlElement, name: string): XmlAdvice[] => {
    const reference = attributes['pointcut-ref'];
    const text =
      attributes.pointcut ??
      elements.find((each) => reference && each.attributes.id === reference)?.attributes.expression;
    return text || reference
      ? [{ source, name, methodName: attributes.method, ...resolvePointcut(text ?? '', source.file) }]
      : [];
  };
  return elements.flatMap((element) => {
    const { ref, 'advice-ref': advisor } = element.attributes;
    if (advisor) return adviceAt(element, advisor);
    return ref ? elementsIn(element).flatMap((child) => adviceAt(child, ref)) : [];
  });
});

export const allXmlAdvice = oncePer((codebase: Codebase): XmlAdvice[] =>
  xmlDefinitionsOf(codebase).flatMap(xmlAdviceIn),
);

export function xmlAdviceRunning({ file, name, cls }: JavaMethod): Advice[] {
  return allXmlAdvice(file.codebase)
    .filter(({ methodName }) => (methodName ? methodName === name : ADVISOR_METHODS.includes(name)))
    .filter((advice) => beansOf(cls).some(({ names }) => names.includes(advice.name)));
}
