// The texts that an expression can have. For a client, a queue or an exchange, that is its address or name.

import { LIMITS } from '../../../../constants/limits.ts';
import { unique } from '../../../base/collections.ts';
import { constantOf, operandsOf } from '../../languages/java/constants.ts';
import { typeOf } from '../../languages/java/expressions.ts';
import { meaningOf } from '../../languages/java/names.ts';
import { argumentsOf, calledName } from '../../languages/java/nodes.ts';
import { UNKNOWN_PART } from '../../requests.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { resolvePlaceholders } from '../spring-settings/values.ts';
import { type Frame, oncePerValue, type Value } from './frames.ts';
import { localAt } from './locals.ts';
import { originsOf } from './origins.ts';

/** Stands for a part that the callers of an open frame supply. */
export const OPEN_PART = '\uE000';

const NAMED_BY_FIRST_ARGUMENT =
  /(String(Builder|Buffer)?|UR[IL]|UriBuilderFactory|UriTemplateHandler|Queue|Exchange|Topic)$/;
const TAKES_FIRST_ARGUMENT =
  /^(valueOf|create(Queue|Topic)?|from(HttpUrl|Uri|UriString|Path)|baseUrl|rootUri|uri(BuilderFactory|TemplateHandler)|(nonD|d)urable|[a-z]+Exchange|name|compile|requireNonNull)$/;
const NOT_TEXT = /^(java\.lang\.)?(int|Integer|[lL]ong|[dD]ouble|[bB]oolean)$/;
const FORMAT_SLOT = /%[\d$.-]*[a-z]|\{\d*\}/;

export function textsOf(node: SyntaxNode | undefined, frame?: Frame): string[] {
  return node ? textsOfValue({ node, frame }) : [UNKNOWN_PART];
}

export function textsOfValue(value: Value): string[] {
  const found = originsOf(value).flatMap((origin) => origin.texts ?? (origin.isOpen ? OPEN_PART : computed(origin)));
  return found.length > 0 ? unique(found).slice(0, LIMITS.valueVariants) : [UNKNOWN_PART];
}

export function concatenated(...parts: string[][]): string[] {
  return parts.reduce(
    (starts, ends) =>
      starts
        .flatMap((start) => ends.map((end) => (start + end).slice(0, LIMITS.valueLength)))
        .slice(0, LIMITS.valueVariants),
    [''],
  );
}

const computed = oncePerValue(compute);

function compute({ node, frame }: Value): string[] {
  const inner = (part: SyntaxNode | undefined): string[] => {
    const isText = part && (part.type.endsWith('literal') || !NOT_TEXT.test(typeOf(part).name));
    return isText ? textsOf(part, frame) : [(part && constantOf(part)) ?? UNKNOWN_PART];
  };
  switch (node.type) {
    case 'binary_expression':
      return operandsOf(node).length > 1 ? concatenated(...operandsOf(node).map(inner)) : [UNKNOWN_PART];
    case 'assignment_expression':
      return concatenated(...node.children.map(inner));
    case 'lambda_expression':
      return inner(node.field('body')?.child('return_statement')?.children[0] ?? node.field('body'));
    case 'method_invocation':
      return libraryResult(node, inner);
    case 'object_creation_expression':
      return createdText(node, inner);
    case 'identifier':
    case 'field_access':
      return [isUriBuilder(node) ? '' : constantName(node)];
    default:
      return [constantOf(node) ?? UNKNOWN_PART];
  }
}

type Evaluate = (node: SyntaxNode | undefined) => string[];

/** The parameter in `uri(builder -> …)`. */
function isUriBuilder(node: SyntaxNode): boolean {
  return calledName(localAt(node)?.parent?.parent?.parent) === 'uri';
}

/** A constant that the source does not declare is the same wherever it is named. */
function constantName(node: SyntaxNode): string {
  const { field } = meaningOf(node);
  if (field) return field.isEnumConstant ? field.name : UNKNOWN_PART;
  return /(^|\.)[A-Z][A-Z\d_]+$/.test(node.text) ? `{${node.text}}` : UNKNOWN_PART;
}

function createdText(node: SyntaxNode, inner: Evaluate): string[] {
  const type = node.field('type')?.text ?? '';
  const [first] = argumentsOf(node);
  if (type === 'AnonymousQueue') return [`${node.file.baseName}:${node.line}`];
  if (!NAMED_BY_FIRST_ARGUMENT.test(type)) return [UNKNOWN_PART];
  return first && !NOT_TEXT.test(typeOf(first).name) ? inner(first) : [''];
}

function libraryResult(node: SyntaxNode, inner: Evaluate): string[] {
  const [name, object, args] = [calledName(node), node.field('object'), argumentsOf(node)];
  const [first, ...rest] = args;
  if (first && TAKES_FIRST_ARGUMENT.test(name) && !/boolean/i.test(typeOf(first).name)) return inner(first);
  switch (name) {
    case 'format':
      return inner(first).flatMap((format) => filledIn(format, rest.map(inner)));
    case 'formatted':
      return inner(object).flatMap((format) => filledIn(format, args.map(inner)));
    case 'append':
    case 'concat':
    case 'path':
      return concatenated(inner(object), inner(first));
    case 'pathSegment':
      return concatenated(inner(object), ...args.flatMap((argument) => [['/'], inner(argument)]));
    case 'host':
      return concatenated(['//'], inner(first));
    case 'getProperty':
    case 'getRequiredProperty':
      return inner(first).flatMap((key) => resolvePlaceholders(`\${${key}}`, node.file));
    default:
      // The other steps of a builder, and conversions, leave the address as it is.
      return object && !meaningOf(object).isTypeName ? inner(object) : [UNKNOWN_PART];
  }
}

function filledIn(format: string, args: string[][]): string[] {
  const pieces = format.split(FORMAT_SLOT);
  return concatenated(
    ...pieces.flatMap((piece, at) => (at === 0 ? [[piece]] : [args[at - 1] ?? [UNKNOWN_PART], [piece]])),
  );
}
