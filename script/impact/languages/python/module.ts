import { oncePer } from '../../../base/collections.ts';
import type { Declaration } from '../../analyser.ts';
import { Grammar } from '../../grammar.ts';
import type { SourceFile } from '../../source-file.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { Definition, type Draft } from '../shared/definition.ts';
import { fingerprintOf, type Spelling } from '../shared/fingerprint.ts';
import type { BodySyntax, Cut } from '../shared/lazy-tree.ts';
import { Source } from '../shared/source.ts';
import { Stub, StubTree } from '../shared/stubs.ts';
import { type Import, parseImport } from './imports.ts';
import { boundNames, definitionNode, isDocstring, isScope } from './nodes.ts';
import { sketchesOf } from './sketches.ts';
import { skim } from './skim.ts';

/** Installed packages that a project has committed are libraries, not its code. */
export const PYTHON_FILES = /^(?!(.*\/)?(site-packages|node_modules)\/).*\.py$/;

const MOST_INDENT = 200;

/** Python also ends a line at a carriage return alone. */
function withLineFeeds(text: string): string {
  return text.replace(/\r(?!\n)/g, '\n');
}

const SYNTAX: BodySyntax = {
  grammar: new Grammar('tree-sitter-python/tree-sitter-python.wasm'),
  emptyBody: '__',
  header: (text, start) => `def _():\n${text.slice(Math.max(start - MOST_INDENT, 0), start).replace(/^.*[\r\n]/s, '')}`,
  respell: withLineFeeds,
};

const SPELLING: Spelling = {
  layout: /#.*|[\s,;\\]+/g,
  verbatim(node): string | undefined {
    if (isDocstring(node) || node.type === 'line_continuation') return '';
    if (node.type === 'string_content') return node.text.replaceAll('\r', '').replace(/\\(?=['"])/g, '');
    if (node.type === 'string_start') return `${node.text.replace(/['"uU]/g, '').toLowerCase()}"`;
    return node.type === 'string_end' ? '"' : undefined;
  },
};

const skimOf = oncePer((file: SourceFile) => skim(withLineFeeds(file.text)));

const importsOf = oncePer((file: SourceFile) =>
  skimOf(file).imports.flatMap(({ text, ...place }) => parseImport(text).map((each) => ({ ...each, ...place }))),
);

class PythonModule extends Source {
  get imports(): (Import & { start: number; within?: Cut })[] {
    return importsOf(this.file);
  }

  /** Costs no parsing. */
  isImport(offset: number): boolean {
    return skimOf(this.file).cuts.some(({ start, end, isBody }) => !isBody && start <= offset && offset < end);
  }

  /** The class at the top of the file that holds the offset, unless an inner class may. Parses no method. */
  classAt(offset: number): Definition | undefined {
    const type = this.definitionsIn().find(({ node }) => node.start <= offset && offset < node.end);
    if (type?.kind !== 'type') return undefined;
    return /\n[ \t]+class\s/.test(this.file.text.slice(type.nameNode.end, offset)) ? undefined : type;
  }

  fingerprint(node: SyntaxNode, skipped?: Set<SyntaxNode>): string {
    return fingerprintOf(node, SPELLING, skipped);
  }

  of(file: SourceFile): PythonModule {
    return moduleOf(file);
  }

  protected parse(): StubTree {
    const { cuts, lines } = skimOf(this.file);
    return new StubTree(this.file, SYNTAX, cuts, sketchesOf(this.file.text, lines));
  }

  protected importedNames(): Map<string, string> {
    const named = this.imports.filter(({ name }) => name !== '*');
    const targets = (name: string): string[] =>
      named.filter((each) => each.name === name).map(({ module, member }) => `${module} ${member}`);
    return new Map(named.map(({ name }) => [name, [...new Set(targets(name))].sort().join()]));
  }

  protected draftsIn(parent?: Definition): Draft[] {
    if (!parent) return this.root.children.flatMap((node) => this.draftsOf(node));
    const { kind, node, nameNode } = parent;
    const isContainer = kind === 'type' || kind === 'statement';
    if (!isContainer && !/\b(def|class)\s/.test(this.file.text.slice(nameNode.end, node.end))) return [];
    const body = definitionNode(node).field('body');
    if (kind === 'type') return body?.children.flatMap((member) => this.draftsOf(member, parent)) ?? [];
    if (kind === 'statement') return statementsUnder(node).flatMap((inner) => this.draftsOf(inner));
    if (!body) return [];
    const isDefinition = (inner: SyntaxNode): boolean => inner.type.endsWith('_definition');
    const nested = body.descendants((inner) => !isDefinition(inner)).filter(isDefinition);
    return nested.flatMap((inner) => this.draftsOf(inner));
  }

  private draftsOf(node: SyntaxNode, owner?: Definition): Draft[] {
    if (node instanceof Stub) return [node.draft];
    const definition = definitionNode(node);
    const nameNode = isScope(definition) ? definition.field('name') : undefined;
    if (nameNode) {
      const kind = definition.type === 'class_definition' ? 'type' : owner ? 'method' : 'function';
      return [{ kind, name: nameNode.text, node, nameNode, owner: ownerOf(node) }];
    }
    const isAssignment = node.type === 'expression_statement' || node.type === 'type_alias_statement';
    const names = isAssignment ? boundNames(node) : [];
    if (names.length > 0) {
      const kind = owner ? 'field' : 'variable';
      return names.map((name) => ({ kind, name: name.text, node, nameNode: name, owner: ownerOf(node) }));
    }
    if (owner) return statementsUnder(node).flatMap((inner) => this.draftsOf(inner, owner));
    if (isDocstring(node) || /import|pass/.test(node.type)) return [];
    const identity = this.fingerprint(node, new Set(statementsUnder(node)));
    return [{ kind: 'statement', name: '<module>', node, nameNode: node, identity, owner: '' }];
  }
}

/** An `if` or `try` around a definition does not own it. */
function ownerOf(node: SyntaxNode): string {
  return node.above(isScope)?.field('name')?.text ?? '';
}

function statementsUnder(compound: SyntaxNode): SyntaxNode[] {
  const isStatement = (node: SyntaxNode): boolean => node.parent?.type === 'block' && node.type !== 'case_clause';
  return compound.descendants((node) => !isStatement(node)).filter(isStatement);
}

export const moduleOf = oncePer((file: SourceFile) => new PythonModule(file));

export function isPython(declaration: Declaration): declaration is Definition {
  return declaration instanceof Definition && declaration.source instanceof PythonModule;
}

/** The expression that a type hint in quotes holds. */
export const unquoted = oncePer((string: SyntaxNode): SyntaxNode | undefined => {
  const content = string.child('string_content');
  const parsed = content && SYNTAX.grammar.parse(string.file, content.text, (offset) => offset + content.start);
  const expression = parsed?.root.children[0]?.children[0];
  if (expression) expression.parent = string;
  return expression;
});
