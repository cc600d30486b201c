// RabbitMQ's routing: from an exchange and a key, through bindings and dead letters, to queues.

import { oncePer } from '../../../base/collections.ts';
import type { Confidence } from '../../../base/results.ts';
import type { Codebase } from '../../codebase.ts';
import type { Annotation } from '../../languages/java/annotations.ts';
import { filesMentioning } from '../../languages/java/class-search.ts';
import type { JavaDeclaration } from '../../languages/java/declaration.ts';
import { identifiersIn, invocationsIn } from '../../languages/java/mentions.ts';
import { argumentsOf, calledName } from '../../languages/java/nodes.ts';
import { holderOf } from '../../languages/java/places.ts';
import { UNKNOWN_PART } from '../../requests.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { weaker } from '../../walk.ts';
import { textsOf } from '../services/texts.ts';
import { chainedAfter } from '../spring-beans/code.ts';
import { allListeners } from './listeners.ts';
import { matchName, namesAt } from './names.ts';
import { nestedIn, queueNamesOf } from './subscriptions.ts';

/** Leads from exchanges to a queue, or for dead letters from a queue to exchanges. */
interface Binding {
  exchanges: string[];
  /** None where any key will do, or where a dead letter keeps its own. */
  keys: string[];
  queues: string[];
  holder?: JavaDeclaration;
}

function callsOf(codebase: Codebase, word: string, name: string): SyntaxNode[] {
  return filesMentioning(codebase, word).flatMap((file) => invocationsIn(file, name));
}

function bindingAt(place: SyntaxNode, queue?: SyntaxNode, exchange?: SyntaxNode, key?: SyntaxNode): Binding {
  const keys = key ? textsOf(key).filter(Boolean) : [];
  return { queues: textsOf(queue), exchanges: textsOf(exchange), keys, holder: holderOf(place) };
}

function annotatedBinding(binding: Annotation): Binding {
  const [exchange] = nestedIn(binding, 'exchange');
  const ignoresKey = /fanout|headers/i.test(exchange?.written('type')?.text ?? '');
  return {
    queues: nestedIn(binding, 'value').flatMap(queueNamesOf),
    exchanges: namesAt(exchange?.values('value', 'name') ?? []),
    keys: ignoresKey ? [] : namesAt(binding.values('key')),
  };
}

export const bindingsOf = oncePer((codebase: Codebase): Binding[] => {
  const built = callsOf(codebase, 'BindingBuilder', 'bind').map((bind) => {
    const [to, key] = chainedAfter(bind);
    return bindingAt(
      bind,
      argumentsOf(bind)[0],
      argumentsOf(to)[0],
      calledName(key) === 'with' ? argumentsOf(key)[0] : undefined,
    );
  });
  const constructed = filesMentioning(codebase, 'DestinationType')
    .flatMap((file) => identifiersIn(file, 'Binding'))
    .flatMap(({ parent }) => {
      const [queue, , exchange, key] = argumentsOf(parent);
      return parent && key ? bindingAt(parent, queue, exchange, key) : [];
    });
  const declared = callsOf(codebase, 'queueBind', 'queueBind').map((call) => bindingAt(call, ...argumentsOf(call)));
  const annotations =
    filesMentioning(codebase, 'QueueBinding').length > 0
      ? allListeners(codebase).flatMap((each) => each.annotations)
      : [];
  const annotated = annotations.flatMap((each) => nestedIn(each, 'bindings')).map(annotatedBinding);
  return [...built, ...constructed, ...declared, ...annotated];
});

/** The value of a queue's argument, given by its name or through the builder's method. */
function queueArgument(code: SyntaxNode[], name: string, method: string): string[] {
  return code.flatMap((node) => {
    const args = argumentsOf(node);
    const at = args.findIndex((argument) => /dead|DL/i.test(argument.text) && textsOf(argument).includes(name));
    return calledName(node) === method || at >= 0 ? textsOf(args[at + 1]) : [];
  });
}

const deadLettersOf = oncePer((codebase: Codebase): Binding[] => {
  const files = new Set([...filesMentioning(codebase, 'QueueBuilder'), ...filesMentioning(codebase, 'amqp')]);
  return [...files]
    .filter(({ text }) => /dead.?letter/i.test(text))
    .flatMap((file) => [...identifiersIn(file, 'QueueBuilder'), ...identifiersIn(file, 'Queue')])
    .flatMap(({ parent: creation }) => {
      const holder = creation && argumentsOf(creation).length > 0 ? holderOf(creation) : undefined;
      if (!creation || !holder) return [];
      const chain = chainedAfter(creation);
      const code = chain.some(({ text }) => /dead.?letter/i.test(text)) ? chain : holder.node.descendants();
      const exchanges = queueArgument(code, 'x-dead-letter-exchange', 'deadLetterExchange');
      const keys = queueArgument(code, 'x-dead-letter-routing-key', 'deadLetterRoutingKey');
      return { queues: textsOf(creation), exchanges, keys, holder };
    });
});

function matchKey(key: string, { keys }: Binding): Confidence | undefined {
  const matches = (pattern: string): boolean => {
    const words = pattern
      .split('.')
      .map((word) => (word === '#' ? '(\\.[^.]*)*' : `\\.${word === '*' ? '[^.]+' : word.replace(/\W/g, '\\$&')}`));
    return new RegExp(`^${words.join('')}$`).test(`.${key}`);
  };
  if (keys.length === 0 || keys.some(matches)) return 'likely';
  return key === UNKNOWN_PART || keys.some((each) => each === UNKNOWN_PART || matchName(key, each))
    ? 'possible'
    : undefined;
}

/** The queues that get a message, each with how surely it does. */
export function queuesReached(exchange: string, key: string, codebase: Codebase): Map<string, Confidence> {
  const reached = new Map<string, Confidence>();
  const deliver = (queue: string, routedBy: string, confidence: Confidence): void => {
    if (reached.get(queue) === 'likely' || reached.get(queue) === confidence) return;
    reached.set(queue, confidence);
    for (const { exchanges, keys } of deadLettersOf(codebase).filter(({ queues }) =>
      queues.some((each) => matchName(queue, each)),
    )) {
      for (const next of exchanges) publish(next, keys[0] ?? routedBy, confidence);
    }
  };
  const publish = (to: string, routedBy: string, confidence: Confidence): void => {
    // The default exchange leads to the queue that the key names.
    if (to === '') deliver(routedBy, routedBy, confidence);
    const bindings = bindingsOf(codebase).filter(({ exchanges }) => exchanges.some((each) => matchName(to, each)));
    // Whatever the key turns out to be, it is meant for the one queue that the exchange has.
    const hasOneQueue = new Set(bindings.flatMap(({ queues }) => queues)).size === 1;
    for (const binding of bindings) {
      const named = binding.exchanges.map((each) => matchName(to, each)).find(Boolean);
      const matched = matchKey(routedBy, binding);
      const keyed = matched && hasOneQueue ? 'likely' : matched;
      if (named && keyed)
        for (const queue of binding.queues) deliver(queue, routedBy, [named, keyed].reduce(weaker, confidence));
    }
  };
  publish(exchange, key, 'likely');
  return reached;
}
