// Which of the routes that fit a request gets it, where several services have the same paths.
import { groupBy } from '../../../base/collections.ts';
import { CONFIDENCES, type Confidence } from '../../../base/results.ts';
import type { Declaration } from '../../analyser.ts';
import { matchRequest } from '../../requests.ts';
import type { SourceFile } from '../../source-file.ts';
import { weaker } from '../../walk.ts';
import { gistOf, nearestTo, type Service, serviceOf } from '../services/identity.ts';
import { namesWantedBy, originOf, type ServiceRequest } from './request.ts';
import { labelsOf, type ServedRoute } from './routes.ts';

const CLUSTER_DOMAIN = /^[^.]+(\.[^.]+)?\.(svc|local|internal)\b.*|^[^.]+$/;

export interface Target {
  handler: Declaration;
  confidence: Confidence;
}

export function mayFit(request: ServiceRequest, route: ServedRoute): boolean {
  return request.url.includes(route.word) && labelsOf(route).some((label) => matchRequest(request, label));
}

/** The services that the request can go to, and how surely it goes to each of them. */
function addressees(
  request: ServiceRequest,
  sender: Service,
  services: Service[],
): (service: Service) => Confidence | undefined {
  const { host, port } = originOf(request);
  const wanted = namesWantedBy(request);
  const gists = wanted.map(gistOf).filter(Boolean);
  const isInside = !host || CLUSTER_DOMAIN.test(host);
  const tests: [Confidence, (service: Service) => boolean][] = [
    ['certain', ({ names }) => wanted.some((name) => names.includes(name))],
    ['likely', ({ names, nicknames }) => [...names.map(gistOf), ...nicknames].some((name) => gists.includes(name))],
    // A folder often has the project's name in front.
    ['likely', ({ nicknames }) => isInside && gists.some((gist) => nicknames.some((name) => name.endsWith(gist)))],
    ['likely', ({ ports }) => !host && !!port && ports.includes(port)],
  ];
  const [confidence, test] = tests.find(([, each]) => services.some(each)) ?? [];
  if (test) return (service) => (test(service) ? confidence : undefined);
  if (!isInside) return () => 'possible';
  // A service seldom calls itself, and one with another name is not the one that is meant.
  return ({ id, names }) => (id === sender.id || (host && names.length > 0) ? 'possible' : 'likely');
}

export function targetsOf(request: ServiceRequest, from: SourceFile, routes: ServedRoute[]): Target[] {
  const services = [...new Set(routes.map(({ handler }) => serviceOf(handler.file)))];
  const confidenceFor = addressees(request, serviceOf(from), services);
  const fitting = routes.filter((route) => mayFit(request, route));
  const targets = [...groupBy(fitting, ({ handler }) => serviceOf(handler.file).id).values()].flatMap((own) => {
    const rivals = own.flatMap(labelsOf);
    return own.flatMap((route) => {
      const addressed = confidenceFor(serviceOf(route.handler.file));
      const matches = labelsOf(route).map((label) => matchRequest(request, label, rivals));
      const matched = CONFIDENCES.find((level) => matches.includes(level));
      return addressed && matched ? { handler: route.handler, confidence: weaker(addressed, matched) } : [];
    });
  });
  const sure = targets.filter(({ confidence }) => confidence !== 'possible');
  return sure.length > 0 ? narrowed(sure, request, from) : targets;
}

/** Where several services fit, a setting's key or the nearness of their folders tells which is meant. */
function narrowed(targets: Target[], { hint = '' }: ServiceRequest, from: SourceFile): Target[] {
  const words = hint.toLowerCase().replace(/[^a-z\d]/g, '');
  const hinted = targets.filter(({ handler }) => {
    const { names, nicknames } = serviceOf(handler.file);
    return [...names.map(gistOf), ...nicknames.slice(-2)].some((name) => name && words.includes(name));
  });
  const meant = nearestTo(from, hinted.length > 0 ? hinted : targets, ({ handler }) => handler.file);
  return targets.map((target) => (meant.includes(target) ? target : { ...target, confidence: 'possible' }));
}
