// Each send is a node of the walk: what decides its message leads to it, and it leads to the consumers.
import { LIMITS } from '../../../../constants/limits.ts';
import { oncePer } from '../../../base/collections.ts';

import type { Codebase } from '../../codebase.ts';
import { JavaMethod } from '../../languages/java/method.ts';
import { UNKNOWN_PART } from '../../requests.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { isKindOf } from '../services/library-types.ts';
import { OPEN_PART } from '../services/texts.ts';
import { callsNear, type Step, sitesOf, stepsCalling } from '../services/wrappers.ts';
import { StandIn } from '../spring-beans/stand-in.ts';
import { type Address, addressesOf } from './addresses.ts';
import { BROKERS, type Broker } from './brokers.ts';
import { ingredientsOf } from './ingredients.ts';

/** Shown as the member that names the address. */
export class Send extends StandIn {
  /** The step that names the address. */
  readonly site: Step;

  constructor(
    readonly broker: Broker,
    /** From the client's call outwards, through the project's wrappers. */
    readonly steps: Step[],
    readonly addresses: Address[],
  ) {
    const site = steps.at(-1) as Step;
    super(site.holder, { name: `send at ${steps.map(({ call }) => call.node.start)}` });
    this.site = site;
  }
}

/** A member that makes a send, or that hands the maker a part of the message. */
export interface Feed extends Step {
  send: Send;
  ingredients: SyntaxNode[];
}

export const sendsIn = oncePer((codebase: Codebase): Send[] =>
  BROKERS.flatMap((broker) =>
    callsNear(codebase, broker.senders, broker.sends)
      .filter(({ receiver, node }) => isKindOf(receiver, broker.senders, node.file))
      .flatMap((call) =>
        sitesOf(
          call,
          (frame) => addressesOf(call, broker, frame),
          ({ name, key }) => `${name}${key}`.includes(OPEN_PART),
        ),
      )
      .map(({ steps, addresses }) => {
        const closed = (text: string): string => text.replaceAll(OPEN_PART, UNKNOWN_PART);
        return new Send(
          broker,
          steps,
          addresses.map(({ name, key }) => ({ name: closed(name), key: key && closed(key) })),
        );
      }),
  ),
);

export function feedsOf(send: Send): Feed[] {
  const feed = (step: Step, inputs: SyntaxNode[]): Feed => ({
    ...step,
    send,
    ingredients: ingredientsOf(step.call.node, inputs),
  });
  const withCallers = (inner: Feed, depth: number): Feed[] => {
    const { holder, ingredients } = inner;
    if (!(holder instanceof JavaMethod) || depth >= LIMITS.wrapperDepth) return [inner];
    const passed = holder.parameterNodes.map((parameter) => ingredients.includes(parameter));
    const callers = passed.includes(true) || depth === 0 ? stepsCalling(holder) : [];
    const outer = callers.map((step) =>
      feed(
        step,
        step.call.args.filter((_, at) => passed[at]),
      ),
    );
    return [inner, ...outer.flatMap((each) => withCallers(each, depth + 1))];
  };
  const own = send.steps.map((step) => feed(step, step.call.args));
  return [...own.slice(0, -1), ...withCallers(own.at(-1) as Feed, 0)];
}
