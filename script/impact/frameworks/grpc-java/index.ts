// gRPC for Java. The generated code is seldom in the repository, so services and stubs are known by its naming rules.

import { oncePer } from '../../../base/collections.ts';
import type { BlindSpot } from '../../../base/results.ts';
import { type Analyser, type Declaration, type EntryFact, isOldVersion, type Link } from '../../analyser.ts';
import type { Codebase } from '../../codebase.ts';
import { entryFactsOf } from '../../entry-points.ts';
import { hasAnnotation } from '../../languages/java/annotations.ts';
import { capitalised } from '../../languages/java/bean-names.ts';
import type { JavaClass } from '../../languages/java/class.ts';
import { filesMentioning } from '../../languages/java/class-search.ts';
import { JavaDeclaration } from '../../languages/java/declaration.ts';
import { typeOf } from '../../languages/java/expressions.ts';
import { callsNamed } from '../../languages/java/mentions.ts';
import type { JavaMethod } from '../../languages/java/method.ts';
import { calledName } from '../../languages/java/nodes.ts';
import { holderOf } from '../../languages/java/places.ts';
import { ancestorsOf } from '../../languages/java/types.ts';
import type { SourceFile } from '../../source-file.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { entryMethods } from '../services/entry-methods.ts';
import { missingSide } from '../services/missing.ts';
import { originsOf } from '../services/origins.ts';

import { isEnvelope } from './envelopes.ts';

const GENERATED = /(Grpc\.java|\.pb\.go|_pb2_grpc\.py)$/;
const SERVER_FILE = /\.(java|go|py)$/;
const STUB_TYPE = /(\w+)Grpc\.\w+Stub$|^(?:.*\.)?(\w+?)(?:Blocking|Future)(?:V2)?Stub$/;
const STUB_OPTION = /^(with[A-Z]\w*|get(Channel|CallOptions))$/;

const servicesOf = oncePer((cls: JavaClass): string[] =>
  ancestorsOf(cls)
    .slice(1)
    .flatMap(
      ({ name }) =>
        name
          .match(/(\w+)ImplBase$|(\w+)Grpc\.AsyncService$/)
          ?.slice(1)
          .find(Boolean) ?? [],
    ),
);

function serverFacts(method: JavaMethod): EntryFact[] {
  const services = method.has('public') && !GENERATED.test(method.file.path) ? servicesOf(method.cls) : [];
  const hasObserver = (): boolean => !!method.parameterNodes.at(-1)?.text.includes('StreamObserver');
  if (services.length === 0 || !(hasAnnotation(method, 'Override') || (method.arity <= 2 && hasObserver()))) return [];
  return [{ kind: 'rpc', labels: services.map((service) => labelOf(service, method.name)) }];
}

/** As in the .proto file, so that it is the same in every language. */
function labelOf(service: string, method: string): string {
  return `${service}/${capitalised(method)}`;
}

function stubService(stub: SyntaxNode | undefined): string | undefined {
  const name = calledName(stub);
  if (STUB_OPTION.test(name)) return stubService(stub?.field('object'));
  if (/^new\w*Stub$/.test(name)) return stub?.field('object')?.text.match(/(\w+)Grpc$/)?.[1];
  if (!stub) return undefined;
  const declared = typeOf(stub).name.match(STUB_TYPE)?.slice(1).find(Boolean);
  const origins = declared || !/stub|client/i.test(stub.text) ? [] : originsOf({ node: stub });
  return declared ?? origins.flatMap(({ node }) => (node !== stub && stubService(node)) || [])[0];
}

/** The label of the procedure that the node calls on a stub. */
function procedureAt(node: SyntaxNode): string | undefined {
  const name = calledName(node);
  const service =
    name && !STUB_OPTION.test(name) && !GENERATED.test(node.file.path) ? stubService(node.field('object')) : undefined;
  return service && labelOf(service, name);
}

function servedAt(declaration: Declaration): string[] {
  return entryFactsOf(declaration).flatMap(({ kind, labels }) =>
    kind === 'rpc' ? labels.filter((label) => /\/[A-Z]/.test(label)) : [],
  );
}

const linksToStubs = oncePer((handler: Declaration): Link[] =>
  servedAt(handler).flatMap((label) => {
    const name = label.replace(/.*\/(.)/, (_, first) => first.toLowerCase());
    return callsNamed(handler.file.codebase, name).flatMap(({ node }): Link[] => {
      const to = procedureAt(node) === label ? holderOf(node) : undefined;
      return to ? [{ to, link: 'remote', confidence: 'likely', line: node.line }] : [];
    });
  }),
);

/** Whether any code extends or registers the service, under the names that Java, Go and Python generate for it. */
function isServed(label: string, codebase: Codebase): boolean {
  const [service] = label.split('/');
  const words = [`${service}ImplBase`, `Register${service}Server`, `${service}Servicer`];
  const isWritten = ({ path }: SourceFile): boolean => !GENERATED.test(path);
  return (
    words.some((word) => codebase.search(SERVER_FILE, word).some(isWritten)) ||
    filesMentioning(codebase, 'AsyncService').some((file) => isWritten(file) && file.text.includes(`${service}Grpc`))
  );
}

function missingSides(declaration: JavaDeclaration): BlindSpot[] {
  const { file, node, line, cls } = declaration;
  if (!cls || !file.holds(/Grpc|Stub\b|ImplBase/)) return [];
  const served = servedAt(declaration).flatMap((label) => {
    if (linksToStubs(declaration).length === 0) return missingSide('missingCaller', label, file, line);
    return isEnvelope(declaration) ? missingSide('envelope', label, file, line) : [];
  });
  const unserved = node.descendants().flatMap((call) => {
    const label = procedureAt(call);
    return label && !isServed(label, file.codebase) ? missingSide('missingServer', label, file, call.line) : [];
  });
  return [...served, ...unserved];
}

export const grpcJava: Analyser = {
  entryPoints: entryMethods(serverFacts),
  linksFrom: (declaration, seed) => {
    const links = isOldVersion(seed) ? [] : linksToStubs(declaration);
    return links.length > 0 && !seed && isEnvelope(declaration) ? [] : links;
  },
  blindSpotsAt: (declaration) => (declaration instanceof JavaDeclaration ? missingSides(declaration) : []),
};
