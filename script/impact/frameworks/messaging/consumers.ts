// The listeners that get a send's message.
import { oncePer } from '../../../base/collections.ts';
import { CONFIDENCES, type Confidence } from '../../../base/results.ts';
import { typeOf } from '../../languages/java/expressions.ts';
import { hierarchyOf } from '../../languages/java/members.ts';
import { UNKNOWN_PART } from '../../requests.ts';
import { weaker } from '../../walk.ts';
import type { Address } from './addresses.ts';
import { RABBIT } from './brokers.ts';
import { queuesReached } from './exchanges.ts';
import { allListeners, type Listener } from './listeners.ts';
import { matchName } from './names.ts';
import type { Send } from './sends.ts';
import { type Subscription, subscriptionsOf } from './subscriptions.ts';

export interface Consumer {
  listener: Listener;
  confidence: Confidence;
}

/** Only the common wildcards count, so that no pattern from the source is ever run. */
function matchPattern(name: string, pattern: string): Confidence | undefined {
  const shapes = pattern.replace(/^\^|\$$/g, '').split('|');
  const wild = /(?:\[[^\]]*\]|\\[dw]|(?<!\\)\.)[*+]|\*$/g;
  return shapes.some((shape) => matchName(name, shape.replace(wild, UNKNOWN_PART).replaceAll('\\', '')))
    ? 'likely'
    : undefined;
}

function matchTopic({ name, key }: Address, { name: heard, isPattern, tags }: Subscription): Confidence | undefined {
  const named = isPattern ? matchPattern(name, heard) : matchName(name, heard);
  if (!named || !tags || (key && tags.includes(key))) return named;
  return key?.includes(UNKNOWN_PART) ? 'possible' : undefined;
}

/** Of a class's handlers, the one whose parameter takes the payload gets the message. */
function isTakenBySibling({ method, annotations }: Listener, { site }: Send, siblings: Listener[]): boolean {
  const sent = site.call.args.flatMap((argument) => typeOf(argument).cls ?? []).filter(({ isLibrary }) => !isLibrary);
  const names = sent.flatMap(hierarchyOf).map(({ name }) => name);
  const takes = (handler: Listener['method']): boolean =>
    handler.parameters.some(({ type }) => type.cls && !type.cls.isLibrary && names.includes(type.cls.name));
  const isShared = (other: Listener): boolean => other.annotations.some((each) => annotations.includes(each));
  return !takes(method) && siblings.some((other) => isShared(other) && takes(other.method));
}

export const consumersOf = oncePer((send: Send): Consumer[] => {
  const { broker, addresses, file } = send;
  const deliveries = addresses.flatMap((address): [Address, Confidence][] => {
    if (broker !== RABBIT) return [[address, 'likely']];
    return [...queuesReached(address.name, address.key ?? '', file.codebase)].map(([name, level]) => [{ name }, level]);
  });
  const listeners = allListeners(file.codebase).filter((listener) => listener.broker === broker);
  return listeners.flatMap((listener) => {
    const levels = subscriptionsOf(listener).flatMap((subscription) =>
      deliveries.flatMap(([address, level]) => {
        const matched = matchTopic(address, subscription);
        return matched ? weaker(matched, level) : [];
      }),
    );
    const confidence = CONFIDENCES.find((level) => levels.includes(level));
    return confidence && !isTakenBySibling(listener, send, listeners) ? { listener, confidence } : [];
  });
});
