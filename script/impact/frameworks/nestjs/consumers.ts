// Handlers of events, jobs, messages and timers, and the calls that send to them.
import { oncePer } from '../../../base/collections.ts';
import type { EntryFact, Link } from '../../analyser.ts';
import type { Codebase } from '../../codebase.ts';
import { classOf, mentionsOf } from '../../languages/typescript/classes.ts';
import { linkTo } from '../../languages/typescript/effects.ts';
import { stringsOf, valuesOf } from '../../languages/typescript/evaluate.ts';
import { membersOf } from '../../languages/typescript/members.ts';
import {
  argumentsOf,
  calledName,
  callOf,
  isCall,
  lastName,
  partOf,
  receiverOf,
} from '../../languages/typescript/nodes.ts';
import { methodCallsIn, scriptsWith } from '../../languages/typescript/tree.ts';
import type { Unit } from '../../languages/typescript/unit.ts';
import { methodsIn, unitAt } from '../../languages/typescript/units.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { nestDecorators, optionOf } from './decorators.ts';

const KINDS: [RegExp, string][] = [
  [/^(Cron|Interval|Timeout)$/, 'schedule'],
  [/^(OnEvent|Process|EventPattern|MessagePattern|SubscribeMessage|RabbitSubscribe|RabbitRPC)$/, 'message'],
  [/^(GrpcMethod|GrpcStreamMethod|Query|Mutation|Subscription|ResolveField)$/, 'rpc'],
];

function queuesOf(unit: Unit): string[] {
  return nestDecorators(classOf(unit), /^Processor$/).flatMap((each) => optionOf(each.arguments[0], 'name'));
}

function isWorker(unit: Unit): boolean {
  return unit.name === 'process' && nestDecorators(classOf(unit), /^Processor$/).length > 0;
}

export function consumerFacts(unit: Unit): EntryFact[] {
  if (!unit.isMethod || !unit.file.text.includes('nest')) return [];
  if (isWorker(unit)) return [{ kind: 'message', labels: queuesOf(unit) }];
  if (/^on(ModuleInit|ApplicationBootstrap)$/.test(unit.name)) return [{ kind: 'startup', labels: [] }];
  return KINDS.flatMap(([names, kind]) =>
    nestDecorators(unit.node, names).map(({ name, arguments: [first] }) => {
      const given = optionOf(first, 'name');
      const labels = name === 'Process' ? queuesOf(unit).map((queue) => `${queue} ${given}`.trim()) : given;
      return { kind, labels: labels.length === 0 && kind === 'schedule' ? [lastName(first)].filter(Boolean) : labels };
    }),
  );
}

const consumersIn = oncePer((codebase: Codebase): Unit[] =>
  scriptsWith(codebase, 'nestjs', /@(OnEvent|Processor|EventPattern|MessagePattern)\(/).flatMap(methodsIn),
);

function topicsOf(consumer: Unit, decorator: RegExp): string[] {
  return nestDecorators(consumer.node, decorator).flatMap((each) => optionOf(each.arguments[0], 'cmd'));
}

function hears(pattern: string, topic: string): boolean {
  return pattern === topic || (pattern.endsWith('*') && topic.startsWith(pattern.replace(/\*+$/, '')));
}

function takesJob(consumer: Unit, call: SyntaxNode): boolean {
  const receiver = receiverOf(call);
  const fields = valuesOf(partOf(receiver, 'object')).flatMap((owner) => membersOf(owner, lastName(receiver)));
  const injected = fields.flatMap(({ name }) => nestDecorators(name.parent, /^InjectQueue$/));
  if (!injected.some((each) => stringsOf(each.arguments[0]).some((queue) => queuesOf(consumer).includes(queue))))
    return false;
  const jobs = calledName(call) === 'add' ? stringsOf(argumentsOf(call)[0]) : [];
  const takes = (names: string[]): boolean =>
    jobs.length === 0 || names.length === 0 || names.some((name) => jobs.includes(name));
  return (
    isWorker(consumer) ||
    nestDecorators(consumer.node, /^Process$/).some((each) => takes(optionOf(each.arguments[0], 'name')))
  );
}

/** The consumers of what a changed producer sends. */
export function producerLinks(producer: Unit): Link[] {
  const calls = producer.node
    .descendants()
    .filter((node) => isCall(node) && /^(emit|emitAsync|send|add|addBulk)$/.test(calledName(node)));
  return calls
    .filter((call) => unitAt(call) === producer)
    .flatMap((call) =>
      consumersIn(producer.file.codebase).flatMap((to): Link[] => {
        const listens = (decorator: RegExp): boolean =>
          topicsOf(to, decorator).some((pattern) =>
            optionOf(argumentsOf(call)[0], 'cmd').some((topic) => hears(pattern, topic)),
          );
        if (calledName(call).startsWith('add'))
          return takesJob(to, call) ? [{ to, link: 'message', confidence: 'likely' }] : [];
        if (listens(/^OnEvent$/)) return [{ to, link: 'event', confidence: 'certain' }];
        return listens(/^(Event|Message)Pattern$/) ? [{ to, link: 'message', confidence: 'likely' }] : [];
      }),
    );
}

/** The senders that wait for a handler's answer. */
export function senderLinks(handler: Unit): Link[] {
  if (!handler.isMethod) return [];
  const waiting = (decorator: RegExp, method: string, link: Link['link']): Link[] => {
    const topics = topicsOf(handler, decorator);
    return (topics.length > 0 ? scriptsWith(handler.file.codebase, method, /nestjs/) : [])
      .flatMap((file) => methodCallsIn(file, method))
      .filter((call) =>
        optionOf(argumentsOf(call)[0], 'cmd').some((topic) => topics.some((each) => hears(each, topic))),
      )
      .flatMap((call) => linkTo(call, { link, confidence: 'likely' }));
  };
  const busHandlers = /^(execute|handle)$/.test(handler.name)
    ? nestDecorators(classOf(handler), /^(Command|Query|Events)Handler$/)
    : [];
  const creations = busHandlers
    .flatMap((each) => each.arguments.flatMap((message) => valuesOf(message)))
    .flatMap((message) => (message.kind === 'class' ? mentionsOf(message.node) : []))
    .filter((node) => callOf(node));
  return [
    ...waiting(/^OnEvent$/, 'emitAsync', 'event'),
    ...waiting(/^MessagePattern$/, 'send', 'remote'),
    ...creations.flatMap((node) => linkTo(node, { link: 'event', confidence: 'likely' })),
  ];
}
