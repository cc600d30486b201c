// What a listener listens to.

import { oncePer } from '../../../base/collections.ts';
import { Annotation } from '../../languages/java/annotations.ts';
import { argumentsOf, calledName } from '../../languages/java/nodes.ts';
import { mentionsOfClass } from '../../languages/java/uses.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { propertyOf } from '../services/spring-xml.ts';
import { ROCKET, STREAM } from './brokers.ts';
import { functionDestinations, type Listener } from './listeners.ts';
import { boundNames, namesAt, namesIn } from './names.ts';

const SUBSCRIBES = /^(subscribe|(set|add)Queue(Name)?s|setDestination(Name)?|basicConsume|create(Container|Consumer))$/;

export interface Subscription {
  /** A topic or a queue. */
  name: string;
  isPattern?: boolean;
  /** The RocketMQ tags that it is limited to. */
  tags?: string[];
}

export function nestedIn(annotation: Annotation, ...attributes: string[]): Annotation[] {
  return annotation.values(...attributes).map((node) => new Annotation(node));
}

/** A `@Queue` without a name is made for this listener alone. */
export function queueNamesOf(queue: Annotation): string[] {
  const names = namesAt(queue.values('value', 'name')).filter(Boolean);
  return names.length > 0 ? names : [`${queue.node.file.baseName}:${queue.node.line}`];
}

function tagsIn(expression: SyntaxNode[]): string[] | undefined {
  const tags = namesAt(expression).flatMap((text) => text.split(/\s*\|\|\s*/));
  return tags.length > 0 && tags.every((tag) => /^[\w.-]+$/.test(tag)) ? tags : undefined;
}

function annotated(annotation: Annotation): Subscription[] {
  const destinations = nestedIn(annotation, 'activationConfig')
    .filter((property) => /^destination(Lookup)?$/.test(property.strings('propertyName')[0] ?? ''))
    .flatMap((property) => property.values('propertyValue'));
  const partitions = nestedIn(annotation, 'topicPartitions').flatMap((each) => each.values('topic'));
  const plain = annotation.values('topics', 'topic', 'queues', 'destination', 'mappedName');
  const queues = [
    ...nestedIn(annotation, 'queuesToDeclare'),
    ...nestedIn(annotation, 'bindings').flatMap((binding) => nestedIn(binding, 'value')),
  ];
  const tags = tagsIn(annotation.values('selectorExpression', 'tag'));
  return [
    ...[...namesAt([...plain, ...partitions, ...destinations]), ...queues.flatMap(queueNamesOf)].map((name) => ({
      name,
      tags,
    })),
    ...namesAt(annotation.values('topicPattern')).map((name) => ({ name, isPattern: true })),
  ];
}

function subscribedIn(code: SyntaxNode, { broker }: Listener): Subscription[] {
  return code
    .descendants()
    .filter((node) => SUBSCRIBES.test(calledName(node)) || node.field('type')?.text === 'ContainerProperties')
    .flatMap((call) => {
      const args = argumentsOf(call);
      const names = namesAt(/subscribe|Consume/.test(calledName(call)) ? args.slice(0, 1) : args);
      const tags = broker === ROCKET ? tagsIn(args.slice(1, 2)) : undefined;
      return names.map((name) => ({ name, tags, isPattern: args[0]?.text.startsWith('Pattern.') }));
    });
}

/** Where the listener is handed to its container, or else anywhere in the class that runs the container. */
function registered(listener: Listener): Subscription[] {
  const { method, classes, isInline } = listener;
  const holders = isInline ? [method] : classes.flatMap(mentionsOfClass).map(({ holder }) => holder);
  const near = holders.flatMap(({ node }) => subscribedIn(node, listener));
  return near.length > 0 ? near : holders.flatMap(({ cls }) => (cls ? subscribedIn(cls.node, listener) : []));
}

export const subscriptionsOf = oncePer((listener: Listener): Subscription[] => {
  const { annotations, tags, broker, method } = listener;
  if (broker === STREAM) {
    const bindings = namesAt(annotations.flatMap((each) => each.values('value', 'target')));
    return [...boundNames(bindings, method.file), ...functionDestinations(method)].map((name) => ({ name }));
  }
  if (annotations.length + tags.length === 0) return registered(listener);
  const described = tags.flatMap((tag) => {
    const { queues, destination, 'queue-names': queueNames } = tag.attributes;
    const given =
      queueNames ?? queues ?? destination ?? propertyOf(tag, 'destinationName') ?? propertyOf(tag, 'queueNames');
    return given?.split(/\s*,\s*/).flatMap((name) => namesIn(name, tag.file)) ?? [];
  });
  return [...annotations.flatMap(annotated), ...described.map((name) => ({ name }))];
});
