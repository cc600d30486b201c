// Kafka, RabbitMQ, RocketMQ and JMS: listeners as entry points, and links from producers to them.
import { unique } from '../../../base/collections.ts';
import type { BlindSpot } from '../../../base/results.ts';
import { type Analyser, type EntryFact, isOldVersion, type Link, type Seed } from '../../analyser.ts';
import { JavaDeclaration } from '../../languages/java/declaration.ts';
import { JavaField } from '../../languages/java/field.ts';
import { JavaMethod } from '../../languages/java/method.ts';
import { UNKNOWN_PART } from '../../requests.ts';
import { weaker } from '../../walk.ts';
import { confidenceAsBean, entryMethods } from '../services/entry-methods.ts';
import { missingSide } from '../services/missing.ts';
import { consumersOf } from './consumers.ts';
import { bindingsOf } from './exchanges.ts';
import { allListeners, listenersAt } from './listeners.ts';
import { feedsAt, linksToSends } from './producers.ts';
import { Send, sendsIn } from './sends.ts';
import { subscriptionsOf } from './subscriptions.ts';

function listenerFacts(method: JavaMethod): EntryFact[] {
  return listenersAt(method).map((listener) => ({
    kind: 'message',
    labels: subscriptionsOf(listener).flatMap(({ name }) => (name.includes(UNKNOWN_PART) ? [] : name)),
    confidence: listener.isInline ? 'likely' : confidenceAsBean(listener.classes),
  }));
}

/** A consumer that passes on a part of what it gets is a producer in turn. */
function linksToConsumers(send: Send): Link[] {
  return consumersOf(send).flatMap(({ listener: { method }, confidence }) => {
    const relays = feedsAt(method).filter(({ ingredients }) =>
      method.parameterNodes.some((node) => ingredients.includes(node)),
    );
    return [method, ...relays.map((feed) => feed.send)].map((to): Link => ({ to, link: 'message', confidence }));
  });
}

/** A sender that waits for the reply depends on its consumer. */
function linksToRequesters(method: JavaMethod): Link[] {
  return (listenersAt(method).length > 0 ? sendsIn(method.file.codebase) : [])
    .filter(({ steps }) => steps[0]?.call.name.includes('AndReceive'))
    .flatMap((send) =>
      consumersOf(send)
        .filter(({ listener }) => listener.method === method)
        .map(
          ({ confidence }): Link => ({
            to: send.site.holder,
            link: 'message',
            confidence,
            line: send.site.call.node.line,
          }),
        ),
    );
}

/** A binding decides what its queue's listeners get. */
function linksToBoundListeners(method: JavaMethod): Link[] {
  const { codebase } = method.file;
  const bindings = method.file.holds(/Binding|queueBind/)
    ? bindingsOf(codebase).filter(({ holder }) => holder === method)
    : [];
  const queues = bindings.flatMap((binding) => binding.queues).filter((name) => !name.includes(UNKNOWN_PART));
  return (queues.length > 0 ? allListeners(codebase) : [])
    .filter((listener) => subscriptionsOf(listener).some(({ name }) => queues.includes(name)))
    .map((listener) => ({ to: listener.method, link: 'message', confidence: 'likely' }));
}

/** The old version matters where the edit takes a message away from its consumers. */
function mayHaveSent(declaration: JavaDeclaration, seed?: Seed): boolean {
  return !isOldVersion(seed) || declaration instanceof JavaField || /send|publish|\bbind/i.test(declaration.node.text);
}

function javaLinks(declaration: JavaDeclaration, seed?: Seed): Link[] {
  if (!mayHaveSent(declaration, seed)) return [];
  // The member that names the address stands for its own send.
  const links = linksToSends(declaration, seed).flatMap((link) =>
    link.to instanceof Send && link.to.site.holder === declaration
      ? linksToConsumers(link.to).map((each) => ({ ...each, confidence: weaker(each.confidence, link.confidence) }))
      : link,
  );
  if (!(declaration instanceof JavaMethod)) return links;
  return [...links, ...linksToRequesters(declaration), ...linksToBoundListeners(declaration)];
}

function sendsMadeBy(member: JavaDeclaration): Send[] {
  return feedsAt(member).flatMap(({ send }) => (send.site.holder === member ? send : []));
}

function unheard(send: Send): BlindSpot[] {
  if (consumersOf(send).some(({ confidence }) => confidence !== 'possible')) return [];
  const addresses = unique(send.addresses.map(({ name, key }) => [name, key].filter(Boolean).join(':')));
  return [missingSide('missingConsumer', addresses.join(', '), send.file, send.site.call.node.line)];
}

export const messaging: Analyser = {
  entryPoints: entryMethods(listenerFacts),
  linksFrom(declaration, seed): Link[] {
    if (declaration instanceof Send) return linksToConsumers(declaration);
    return declaration instanceof JavaDeclaration ? javaLinks(declaration, seed) : [];
  },
  blindSpotsAt: (declaration) =>
    declaration instanceof JavaDeclaration ? sendsMadeBy(declaration).flatMap(unheard) : [],
};
