// Where a call of a broker's client sends its message.

import type { Call } from '../../languages/java/calls.ts';
import { typeOf } from '../../languages/java/expressions.ts';
import { argumentsOf, calledName } from '../../languages/java/nodes.ts';
import type { SyntaxNode } from '../../syntax.ts';
import type { Frame } from '../services/frames.ts';
import { originsOf } from '../services/origins.ts';
import { OPEN_PART, textsOf } from '../services/texts.ts';
import { settingValues } from '../spring-settings/values.ts';
import { type Broker, JMS, KAFKA, RABBIT, ROCKET, STREAM } from './brokers.ts';
import { boundNames } from './names.ts';

export interface Address {
  /** A topic, a JMS destination or a RabbitMQ exchange. */
  name: string;
  /** RabbitMQ's routing key, or RocketMQ's tag. */
  key?: string;
}

const SEND_OPTION = /PostProcessor|Correlation|ParameterizedTypeReference/;

function addressed(names: string[], keys: (string | undefined)[] = [undefined]): Address[] {
  return names.flatMap((name) => keys.map((key) => ({ name, key })));
}

function byDefault({ node }: Call, setting: string, otherwise: string[]): string[] {
  const values = settingValues(setting, node.file);
  return values.length > 0 ? values : otherwise;
}

/** A record or a message that is made with its topic, and for RocketMQ with its tag. */
function carriedBy(message: SyntaxNode | undefined, hasTag: boolean, outer?: Frame): Address[] {
  return (message ? originsOf({ node: message, frame: outer }) : []).flatMap(({ node, frame, isOpen }) => {
    if (isOpen) return { name: OPEN_PART };
    const header = [node, ...node.descendants()].find((each) =>
      /Headers\.TOPIC$/.test(argumentsOf(each)[0]?.text ?? ''),
    );
    if (header) return addressed(textsOf(argumentsOf(header)[1], frame));
    const [topic, tag, ...rest] = calledName(node) ? [] : argumentsOf(node);
    return addressed(textsOf(topic, frame), hasTag && rest.length > 0 ? textsOf(tag, frame) : undefined);
  });
}

function rabbitAddresses(call: Call, frame?: Frame): Address[] {
  const isOption = (node: SyntaxNode): boolean =>
    node.type === 'lambda_expression' ||
    SEND_OPTION.test(`${typeOf(node).name} ${node.field('type')?.text} ${calledName(node)}`);
  const payloadAt = call.args.findLastIndex((node) => !isOption(node));
  const given = call.args.slice(0, Math.min(payloadAt, 2));
  const [exchange, key] = given.length === 2 ? given : [undefined, given[0]];
  return addressed(
    exchange ? textsOf(exchange, frame) : byDefault(call, 'spring.rabbitmq.template.exchange', ['']),
    key ? textsOf(key, frame) : byDefault(call, 'spring.rabbitmq.template.routing-key', textsOf(undefined)),
  );
}

export function addressesOf(call: Call, broker: Broker, frame?: Frame): Address[] {
  const { name, args, receiver } = call;
  if (broker === RABBIT) return rabbitAddresses(call, frame);
  if (broker === STREAM) return addressed(boundNames(textsOf(args[0], frame), call.node.file));
  if (name === 'sendDefault' || (broker === JMS && args.length === 1)) {
    const setting =
      broker === KAFKA ? 'spring.kafka.template.default-topic' : 'spring.jms.template.default-destination';
    return addressed(byDefault(call, setting, textsOf(undefined)));
  }
  if (args.length === 1 || /Producer/.test(receiver.name)) return carriedBy(args[0], broker === ROCKET, frame);
  // Older versions take the producer's group first.
  const destination = args[Number(name === 'sendMessageInTransaction' && args.length === 4)];
  return textsOf(destination, frame).map((text) => {
    const [, topic = text, key] = (broker === ROCKET && text.match(/^((?:\$\{.*?\}|[^:])*):(.*)$/)) || [];
    return { name: topic, key };
  });
}
