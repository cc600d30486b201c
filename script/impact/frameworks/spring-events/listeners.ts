// Listeners and publishers of events within one application.

import { oncePer, unique } from '../../../base/collections.ts';
import type { Confidence } from '../../../base/results.ts';
import type { Codebase } from '../../codebase.ts';
import { annotationsCalled } from '../../languages/java/annotations.ts';
import { callAt } from '../../languages/java/calls.ts';
import { classesMentioning, filesMentioning } from '../../languages/java/class-search.ts';
import { typeOf } from '../../languages/java/expressions.ts';
import { invocationsIn } from '../../languages/java/mentions.ts';
import type { JavaMethod } from '../../languages/java/method.ts';
import { argumentsOf } from '../../languages/java/nodes.ts';
import { asSupertype, isSameClass, isVague, type JavaType, upperBounds } from '../../languages/java/types.ts';
import type { SourceFile } from '../../source-file.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { shareContext } from '../spring-beans/applications.ts';
import { literalTypes } from '../spring-beans/code.ts';

const LISTENING = ['EventListener', 'TransactionalEventListener', 'ApplicationModuleListener'];
const PUBLISHING = ['publishEvent', 'multicastEvent', 'registerEvent'];

/** Empty if the method is no listener. */
export function eventsHeardBy(method: JavaMethod): JavaType[] {
  if (method.generated || method.isAbstract || method.arity > 1) return [];
  const [annotation] = method.file.holds(/Listener/) ? annotationsCalled(method, ...LISTENING) : [];
  if (!annotation && method.name !== 'onApplicationEvent') return [];
  const listed = literalTypes(annotation?.values('value', 'classes') ?? []);
  return listed.length > 0 ? listed : method.parameters.flatMap(({ type }) => upperBounds(type));
}

export const listenersOf = oncePer((codebase: Codebase): JavaMethod[] =>
  classesMentioning(codebase, ...LISTENING, 'onApplicationEvent')
    .flatMap((cls) => cls.writtenMethods)
    .filter((method) => eventsHeardBy(method).length > 0),
);

const hasEvent = (call: SyntaxNode): boolean => argumentsOf(call).length > 0;

/** A project's own `publishEvent` is a wrapper if it hands on to Spring's, and otherwise another mechanism. */
function isSprings(call: SyntaxNode): boolean {
  return callAt(call).targets.every(({ file }) => /ApplicationContext|ApplicationEventPublisher/.test(file.text));
}

export function publicationsIn(file: SourceFile): SyntaxNode[] {
  return PUBLISHING.flatMap((name) => invocationsIn(file, name))
    .filter(hasEvent)
    .filter(isSprings);
}

export const publicationsOf = oncePer((codebase: Codebase): SyntaxNode[] =>
  unique(PUBLISHING.flatMap((name) => filesMentioning(codebase, name))).flatMap(publicationsIn),
);

/** How sure it is that the listener gets what the call publishes. */
export function hears(listener: JavaMethod, publication: SyntaxNode): Confidence | undefined {
  const event = argumentsOf(publication)[0] as SyntaxNode;
  const sent = typeOf(event);
  const agrees = (view: JavaType | undefined, heard: JavaType): boolean =>
    !!view &&
    view.args.every((given, at) => !given.cls || !heard.args[at]?.cls || !!asSupertype(given, heard.args[at]));
  const heard = eventsHeardBy(listener);
  const isHeard = heard.some((type) => type.name === 'java.lang.Object' || agrees(asSupertype(sent, type), type));
  // A variable of a supertype can hold the event that the listener waits for.
  const mayBeHeard =
    event.type !== 'object_creation_expression' &&
    heard.some((type) => type.cls && (isVague(sent) || (!isSameClass(type, sent) && asSupertype(type, sent))));
  if (!(isHeard || mayBeHeard) || !shareContext(listener.file, publication.file)) return undefined;
  return isHeard ? 'certain' : sent.cls && !sent.cls.isLibrary ? 'likely' : 'possible';
}
