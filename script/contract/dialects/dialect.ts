// What the evaluator needs to know of a language.
import { oncePer } from '../../base/collections.ts';
import { Grammar, type Parsed } from '../../impact/grammar.ts';
import type { SourceFile } from '../../impact/source-file.ts';
import type { SyntaxNode } from '../../impact/syntax.ts';

/** `constant` is a value that surely cannot be called. */
export type Kind = 'type' | 'function' | 'constant' | 'unknown';

export interface Reference {
  node: SyntaxNode;
  /** As it is written, and all that it stands for through imports and aliases, such as `console.log`. */
  names: string[];
  /** Absent if it is only handed on. */
  call?: SyntaxNode;
}

export interface Import {
  node: SyntaxNode;
  module: string;
  /** The names that it binds. */
  names: string[];
}

export interface Parameter {
  name: string;
  /** The alternatives of a union. Absent if it is not declared. */
  type?: string[];
  isOptional?: boolean;
  isRest?: boolean;
  /** How a caller can give it. Defaults to `position`. */
  givenBy?: 'position' | 'name' | 'both';
}

export interface TypeParameter {
  name: string;
  /** The alternatives of what it must be. Absent if it can be anything. */
  bound?: string[];
  /** Its default. */
  fallback?: string;
}

/** One thing that other code can use. Overloads share a name. */
export interface Offer {
  name: string;
  node: SyntaxNode;
  /** 0 is private. */
  visibility: number;
  parameters?: Parameter[];
  typeParameters?: TypeParameter[];
  /** Code that gives it no type arguments is valid. */
  infersTypeArguments?: boolean;
  /** What limits its use, such as `final`. It may lose these, and gain none. */
  restrictions?: string[];
  /** The alternatives of its type or result. */
  type?: string[];
  /** The types of its value or results, where none is declared and all are literals. */
  inferred?: string[];
  /** The keys that all its results have, where each is an object literal. */
  resultKeys?: string[];
  /** Whether its body gives a value. Absent if it has none, or only throws. */
  givesValue?: boolean;
  /** What callers count on, such as `static` or `async`. Absent if unknown. */
  manner?: string;
  throws?: string[];
  /** Every implementation of its owner must have it. */
  isDemanded?: boolean;
  /** Implementations repeat its types, so not even wider ones will do. */
  isExact?: boolean;
  /** It stands for something that cannot be looked into. */
  isOpaque?: boolean;
  /** It can stand in for an offer that was there, but is no promise itself. */
  isIncidental?: boolean;
}

export interface Dialect {
  files: RegExp;
  /** Finds comments and strings in text that need not parse. */
  literals: RegExp;
  comments: RegExp;
  /** The whole tree, imports included. */
  parse(file: SourceFile): Parsed;
  /** What the grammar lets through, although the language does not. */
  illegalIn?(file: SourceFile): SyntaxNode[];
  referencesIn(file: SourceFile): Reference[];
  prints(reference: Reference): boolean;
  /** True for a callback where the language would have `await`. */
  avoidsAwait?(reference: Reference): boolean;
  importsIn(file: SourceFile): Import[];
  /** The library that an import needs, if the project, as `known` sees it, neither declares nor imports it. */
  newLibrary(imported: Import, known: SourceFile['codebase']): string | undefined;
  /** What a name is in its scope. Nothing if it does not resolve. */
  kindOf(name: SyntaxNode): Kind | undefined;
  hasOutsideGlobals?: boolean;
  offersOf(file: SourceFile): Offer[];
  /** Whether a parameter of the type `wider` takes every argument of the other, or a caller that expects it every result. */
  accepts?(wider: string, type: string, isResult?: boolean): boolean;
}

export const SLASH_COMMENTS = /\/\/.*|\/\*[\s\S]*?\*\//g;

/** `long` gives the strings that can span lines. */
export function literalsOf(comments: RegExp, long: RegExp): RegExp {
  return new RegExp(`${comments.source}|${long.source}|${/"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/.source}`, 'g');
}

export function wholeTrees(wasmFile: string): (file: SourceFile) => Parsed {
  const grammar = new Grammar(wasmFile);
  return oncePer((file: SourceFile) => grammar.parse(file, file.text, (offset) => offset));
}

/** Splits a written type at each separator that is outside all brackets. */
export function alternativesIn(type: string | undefined, separator = '|'): string[] | undefined {
  if (type === undefined) return undefined;
  const parts = [''];
  let depth = 0;
  for (const [token] of type.replaceAll('"', "'").matchAll(/=>|\S/g)) {
    depth += Number('<([{'.includes(token)) - Number('>)]}'.includes(token));
    if (token === separator && depth === 0) parts.push('');
    else parts[parts.length - 1] += token;
  }
  return parts.filter(Boolean);
}

/** Other code reaches the file's declarations through this name. */
export function packageOffer(name: string, node: SyntaxNode): Offer {
  return { name: `package ${name}`, node, visibility: 1 };
}

/** A supertype is offered like a member, under its bare name. */
export function supertypeOffer(owner: Offer, written: string): Offer {
  const name = `${owner.name}.${/[\w$]*(?=\s*([<[(]|$))/.exec(written)?.[0]}`;
  const type = [written.replace(/^[\w$.]*\.|\s/g, '')];
  return { name, node: owner.node, visibility: owner.visibility, type };
}

export function isLiteral(node: SyntaxNode | undefined): boolean {
  return /^(number|integer|float|true|false|(template_)?string|array|object|list|dictionary|tuple|set|(?!func_|composite_)\w+_literal)$/.test(
    node?.type ?? '',
  );
}
