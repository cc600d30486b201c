// The methods that a broker calls.

import { isDefined, oncePer, unique } from '../../../base/collections.ts';
import type { Codebase } from '../../codebase.ts';
import { type Annotated, Annotation, allAnnotationsOf, hasAnnotation } from '../../languages/java/annotations.ts';
import { callAt } from '../../languages/java/calls.ts';
import type { JavaClass } from '../../languages/java/class.ts';
import { classesMentioning, filesMentioning } from '../../languages/java/class-search.ts';
import { hierarchyOf, overriddenBy, subclassesOf } from '../../languages/java/members.ts';
import { invocationsIn } from '../../languages/java/mentions.ts';
import type { JavaMethod } from '../../languages/java/method.ts';
import { argumentsOf } from '../../languages/java/nodes.ts';
import { classesIn, holderOf } from '../../languages/java/places.ts';
import { classesCalledBack, classesRunning, filesNaming, isKindOf } from '../services/library-types.ts';
import { classesReferredTo, propertyOf, refersTo, type Tag, tagFinder } from '../services/spring-xml.ts';
import { isBeanMethod } from '../spring-beans/beans.ts';
import { BROKERS, type Broker, JMS, RABBIT } from './brokers.ts';
import { destinationsOf } from './names.ts';

/** These take a listener, unless they poll. */
const RECEIVES = /\b(registerMessageListener|setMessageListener|basicConsume|subscribe|poll)(?=\s*\()/g;

export interface Listener {
  method: JavaMethod;
  broker: Broker;
  classes: JavaClass[];
  /** Where it is registered. Neither has any if code does that. */
  annotations: Annotation[];
  tags: Tag[];
  /** The method polls, or holds its listener as a lambda or an anonymous class. */
  isInline?: boolean;
}

const listenerTags = tagFinder('listener', ({ name, attributes }) => /(^|:)listener$/.test(name) && !!attributes.ref);
const containerTags = tagFinder('messageListener', ({ attributes }) =>
  /ListenerContainer$/.test(attributes.class ?? ''),
);
const allTags = oncePer((codebase: Codebase): Tag[] => [...listenerTags(codebase), ...containerTags(codebase)]);

const beanOf = (tag: Tag): string | undefined => tag.attributes.ref ?? propertyOf(tag, 'messageListener');

function tagsFor(method: JavaMethod, broker: Broker): Tag[] {
  return allTags(method.file.codebase).filter((tag) => {
    const { method: name = 'onMessage', destination, class: container = '' } = tag.attributes;
    if (name !== method.name || broker !== (destination || container.includes('jms') ? JMS : RABBIT)) return false;
    return classesRunning(method).some((cls) => refersTo(tag, beanOf(tag), cls));
  });
}

function listenerAnnotations(annotated: Annotated, { listener }: Broker): Annotation[] {
  return allAnnotationsOf(annotated).flatMap((annotation) => {
    if (annotation.name === `${listener[0]}s`) return annotation.values('value').map((node) => new Annotation(node));
    return listener.includes(annotation.name) && !annotation.declaration ? annotation : [];
  });
}

/** A `@Bean` function to whose input a setting binds a destination. */
export function functionDestinations(method: JavaMethod): string[] {
  const isFunction = isBeanMethod(method) && /\.(Consumer|Function)$/.test(method.returnType.name);
  return isFunction ? destinationsOf(`${method.name}-in-0`, method.file) : [];
}

function receivesInline(method: JavaMethod, { receivers }: Broker): boolean {
  if (!receivers) return functionDestinations(method).length > 0;
  return (method.body?.text.match(RECEIVES) ?? [])
    .flatMap((name) => invocationsIn(method.file, name))
    .filter((node) => holderOf(node) === method && isKindOf(callAt(node).receiver, receivers, method.file))
    .some(
      (node) =>
        callAt(node).name === 'poll' ||
        (argumentsOf(node).length > 0 && /->|::|\bnew \w+\([^)]*\)\s*\{/.test(method.node.text)),
    );
}

function listenerFor(method: JavaMethod, broker: Broker): Listener[] {
  const annotations = [method, ...overriddenBy(method)].flatMap((each) => listenerAnnotations(each, broker));
  const tags = tagsFor(method, broker);
  const found = { method, broker, annotations, tags };
  if (annotations.length + tags.length > 0) return [{ ...found, classes: classesRunning(method) }];
  const isHandler = broker.handler && hasAnnotation(method, broker.handler);
  const classes = isHandler
    ? classesRunning(method)
    : broker.callback
      ? classesCalledBack(method, broker.callback)
      : [];
  const onClasses = classes.flatMap(hierarchyOf).flatMap((cls) => listenerAnnotations(cls, broker));
  if ((isHandler ? onClasses : classes).length > 0) return [{ ...found, classes, annotations: onClasses }];
  return receivesInline(method, broker) ? [{ ...found, classes, isInline: true }] : [];
}

export const listenersAt = oncePer((method: JavaMethod): Listener[] =>
  method.body ? BROKERS.flatMap((broker) => listenerFor(method, broker)) : [],
);

export const allListeners = oncePer((codebase: Codebase): Listener[] => {
  const files = BROKERS.flatMap(({ callback, receivers }) => [callback, receivers].filter(isDefined)).flatMap((types) =>
    filesNaming(codebase, types),
  );
  const words = BROKERS.flatMap(({ listener }) => listener);
  const functions = filesMentioning(codebase, 'Bean').filter(({ text }) => /\b(Consumer|Function)</.test(text));
  const marked = [...classesMentioning(codebase, ...words), ...[...files, ...functions].flatMap(classesIn)];
  const composed = marked.filter(({ kind }) => kind === 'annotation').map(({ name }) => name);
  const described = allTags(codebase).flatMap((tag) => classesReferredTo(tag, beanOf(tag)));
  const classes = [...marked, ...classesMentioning(codebase, ...composed), ...described];
  return unique(classes.flatMap((cls) => [...hierarchyOf(cls), ...(cls.isAbstract ? subclassesOf(cls) : [])]))
    .flatMap((cls) => (cls.isLibrary ? [] : cls.writtenMethods))
    .flatMap(listenersAt);
});
