// A signal's receivers run inside the code that sends it.
import type { Link } from '../../analyser.ts';
import { lineageOf } from '../../languages/python/classes.ts';
import { valuesOf } from '../../languages/python/expressions.ts';
import { moduleOf } from '../../languages/python/module.ts';
import { argumentOf, argumentsOf, decoratorsOf, lastName, receiverOf } from '../../languages/python/nodes.ts';
import { listedIn, originsOf, textOf } from '../../languages/python/origins.ts';
import { attributesNamed } from '../../languages/python/search.ts';
import { handoversOf } from '../../languages/python/uses.ts';
import { isObject } from '../../languages/python/values.ts';
import type { Definition } from '../../languages/shared/definition.ts';
import type { SyntaxNode } from '../../syntax.ts';

const CONNECT = /connect/;
const SAVES = ['save', 'create', 'get_or_create', 'update_or_create', 'asave', 'acreate'];
const DELETES = ['delete', 'adelete'];

/** The call `signal.connect(receiver)` in which the node is the receiver. */
export function connectionAt(node: SyntaxNode): SyntaxNode | undefined {
  const call = node.parent?.parent;
  return call?.type === 'call' && lastName(call) === 'connect' && argumentsOf(call)[0] === node ? call : undefined;
}

export function linksToSenders(receiver: Definition): Link[] {
  if (receiver.kind !== 'function' && receiver.kind !== 'method') return [];
  const decorated = decoratorsOf(receiver.node).filter((decorator) => lastName(decorator) === 'receiver');
  const connected = handoversOf(receiver, CONNECT).flatMap(({ node }) => connectionAt(node) ?? []);
  const senders = [...decorated, ...connected].flatMap((call) => {
    const signals = decorated.includes(call) ? argumentsOf(call)[0] : receiverOf(call);
    return listedIn(signals).flatMap((signal) => sendersOf(signal, argumentOf(call, 'sender')));
  });
  return senders.flatMap((node) =>
    moduleOf(node.file)
      .definitionsAt(node)
      .map((to): Link => ({ to, link: 'event', confidence: 'likely', line: node.line })),
  );
}

function sendersOf(signal: SyntaxNode, sender: SyntaxNode | undefined): SyntaxNode[] {
  const calls = (methods: string[]): SyntaxNode[] =>
    methods.flatMap((name) => attributesNamed(name, signal.file.codebase));
  const [, event] = lastName(signal).match(/^(?:pre|post)_(save|delete)$/) ?? [];
  if (!event) {
    const origins = originsOf(signal);
    return calls(['send', 'send_robust']).filter((call) =>
      originsOf(receiverOf(call)).some((each) => origins.includes(each)),
    );
  }
  const model = textOf(sender)?.replace(/.*\./, '') ?? valuesOf(sender).find(isObject)?.definition.name;
  const isModel = ({ definition }: { definition: Definition }): boolean =>
    !model || lineageOf(definition).some(({ name }) => name === model);
  return calls(event === 'save' ? SAVES : DELETES).filter((call) =>
    valuesOf(receiverOf(call)).filter(isObject).some(isModel),
  );
}
