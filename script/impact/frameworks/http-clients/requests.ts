// The requests that a call sends, itself or through the project's own wrappers.
import { LIMITS } from '../../../../constants/limits.ts';
import { bodyOf, frameOf } from '../../languages/typescript/calls.ts';
import { positionsOf, stringsIn, valuesOf } from '../../languages/typescript/evaluate.ts';
import { valuesOfMember } from '../../languages/typescript/members.ts';
import { argumentsOf, calledName, calleeOf, callTaking, isCall, isFunction } from '../../languages/typescript/nodes.ts';
import { claimOf } from '../../languages/typescript/shapes.ts';
import {
  type Frame,
  isDeclared,
  type Library,
  librariesIn,
  textsIn,
  type Value,
} from '../../languages/typescript/value.ts';
import type { Request } from '../../requests.ts';
import type { SyntaxNode } from '../../syntax.ts';

const CLIENT =
  /^((window|globalThis|self)\.)?(fetch|\$fetch|useFetch|useLazyFetch|EventSource|axios|ky|got|superagent|node-fetch|cross-fetch|ofetch|undici|swr|umi-request|@angular\/common\/http|\$\.(ajax|get|post)|(uni|wx)\.request|Request$)(?![\w-])/;
const VERB_IN_NAME = /^(?:\$|use|http|api|do)?(get|post|put|patch|delete|del|head)(?:json|form|request|data|action)?$/i;
const NOT_SENDING = /^(create|extend|use|then|catch|finally|json|text|pipe|subscribe)$/;
const BUILT_IN = /^(Object|JSON|Array|Math|console)\.\w+$|^(String|Number|Boolean|encodeURI\w*)$|\.searchParams\.\w+$/;

export interface Sent extends Request {
  /** False if only the shape of the call says that it is a request. */
  isResolved: boolean;
}

export function verbInNameOf(call: SyntaxNode): string | undefined {
  return VERB_IN_NAME.exec(calledName(call))?.[1]?.toLowerCase().replace(/^del$/, 'delete');
}

function verbsOf(call: SyntaxNode, options: Value[]): (string | undefined)[] | undefined {
  const named = verbInNameOf(call);
  if (named) return [named];
  const given = ['method', 'type'].map((key) => valuesOfMember(options, key)).find((values) => values.length > 0);
  return given && (stringsIn(given).length > 0 ? stringsIn(given) : [undefined]);
}

function baseOf(client: Library | undefined, options: Value[]): string | undefined {
  const settings = [...options, ...valuesOf(argumentsOf(client?.origin)[0])].filter(({ kind }) => kind === 'object');
  const values = ['baseURL', 'baseUrl', 'prefixUrl', 'prefix'].flatMap((key) => valuesOfMember(settings, key));
  return stringsIn(values)[0] ?? (values.length > 0 ? textsIn(values)[0] : undefined);
}

function ownRequests(call: SyntaxNode, frame: Frame | undefined, client?: Library): Sent[] {
  const given = positionsOf(argumentsOf(call), frame).map((argument) => argument());
  // `fetch(new Request(url), options)` has its options outside.
  const overrides = client?.path === 'Request' ? valuesOf(argumentsOf(callTaking(call))[1], frame) : [];
  const options = [...overrides, ...given.flat()].filter(({ kind }) => kind === 'object');
  const [first = []] = given;
  const hasOptionsOnly = first.some(({ kind }) => kind === 'object');
  const urls = stringsIn(hasOptionsOnly ? valuesOfMember(first, 'url') : first.filter(({ kind }) => kind === 'text'));
  const verbs = verbsOf(call, options);
  const looksLikeRequest =
    verbs !== undefined ||
    (/request|fetch|http|ajax|api/i.test(calledName(call)) && urls.some((url) => url.includes('/')));
  if (!client && !looksLikeRequest) return [];
  const isOpen = given.some((values, at) => at > 0 && values.length === 0 && !frame);
  return (verbs ?? [client && !isOpen ? 'get' : undefined]).flatMap((verb) =>
    urls.map((url) => ({ verb, url, base: baseOf(client, options), isResolved: !!client })),
  );
}

export function requestsOf(call: SyntaxNode, frame?: Frame, depth = 0): Sent[] {
  if (NOT_SENDING.test(calledName(call)) || claimOf(call)) return [];
  const callees = valuesOf(calleeOf(call), frame);
  const [client] = librariesIn(callees, CLIENT);
  if (client) return ownRequests(call, frame, client);
  const inner = (depth < LIMITS.requestWrappers ? callees.filter(isDeclared) : []).flatMap((callee) => {
    const inside = frameOf(call, callee, frame);
    const calls = bodyOf(callee)?.descendants().filter(isCall) ?? [];
    return calls.filter((each) => passesText(each, inside)).flatMap((each) => requestsOf(each, inside, depth + 1));
  });
  const own =
    argumentsOf(call).some(isFunction) && !/ajax/i.test(calledName(call)) && inner.length === 0 && callees.length === 0
      ? []
      : ownRequests(call, frame);
  // The verb that a call spells out holds, however its wrapper passes it on.
  const [verb] = new Set(own.map((request) => request.verb));
  const spelled = own.length > 0 && own.every((request) => request.verb === verb) ? verb : undefined;
  const sent = inner.filter(({ url }) => own.length === 0 || own.some((request) => url.includes(request.url)));
  return sent.length > 0 ? sent.map((request) => ({ ...request, verb: spelled ?? request.verb })) : own;
}

/** Only a call that is given a path can be the one that sends it. */
function passesText(call: SyntaxNode, frame: Frame): boolean {
  if (BUILT_IN.test(calleeOf(call)?.text ?? '')) return false;
  return argumentsOf(call).some((argument) => {
    const values = valuesOf(argument, frame);
    const texts = stringsIn([
      ...values,
      ...valuesOfMember(
        values.filter(({ kind }) => kind === 'object'),
        'url',
      ),
    ]);
    return texts.some((text) => text.includes('/'));
  });
}
