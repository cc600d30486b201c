// The methods that a broker calls.
import { oncePer } from '../../../base/collections.ts';
import { type Annotated, Annotation, annotationsCalled, hasAnnotation } from '../../languages/java/annotations.ts';
import type { JavaClass } from '../../languages/java/class.ts';
import { hierarchyOf, overriddenBy } from '../../languages/java/members.ts';
import type { JavaMethod } from '../../languages/java/method.ts';
import { classesCalledBack, classesRunning } from '../services/library-types.ts';
import { BROKERS, type Broker } from './brokers.ts';

export interface Listener {
  method: JavaMethod;
  broker: Broker;
  classes: JavaClass[];
  /** None for a listener that is registered in code or XML. */
  annotations: Annotation[];
}

function listenerAnnotations(annotated: Annotated, broker: Broker): Annotation[] {
  return Object.keys(broker.listeners).flatMap((name) => [
    ...annotationsCalled(annotated, name),
    ...annotationsCalled(annotated, `${name}s`).flatMap((list) =>
      list.values('value').map((node) => new Annotation(node)),
    ),
  ]);
}

function listenerFor(method: JavaMethod, broker: Broker): Listener[] {
  const own = [method, ...overriddenBy(method)].flatMap((each) => listenerAnnotations(each, broker));
  if (own.length > 0) return [{ method, broker, classes: classesRunning(method), annotations: own }];
  const isHandler = broker.handler && hasAnnotation(method, broker.handler);
  const classes = isHandler
    ? classesRunning(method)
    : broker.callback
      ? classesCalledBack(method, broker.callback)
      : [];
  const annotations = classes.flatMap(hierarchyOf).flatMap((cls) => listenerAnnotations(cls, broker));
  return (isHandler ? annotations : classes).length > 0 ? [{ method, broker, classes, annotations }] : [];
}

export const listenersAt = oncePer((method: JavaMethod): Listener[] =>
  method.body ? BROKERS.flatMap((broker) => listenerFor(method, broker)) : [],
);
