// Calls of RestTemplate, WebClient and RestClient.

import { oncePer, unique } from '../../../base/collections.ts';
import type { Codebase } from '../../codebase.ts';
import type { Call } from '../../languages/java/calls.ts';
import { typeOf } from '../../languages/java/expressions.ts';
import { argumentsOf, calledName } from '../../languages/java/nodes.ts';
import { UNKNOWN_PART } from '../../requests.ts';
import type { SyntaxNode } from '../../syntax.ts';
import type { Frame } from '../services/frames.ts';
import { isKindOf, type LibraryTypes } from '../services/library-types.ts';
import { originsOf } from '../services/origins.ts';
import { concatenated, OPEN_PART, textsOf } from '../services/texts.ts';
import { callsNear, type Step, sitesOf } from '../services/wrappers.ts';
import { asUrl, type ClientCall, hintIn } from './request.ts';

const TEMPLATES: LibraryTypes = {
  from: /springframework/,
  names: ['RestTemplate', 'RestOperations', 'OAuth2RestTemplate', 'OAuth2RestOperations', 'AsyncRestTemplate'],
};
const TEMPLATE_METHODS = [
  ...['getForObject', 'getForEntity', 'postForObject', 'postForEntity', 'postForLocation', 'patchForObject'],
  ...['headForHeaders', 'optionsForAllow', 'put', 'delete', 'exchange', 'execute'],
];
const FLUENT_CLIENTS: LibraryTypes = { from: /springframework/, names: ['WebClient', 'RestClient'] };
const VERB = /^(get|post|put|patch|delete|head|options)(?=For|$)/i;

interface Address {
  verb?: string;
  url: string;
}

function verbsOf(node: SyntaxNode | undefined, frame?: Frame): (string | undefined)[] {
  return textsOf(node, frame).map((text) =>
    text === OPEN_PART ? text : text.replace(/.*[{.]|\}/g, '').match(VERB)?.[0],
  );
}

function addresses(
  verbs: (string | undefined)[],
  client: SyntaxNode | undefined,
  urls: string[],
  frame?: Frame,
): Address[] {
  // A client that is handed in says nothing of the path.
  const bases = textsOf(client, frame).map((base) =>
    base.includes('/') ? base : base.replaceAll(OPEN_PART, UNKNOWN_PART),
  );
  const whole = urls.flatMap((url) =>
    /^((\w*:)?\/\/|\$\{)/.test(url) ? url : concatenated(bases, [url.replace(/^(?=\w)/, '/')]),
  );
  return verbs.flatMap((verb) => whole.map((url) => ({ verb: verb?.toUpperCase(), url })));
}

/** The last `get(…)`, `post(…)` or `method(…)` of a chain. */
function verbStepOf(node: SyntaxNode | undefined): SyntaxNode | undefined {
  const name = calledName(node);
  return !name || name === 'method' || VERB.test(name) ? node : verbStepOf(node?.field('object'));
}

function entityAddresses(entity: SyntaxNode, client: SyntaxNode | undefined, outer?: Frame): Address[] {
  return originsOf({ node: entity, frame: outer }).flatMap(({ node, frame }) => {
    const step = verbStepOf(node);
    const args = argumentsOf(step);
    const verbAt = args.findIndex((argument) => /HttpMethod/.test(`${argument.text} ${typeOf(argument).name}`));
    const verbs = verbAt >= 0 ? verbsOf(args[verbAt], frame) : [calledName(step).match(VERB)?.[0]];
    return addresses(verbs, client, textsOf(args[verbAt + 1], frame), outer);
  });
}

function templateAddresses({ name, args, node }: Call, frame?: Frame): Address[] {
  const [client, named] = [node.field('object'), name.match(VERB)?.[0]];
  if (!named && args.length === 2) return entityAddresses(args[0] as SyntaxNode, client, frame);
  return addresses(named ? [named] : verbsOf(args[1], frame), client, textsOf(args[0], frame), frame);
}

/** `call` is the `uri(…)` of a fluent client. */
function fluentAddresses({ args, node }: Call, outer?: Frame): Address[] {
  const object = node.field('object');
  return (object ? originsOf({ node: object, frame: outer }) : []).flatMap(({ node: step, frame }) => {
    const name = calledName(step);
    const verbs = name === 'method' ? verbsOf(argumentsOf(step)[0], frame) : name.match(VERB)?.slice(0, 1);
    return verbs ? addresses(verbs, step.field('object'), textsOf(args[0], outer), frame) : [];
  });
}

/** A parameter after a fixed segment is a path variable; only the nearest callers are asked if it is a word. */
function isOpen({ verb, url }: Address, wrappers: number): boolean {
  const path = url.replace(/^(\w*:)?\/\/[^/]*(?=\/)|\?.*/gs, '');
  const variables = /\/(?!(?:api|v\d+)\/)[\w-]+(\/\uE000)+/g;
  return verb === OPEN_PART || (wrappers > 0 ? path.replace(variables, '/') : path).includes(OPEN_PART);
}

/** A wrapper may switch over the verb that it is given, and then makes only the call of that verb. */
function isChosen({ verb }: Address, steps: Step[]): boolean {
  const given = steps
    .slice(1)
    .flatMap(({ call }) => call.args.flatMap(({ text }) => text.match(/^HttpMethod\.(\w+)$/)?.[1] ?? []));
  return !verb || given.length === 0 || given.includes(verb);
}

function clientCalls(call: Call, read: (call: Call, frame?: Frame) => Address[]): ClientCall[] {
  return sitesOf(call, (frame) => read(call, frame), isOpen).flatMap(({ steps, addresses: found }) => {
    const { holder, call: outermost } = steps.at(-1) as Step;
    const requests = found
      .filter((address) => isChosen(address, steps))
      .map(({ verb, url }) => ({
        verb: verb === OPEN_PART ? undefined : verb,
        url: asUrl(url).replace(/\0+/g, '\0'),
        hint: hintIn(url),
      }));
    const callers = [{ holder, line: (outermost.node.field('name') ?? outermost.node).line }];
    const distinct = unique(requests, ({ verb, url }) => `${verb} ${url}`);
    return requests.length > 0 ? { file: holder.file, requests: distinct, callers: () => callers } : [];
  });
}

export const clientCallsIn = oncePer((codebase: Codebase): ClientCall[] => [
  ...callsNear(codebase, TEMPLATES, TEMPLATE_METHODS)
    .filter(({ receiver, node }) => isKindOf(receiver, TEMPLATES, node.file))
    .flatMap((call) => clientCalls(call, templateAddresses)),
  ...callsNear(codebase, FLUENT_CLIENTS, ['uri']).flatMap((call) => clientCalls(call, fluentAddresses)),
]);
