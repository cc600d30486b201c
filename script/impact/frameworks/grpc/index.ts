// gRPC for Go. The generated code may be absent or in another module, so services are known by its naming rules.

import { oncePer, unique } from '../../../base/collections.ts';
import type { EntryFact, Link, Seed } from '../../analyser.ts';
import type { Codebase } from '../../codebase.ts';
import { entryFactsOf } from '../../entry-points.ts';
import { typeOf } from '../../languages/go/expressions.ts';
import { goFileOf, isGo } from '../../languages/go/file.ts';
import { explore } from '../../languages/go/flow.ts';
import { memberOf, withEmbedded } from '../../languages/go/members.ts';
import { argumentsOf, callOf, isExported, methodCalled } from '../../languages/go/nodes.ts';
import { GO_FILES, packageFilesOf } from '../../languages/go/packages.ts';
import { isInterface, type Type } from '../../languages/go/types.ts';
import type { Definition } from '../../languages/shared/definition.ts';
import { holds } from '../../languages/shared/source.ts';
import type { Wiring } from '../../languages/shared/uses.ts';
import type { SourceFile } from '../../source-file.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { guardsOfMiddleware } from '../routing/go-guards.ts';
import { interceptorsOf, isInterceptorOption } from './interceptors.ts';

const GENERATED = /\.pb(\.\w+)?\.go$/;
const SERVER = /\bRegister\w+Server(?=\()|\bUnimplemented\w+Server\b/g;
/** A unary method takes a context and a message, and a streaming one takes its stream. */
const SIGNATURE = /^\(\s*(\w+\s+)?context\.Context,\s*(\w+\s+)?\*[\w.]+,?\s*\)$|(_\w+|Streaming)Server\b/;

interface Procedure {
  service: string;
  handler: Definition;
}

function nameOf(type: Type): string {
  return type.kind === 'named' ? type.definition.name : type.kind === 'library' ? type.name.replace(/.*\./, '') : '';
}

function argumentsGivenTo(name: SyntaxNode): SyntaxNode[] {
  const call = callOf(name.role === 'field' ? (name.parent as SyntaxNode) : name);
  return call ? argumentsOf(call) : [];
}

/** The types that a registration is given, or the struct that embeds the generated base. */
function serversAt(name: SyntaxNode): Definition[] {
  const [, server] = argumentsGivenTo(name);
  if (!server)
    return goFileOf(name.file)
      .definitionsAt(name)
      .flatMap(({ kind, parent }) => (kind === 'field' && parent) || []);
  return explore((flow) => {
    let node: SyntaxNode | undefined = server;
    while (node && isAbstract(typeOf(node))) {
      const origin = flow.originOf(node);
      node = origin === node ? flow.resultOf(origin) : origin;
    }
    const type = typeOf(node);
    return type?.kind === 'named' ? [type.definition] : [];
  });
}

function isAbstract(type: Type | undefined): boolean {
  return type?.kind !== 'named' || isInterface(type);
}

function proceduresOf(server: Definition, service: string): Procedure[] {
  const type: Type = { kind: 'named', definition: server };
  const owners = withEmbedded(type).flatMap((each) => (each.kind === 'named' ? [each.definition] : []));
  const declared = owners.find(({ name }) => name === `Unimplemented${service}Server`);
  return owners
    .flatMap(({ file }) => packageFilesOf(file))
    .filter((file) => !GENERATED.test(file.path))
    .flatMap((file) => goFileOf(file).definitionsIn())
    .filter(
      ({ kind, name, node }) =>
        kind === 'method' && isExported(name) && SIGNATURE.test(node.field('parameters')?.text ?? ''),
    )
    .filter((method) => memberOf(type, method.name)?.definitions.includes(method))
    .filter(({ name }) => !declared || memberOf({ kind: 'named', definition: declared }, name))
    .map((handler) => ({ service, handler }));
}

const procedures = oncePer((codebase: Codebase): Procedure[] => {
  const files = codebase.read(GO_FILES).filter(({ path }) => !GENERATED.test(path));
  const found = files.flatMap((file) =>
    [...file.text.matchAll(SERVER)].flatMap(({ 0: name, index }) => {
      const service = name.replace(/^(Register|Unimplemented)|Server$/g, '');
      return serversAt(goFileOf(file).root.at(index)).flatMap((server) => proceduresOf(server, service));
    }),
  );
  return unique(found, ({ service, handler }) => `${service} ${handler.file.repo} ${handler.file.path} ${handler.key}`);
});

function servedBy(method: Definition): Procedure[] {
  const mayServe = method.kind === 'method' && SIGNATURE.test(method.node.field('parameters')?.text ?? '');
  return mayServe ? procedures(method.file.codebase).filter(({ handler }) => handler === method) : [];
}

function isStreaming({ handler }: Procedure): boolean {
  return /Server\b/.test(handler.node.field('parameters')?.text ?? '');
}

function interceptorsAround(procedure: Procedure): SyntaxNode[] {
  const { codebase, repo } = procedure.handler.file;
  const registration = `Register${procedure.service}Server`;
  return codebase
    .search(GO_FILES, registration)
    .filter((file) => file.repo === repo && !GENERATED.test(file.path))
    .flatMap((file) =>
      goFileOf(file)
        .offsetsOf(registration)
        .map((offset) => goFileOf(file).root.at(offset)),
    )
    .flatMap((name) => argumentsGivenTo(name).slice(0, 1).flatMap(interceptorsOf))
    .flatMap(({ node, isStream }) => (isStream === isStreaming(procedure) ? [node] : []));
}

/** The procedures on which changed code puts an interceptor that the other side lacks. */
function linksToIntercepted(changed: Definition, { other }: Seed): Link[] {
  if (changed.kind === 'type' || !changed.node.text.includes('Interceptor')) return [];
  const kept = other && isGo(other) ? other.node.descendants().map(({ text }) => text) : [];
  const differs = (node: SyntaxNode): boolean =>
    node.file === changed.file && holds(changed.node, node) && !kept.includes(node.text);
  return procedures(changed.file.codebase)
    .filter((procedure) => interceptorsAround(procedure).some(differs))
    .map(({ handler }) => ({ to: handler, link: 'config', confidence: 'certain' }));
}

/** The server may be in any language that labels its procedures alike. */
function linksToClients(label: string, file: SourceFile): Link[] {
  const [, service, name] = label.match(/^(\w+)\/(\w+)$/) ?? [];
  if (!name) return [];
  const client = new RegExp(`^(New)?${service}Client$`);
  return file.codebase
    .search(GO_FILES, name)
    .filter(({ path }) => !GENERATED.test(path))
    .flatMap((caller) =>
      goFileOf(caller)
        .offsetsOf(name)
        .map((offset) => goFileOf(caller).root.at(offset)),
    )
    .filter(
      ({ role, parent }) =>
        role === 'field' && withEmbedded(typeOf(parent?.field('operand'))).some((type) => client.test(nameOf(type))),
    )
    .flatMap((node) =>
      goFileOf(node.file)
        .definitionsAt(node)
        .map((to): Link => ({ to, link: 'remote', confidence: 'likely', line: node.line })),
    );
}

export const grpc: Wiring = {
  entryPoints: (declaration): EntryFact[] =>
    (isGo(declaration) ? servedBy(declaration) : []).map(({ service, handler }) => ({
      kind: 'rpc',
      labels: [`${service}/${handler.name}`],
    })),

  safeguardsOf: (declaration) =>
    (isGo(declaration) ? servedBy(declaration) : []).flatMap(interceptorsAround).flatMap((node) =>
      goFileOf(node.file)
        .definitionsAt(node)
        .slice(0, 1)
        .flatMap((holder) => guardsOfMiddleware(node, holder)),
    ),

  linksFrom(declaration, seed): Link[] {
    if (declaration.file.codebase.list(GO_FILES).length === 0) return [];
    const labels = entryFactsOf(declaration).flatMap(({ kind, labels }) => (kind === 'rpc' ? labels : []));
    return [
      ...labels.flatMap((label) => linksToClients(label, declaration.file)),
      ...(seed && isGo(declaration) ? linksToIntercepted(declaration, seed) : []),
    ];
  },

  rewire({ node }, used): Link[] | undefined {
    if (!isGo(used)) return undefined;
    if (GENERATED.test(node.file.path) || node === used.nameNode) return servedBy(used).length > 0 ? [] : undefined;
    const option = node.above(isInterceptorOption);
    if (!option) return undefined;
    const isStream = methodCalled(option).name.includes('Stream');
    return procedures(used.file.codebase)
      .filter((procedure) => isStreaming(procedure) === isStream)
      .map(({ handler }) => ({ to: handler, link: 'aspect', confidence: 'likely', through: used.qualifiedName }));
  },
};
