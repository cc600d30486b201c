// Tests that reach a handler over HTTP: MockMvc, WebTestClient, TestRestTemplate, RestClient and REST Assured.

import { TESTS } from '../../../../../constants/java-gate.ts';
import { oncePer, unique } from '../../../../base/collections.ts';
import { filesMentioning } from '../../../languages/java/class-search.ts';
import { constantOf, initialValueOf, operandsOf } from '../../../languages/java/constants.ts';
import type { JavaDeclaration } from '../../../languages/java/declaration.ts';
import type { JavaMethod } from '../../../languages/java/method.ts';
import { classPathOf, moduleOf } from '../../../languages/java/modules.ts';
import { argumentsOf } from '../../../languages/java/nodes.ts';
import { holderOf } from '../../../languages/java/places.ts';
import { unitOf } from '../../../languages/java/unit.ts';
import { matchRequest, type Request, routeWords, UNKNOWN_PART } from '../../../requests.ts';
import type { SourceFile } from '../../../source-file.ts';
import type { SyntaxNode } from '../../../syntax.ts';
import { labelsOf, routesAt } from '../../java-clients/routes.ts';

const SENDER =
  /^(?:(get|post|put|patch|delete|head|options)(?:For(?:Object|Entity|Location))?|exchange|request|multipart|uri)$/;

const routesOf = (method: JavaMethod): string[] => routesAt(method).flatMap(labelsOf);

export function requestersOf(handler: JavaMethod): JavaDeclaration[] {
  const labels = routesOf(handler);
  if (labels.length === 0) return [];
  const words = [handler.cls.name, ...labels.flatMap((label) => routeWords(label).slice(0, 1))];
  const files = unique(words.flatMap((word) => filesMentioning(handler.file.codebase, word, 'test')));
  const rivals = handler.cls.writtenMethods.flatMap(routesOf);
  return files
    .filter((file) => canServe(handler, file))
    .flatMap(requestsIn)
    .filter((request) => labels.some((label) => (matchRequest(request, label, rivals) ?? 'possible') !== 'possible'))
    .flatMap(({ node }) => holderOf(node) ?? []);
}

/** A test starts the application of its own module. */
function canServe(handler: JavaMethod, test: SourceFile): boolean {
  const [own, served] = [moduleOf(test), moduleOf(handler.file)];
  return !own || !served || classPathOf(own).has(served);
}

const requestsIn = oncePer((file: SourceFile): (Request & { node: SyntaxNode })[] => {
  const nodes = TESTS.httpClient.test(file.text) ? unitOf(file).root.descendants() : [];
  return nodes.flatMap((node) => {
    const [name, verb] = (node.type === 'method_invocation' && node.field('name')?.text.match(SENDER)) || [];
    const args = name ? argumentsOf(node) : [];
    const url = args
      .slice(0, 2)
      .map((each) => urlOf(each))
      .find((text) => /^(\0*\/|http)/.test(text));
    const chained = name === 'uri' ? node.field('object')?.field('name')?.text.match(SENDER)?.[1] : undefined;
    const passed = args
      .map(({ text }) => text.match(/^(?:HttpMethod\.)?(GET|POST|PUT|PATCH|DELETE)$/)?.[1])
      .find(Boolean);
    return url ? { node, url, verb: verb ?? chained ?? passed } : [];
  });
});

function urlOf(node: SyntaxNode, depth = 0): string {
  // A helper such as `url("/orders")` adds the host, and `String.format` fills in values.
  const wrapped = argumentsOf(node)[0];
  const source = /^(identifier|field_access)$/.test(node.type) ? initialValueOf(node) : wrapped;
  const operands = operandsOf(node);
  const parts = operands.length > 1 ? operands : source ? [source] : [];
  const text = constantOf(node) ?? (depth < 6 && parts.map((part) => urlOf(part, depth + 1)).join(''));
  return (text || UNKNOWN_PART).replace(/%[sd]/g, UNKNOWN_PART);
}
