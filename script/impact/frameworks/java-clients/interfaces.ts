// Clients that are declared as interfaces: Feign, Spring's HTTP interfaces and MicroProfile's.
import { oncePer } from '../../../base/collections.ts';
import type { Codebase } from '../../codebase.ts';
import { type Annotation, annotationsCalled, annotationsOf } from '../../languages/java/annotations.ts';
import type { Call } from '../../languages/java/calls.ts';
import type { JavaClass } from '../../languages/java/class.ts';
import { classesMentioning } from '../../languages/java/class-search.ts';
import { hierarchyOf, implementationIn, subclassesOf } from '../../languages/java/members.ts';
import type { JavaMethod } from '../../languages/java/method.ts';
import { isSubclass } from '../../languages/java/types.ts';
import { UNKNOWN_PART } from '../../requests.ts';
import { resourceRoutes } from '../jax-rs/routes.ts';
import { concatenated } from '../services/texts.ts';
import { stepsCalling } from '../services/wrappers.ts';
import { shareContext } from '../spring-beans/applications.ts';
import { resolvePlaceholders } from '../spring-settings/values.ts';
import { isController, mappedRoutes, type Route } from '../spring-web/routes.ts';
import { asUrl, type Caller, type ClientCall, hintIn, type ServiceRequest } from './request.ts';

const CLIENT_MARKS = ['FeignClient', 'RegisterRestClient'];
const METHOD_MARKS = [
  'RequestLine',
  ...['Http', 'Get', 'Post', 'Put', 'Delete', 'Patch'].map((verb) => `${verb}Exchange`),
];

function clientMark(cls: JavaClass): Annotation | undefined {
  return annotationsCalled(cls, ...CLIENT_MARKS)[0];
}

const isClient = oncePer((cls: JavaClass): boolean => {
  const isMarked = (method: JavaMethod): boolean =>
    annotationsOf(method).some(({ name }) => METHOD_MARKS.includes(name));
  return cls.kind === 'interface' && (!!clientMark(cls) || cls.writtenMethods.some(isMarked));
});

function routesOf(method: JavaMethod, client: JavaClass): Route[] {
  const [line] = annotationsCalled(method, 'RequestLine').flatMap((each) => each.strings('value'));
  const [verb, path = ''] = line?.split(/\s+/) ?? [];
  return verb ? [{ verb, path }] : [...mappedRoutes(method, client), ...resourceRoutes(method, client)];
}

function requestsOf(method: JavaMethod, client: JavaClass): ServiceRequest[] {
  const filled = (text: string): string[] => resolvePlaceholders(text, client.file);
  const given = (...attributes: string[]): string[] =>
    (clientMark(client)?.strings(...attributes) ?? []).flatMap(filled);
  const [service] = given('name', 'value', 'serviceId', 'configKey').map((name) => name.replace(/^\w+:\/\//, ''));
  const urls = given('url', 'baseUri').filter(Boolean);
  const lookedUp = service && !/[{}]/.test(service) ? service : UNKNOWN_PART;
  const origins = (urls.length > 0 ? urls : [lookedUp]).map(asUrl);
  const starts = origins.map((origin) => (/^\0|\/\//.test(origin) ? origin : `//${origin}`));
  // A prefix that no file sets is most often empty.
  const prefixes = given('path').map((path) => `/${path.replace(/\$\{[^}]*\}/g, '')}`);
  return routesOf(method, client).flatMap(({ verb, path }) => {
    const whole = /^\/\w+:\//.test(path) ? [path.replace(/^\/\w+:/, '/')] : undefined;
    const found = whole ?? concatenated(starts, prefixes.length > 0 ? prefixes : [''], filled(path).map(asUrl));
    // Feign sends GET where no verb is set.
    return found.map((url) => ({
      verb: verb === 'ANY' ? 'GET' : verb,
      url,
      service,
      hint: hintIn(urls[0] ?? service ?? ''),
    }));
  });
}

function callersThrough(method: JavaMethod, client: JavaClass): Caller[] {
  const isOnClient = ({ receiver: { cls }, node }: Call): boolean => {
    if (!cls?.isInterface) return false;
    if (isSubclass(cls, client)) return true;
    return isSubclass(client, cls) && shareContext(node.file, client.file);
  };
  return stepsCalling(method)
    .filter(({ call }) => isOnClient(call))
    .map(({ holder, call }) => ({ holder, line: (call.node.field('name') ?? call.node).line, via: method }));
}

export const interfaceCalls = oncePer((codebase: Codebase): ClientCall[] =>
  classesMentioning(codebase, ...CLIENT_MARKS, ...METHOD_MARKS)
    .filter(isClient)
    .flatMap((client) =>
      hierarchyOf(client)
        .flatMap((cls) => cls.writtenMethods)
        .filter((method) => method.isAbstract && implementationIn(client, method) === method)
        .map((method) => ({
          file: client.file,
          name: method.name,
          requests: requestsOf(method, client),
          callers: () => callersThrough(method, client),
        })),
    )
    .filter(({ requests }) => requests.length > 0),
);

/** A controller may implement the client's interface, but another service reaches it only over HTTP. */
export function goesOverHttp({ receiver: { cls }, node }: Call, implementation: JavaMethod): boolean {
  if (!cls?.isInterface || !isController(implementation.cls)) return false;
  return [cls, ...subclassesOf(cls)].some(isClient) && !shareContext(node.file, implementation.file);
}
