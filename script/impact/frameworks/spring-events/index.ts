import { type Analyser, type EntryFact, isOldVersion, type Link, type Seed } from '../../analyser.ts';
import { hasAnnotation } from '../../languages/java/annotations.ts';
import { JavaMethod } from '../../languages/java/method.ts';
import { argumentsOf } from '../../languages/java/nodes.ts';
import { holderOf } from '../../languages/java/places.ts';
import { simpleName } from '../../languages/java/unit.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { weaker } from '../../walk.ts';
import { runsInBean } from '../spring-beans/beans.ts';
import { nodesIn, onBothSides } from '../spring-beans/code.ts';
import { StandIn } from '../spring-beans/stand-in.ts';
import { eventsHeardBy, hears, listenersOf, publicationsIn, publicationsOf } from './listeners.ts';

/** These mark the start and the end of the application, and no request publishes them. */
const LIFECYCLE_EVENT = /^org\.springframework\.(boot|context)\.|^(Context|Application)\w+Event$/;

function listenerFacts(method: JavaMethod): EntryFact[] {
  const events = eventsHeardBy(method).filter(({ name, cls }) => cls || !LIFECYCLE_EVENT.test(name));
  return events.length > 0 ? [{ kind: 'message', labels: events.map(({ name }) => `event ${simpleName(name)}`) }] : [];
}

/** A listener runs as part of whatever publishes its event. */
function publisherLinks(listener: JavaMethod): Link[] {
  if (eventsHeardBy(listener).length === 0) return [];
  const isDetached = [listener, listener.cls].some((each) => hasAnnotation(each, 'Async'));
  const isRegistered = listener.name === 'onApplicationEvent' || runsInBean(listener.cls);
  const ceiling = !isRegistered ? 'possible' : isDetached ? 'likely' : 'certain';
  return publicationsOf(listener.file.codebase).flatMap((call) => {
    const [confidence, to] = [hears(listener, call), holderOf(call)];
    return confidence && to ? { to, link: 'event', confidence: weaker(confidence, ceiling), line: call.line } : [];
  });
}

/** Whether the edit touches the call, a condition around it, or a variable that goes into the event. */
function isTouched(call: SyntaxNode, method: JavaMethod, { lines, other }: Seed): boolean {
  const names = argumentsOf(call)
    .flatMap((node) => [node, ...node.descendants()])
    .map(({ text }) => text);
  const feeding = nodesIn(method, 'identifier').filter((node) => names.includes(node.text));
  const condition = call.above(({ type }) => type === 'if_statement')?.field('condition');
  const isChanged = ({ line, endLine }: SyntaxNode): boolean => lines.some((each) => line <= each && each <= endLine);
  return !other || [call, ...feeding, ...(condition ? [condition] : [])].some(isChanged);
}

/** A listener that merely gets another event behaves as before for the other publishers. */
function listenerLinks(publisher: JavaMethod, seed: Seed): Link[] {
  if (!/(publish|multicast|register)Event/.test(publisher.node.text)) return [];
  const isGone = (call: SyntaxNode): boolean => !(seed.other as JavaMethod).node.text.includes(call.text);
  return publicationsIn(publisher.file)
    .filter(
      (call) => holderOf(call) === publisher && (isOldVersion(seed) ? isGone(call) : isTouched(call, publisher, seed)),
    )
    .flatMap((call) =>
      listenersOf(publisher.file.codebase).flatMap((listener) => {
        const confidence = hears(listener, call);
        const to = new StandIn(listener, { name: 'receiver', entryPoints: listenerFacts(listener) });
        return confidence ? { to, link: 'event', confidence } : [];
      }),
    );
}

export const springEvents: Analyser = {
  linksFrom: (declaration, seed) => [
    ...onBothSides(declaration, seed, publisherLinks),
    ...(seed && declaration instanceof JavaMethod && !declaration.generated ? listenerLinks(declaration, seed) : []),
  ],
  entryPoints: (declaration) => (declaration instanceof JavaMethod ? listenerFacts(declaration) : []),
};
