// Types as they are written.
import { isFunction } from '../../../impact/languages/typescript/nodes.ts';
import type { SyntaxNode } from '../../../impact/syntax.ts';
import {
  alternativesIn,
  literalsOf,
  type Offer,
  type Parameter,
  SLASH_COMMENTS,
  supertypeOffer,
  type TypeParameter,
} from '../dialect.ts';
import { literalTypes } from '../literals.ts';

const COMMENT_OR_STRING = literalsOf(SLASH_COMMENTS, /`[^`]*`/);
/** A line break between two members of an object type stands for a semicolon. */
const MEMBER_BREAK = /(?<=[\w'">\])}])\s*\n\s*(?=[\w'"[])/g;

function withoutParameterNames(type: SyntaxNode): string {
  const names = type.descendants().filter(({ role, type: kind }) => role === 'pattern' && kind === 'identifier');
  const starts = [type.start, ...names.map(({ end }) => end)];
  return starts.map((from, at) => type.file.text.slice(from, names[at]?.start ?? type.end)).join('_');
}

export function alternativesOf(type: SyntaxNode | undefined): string[] | undefined {
  const code = (type && withoutParameterNames(type))?.replace(COMMENT_OR_STRING, (token) =>
    token.startsWith('/') ? '' : token,
  );
  return alternativesIn(
    code
      ?.replace(/\bArray<([\w.]+)>/g, '$1[]')
      .replace(MEMBER_BREAK, ';')
      .replace(/[;,]\s*(?=[})\]])/g, ''),
  );
}

export const typeIn = (node: SyntaxNode, role: string): string[] | undefined =>
  alternativesOf(node.field(role)?.children[0]);

export function parameterOf(node: SyntaxNode): Parameter {
  const pattern = node.field('pattern') ?? node;
  const isRest = pattern.type === 'rest_pattern';
  const isOptional = isRest || node.type === 'optional_parameter' || !!node.field('value');
  return { name: pattern.text, type: typeIn(node, 'type') ?? impliedType(node, isRest), isOptional, isRest };
}

/** What TypeScript makes of a parameter without a type. Nothing where the code around it may give it one. */
function impliedType(parameter: SyntaxNode, isRest: boolean): string[] | undefined {
  const givesContext = (node: SyntaxNode): boolean =>
    /^(arguments|(as|satisfies)_expression)$/.test(node.type) || !!node.field('type');
  if (!/\.[cm]?tsx?$/.test(parameter.file.path) || parameter.above(givesContext)) return undefined;
  const value = parameter.field('value');
  if (!value) return [isRest ? 'any[]' : 'any'];
  return /^(array|object)$/.test(value.type) ? undefined : literalTypes([value]);
}

export function typeParametersOf(declaration: SyntaxNode): TypeParameter[] | undefined {
  return declaration.field('type_parameters')?.children.map((node) => ({
    name: node.field('name')?.text ?? '',
    bound: typeIn(node, 'constraint'),
    fallback: typeIn(node, 'value')?.join('|'),
  }));
}

/** An interface demands whatever it extends. */
export function supertypesOf(declaration: SyntaxNode, owner: Offer): Offer[] {
  const ofInterface = declaration.child('extends_type_clause');
  const ofClass = declaration.child('class_heritage')?.child('extends_clause');
  if (ofClass) return [supertypeOffer(owner, ofClass.text.replace(/^extends\s*/, ''))];
  return ofInterface?.children.map(({ text }) => ({ ...supertypeOffer(owner, text), isDemanded: true })) ?? [];
}

export function resultsOf(callable: SyntaxNode): SyntaxNode[] {
  const body = callable.field('body');
  if (body?.type !== 'statement_block') return body ? [body] : [];
  return body
    .descendants((node) => !isFunction(node))
    .filter(({ type }) => type === 'return_statement')
    .flatMap(({ children }) => children);
}
