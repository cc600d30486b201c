import { GO_BUILTINS } from '../../../../constants/contract.ts';
import { squeezed } from '../../../base/lines.ts';
import type { Codebase } from '../../../impact/codebase.ts';
import { goFileOf } from '../../../impact/languages/go/file.ts';
import { argumentsOf, callOf, sourceOf } from '../../../impact/languages/go/nodes.ts';
import { GO_FILES, headerOf, importsOf } from '../../../impact/languages/go/packages.ts';
import { globalsNamed, importNamedBy, localBinderOf, packageMembers } from '../../../impact/languages/go/scopes.ts';
import type { SourceFile } from '../../../impact/source-file.ts';
import type { SyntaxNode } from '../../../impact/syntax.ts';
import {
  type Dialect,
  type Import,
  isLiteral,
  type Kind,
  literalsOf,
  type Reference,
  SLASH_COMMENTS,
  wholeTrees,
} from '../dialect.ts';
import { offersOf } from './offers.ts';

const parse = wholeTrees('tree-sitter-go/tree-sitter-go.wasm');

/** Only what comes from an imported package or is built in has such a name. */
function originsOf(node: SyntaxNode | undefined, seen: SyntaxNode[] = []): string[] {
  if (!node || seen.includes(node)) return [];
  const from = (inner?: SyntaxNode): string[] => originsOf(inner, [...seen, node]);
  if (node.type === 'selector_expression')
    return from(node.field('operand')).map((owner) => `${owner}.${node.field('field')?.text}`);
  if (node.type !== 'identifier') return [];
  const imported = importNamedBy(node);
  if (imported) return [imported.path];
  const binder = localBinderOf(node) ?? globalsNamed(node)[0]?.nameNode;
  if (binder) return from(sourceOf(binder)?.value);
  const dotted = importsOf(node.file).filter(({ name }) => name === '.');
  return [node.text, ...dotted.map(({ path }) => `${path}.${node.text}`)];
}

function referencesIn(file: SourceFile): Reference[] {
  const isReference = ({ type, role, parent }: SyntaxNode): boolean =>
    /^(identifier|selector_expression)$/.test(type) &&
    role !== 'name' &&
    parent?.type !== 'selector_expression' &&
    parent?.role !== 'left';
  const nodes = goFileOf(file).root.descendants().filter(isReference);
  return nodes.map((node) => ({ node, names: [squeezed(node.text), ...originsOf(node)], call: callOf(node) }));
}

function prints({ node, call }: Reference): boolean {
  const isToStdout = !!call && originsOf(argumentsOf(call)[0]).includes('os.Stdout');
  return originsOf(node).some(
    (name) =>
      /^(fmt\.Print(f|ln)?|print(ln)?|os\.Stdout\.Write\w*)$/.test(name) ||
      (isToStdout && /^(fmt\.Fprint|io\.(WriteString|Copy))/.test(name)),
  );
}

function importsIn(file: SourceFile): Import[] {
  const specs = parse(file)
    .root.descendants(({ type }) => type.startsWith('import'))
    .filter(({ type }) => type === 'import_spec');
  return specs.map((node) => {
    const module = node.field('path')?.text.slice(1, -1) ?? '';
    return {
      node,
      module,
      names: importsOf(file)
        .filter(({ path }) => path === module)
        .map(({ name }) => name),
    };
  });
}

function newLibrary({ node, module }: Import, known: Codebase): string | undefined {
  const isStandard = !/^[^/]*\./.test(module);
  if (isStandard || importsOf(node.file).some(({ path, isOwn, files }) => path === module && (isOwn || files)))
    return undefined;
  const required = known.read(/(^|\/)go\.mod$/).flatMap(({ text }) => text.match(/\S+(?=[ \t]+v\d)/g) ?? []);
  const isImported = known.read(GO_FILES).some((file) => headerOf(file).imports.some(({ path }) => path === module));
  return isImported || required.some((path) => `${module}/`.startsWith(`${path}/`)) ? undefined : module;
}

function kindOf({ file, start }: SyntaxNode): Kind | undefined {
  const name = goFileOf(file).root.at(start);
  const isMember = name.type === 'field_identifier' || (name.role === 'name' && name.parent?.type === 'qualified_type');
  const files = isMember ? importNamedBy(name.parent?.children[0])?.files : undefined;
  if (isMember ? !files : localBinderOf(name) || importNamedBy(name) || name.parent?.type === 'literal_element')
    return 'unknown';
  const [definition] = isMember ? packageMembers(files, name.text) : globalsNamed(name);
  if (definition?.kind === 'function') return 'function';
  if (definition) return isLiteral(sourceOf(definition.nameNode)?.value) ? 'constant' : 'unknown';
  return !isMember && (GO_BUILTINS.has(name.text) || importsOf(file).some((each) => each.name === '.'))
    ? 'unknown'
    : undefined;
}

export const go: Dialect = {
  files: GO_FILES,
  literals: literalsOf(SLASH_COMMENTS, /`[^`]*`/),
  comments: SLASH_COMMENTS,
  parse,
  referencesIn,
  prints,
  importsIn,
  newLibrary,
  kindOf,
  offersOf,
  accepts: (wider, type) => wider === 'any' || wider === 'interface{}' || wider === `~${type}`,
};
