import { PYTHON_MODULES } from '../../../../constants/contract.ts';
import { squeezed } from '../../../base/lines.ts';
import type { Codebase } from '../../../impact/codebase.ts';
import { findModule, parseImport } from '../../../impact/languages/python/imports.ts';
import { moduleOf, PYTHON_FILES } from '../../../impact/languages/python/module.ts';
import { argumentOf, assignedValue, callOf, isAssigned } from '../../../impact/languages/python/nodes.ts';
import { referentsOf } from '../../../impact/languages/python/scopes.ts';
import type { SourceFile } from '../../../impact/source-file.ts';
import { SyntaxNode } from '../../../impact/syntax.ts';
import { type Dialect, type Import, literalsOf, type Reference, wholeTrees } from '../dialect.ts';
import { kindOf } from './kinds.ts';
import { offersOf } from './offers.ts';
import { illegalUnder } from './syntax.ts';

const parse = wholeTrees('tree-sitter-python/tree-sitter-python.wasm');
const COMMENTS = /#.*/g;
const LOADED_BY_NAME = /^(?:(?:importlib\.)?import_module|__import__)\(\s*["']([\w.]+)["'][^()]*\)$/;
const REQUIREMENTS = /(^|\/)(pyproject\.toml|setup\.(py|cfg)|Pipfile|requirements[^/]*(\/[^/]*)?\.(txt|in))$/;

/** Only what comes from a library or is built in has such a name. */
function originsOf(node: SyntaxNode | undefined, seen: SyntaxNode[] = []): string[] {
  if (!node || seen.includes(node)) return [];
  const from = (inner?: SyntaxNode): string[] => originsOf(inner, [...seen, node]);
  if (node.type === 'attribute')
    return from(node.field('object')).map((owner) => `${owner}.${node.field('attribute')?.text}`);
  if (node.type !== 'identifier') return [];
  return referentsOf(node).flatMap((referent) => {
    if (!(referent instanceof SyntaxNode)) return referent.kind === 'library' ? [referent.name] : [];
    return referent.parent ? from(assignedValue(referent.parent)) : [];
  });
}

function referencesIn(file: SourceFile): Reference[] {
  const isReference = (node: SyntaxNode): boolean =>
    /^(identifier|attribute)$/.test(node.type) &&
    !/^(object|attribute|name)$/.test(node.role ?? '') &&
    !isAssigned(node);
  return moduleOf(file)
    .root.descendants()
    .filter(isReference)
    .map((node) => {
      const origins = originsOf(node).map((name) => name.replace(/^builtins\./, ''));
      const imported = node.type === 'identifier' ? origins.map((name) => name.replace(/.*\./, '')) : [];
      return { node, names: [squeezed(node.text), ...origins, ...imported], call: callOf(node) };
    });
}

function prints({ node, call }: Reference): boolean {
  const stream = call && argumentOf(call, 'file');
  if (stream && stream.type !== 'none' && !originsOf(stream).includes('sys.stdout')) return false;
  return originsOf(node).some((name) =>
    /^((builtins\.)?print|pprint\.pp(rint)?|sys\.(__)?stdout(__)?(\.buffer)?\.write(lines)?)$/.test(name),
  );
}

function importsIn(file: SourceFile): Import[] {
  const statements = parse(file)
    .root.descendants()
    .filter(({ type }) => /^import(_from)?_statement$/.test(type));
  const loaded = parse(file)
    .root.descendants()
    .filter(({ type }) => type === 'call')
    .flatMap((node) => {
      const module = LOADED_BY_NAME.exec(node.text)?.[1];
      return module ? [{ node, module, names: [] }] : [];
    });
  const imported = statements.flatMap((node) => {
    const text = node.text.replace(COMMENTS, '').replace(/\\?\s+/g, ' ');
    const dotted = node.children.map((child) => (child.field('name') ?? child).text);
    return parseImport(text).map(({ name, module, member }, at) => ({
      node,
      module: member ? `${module}.${member}` : (dotted[at] ?? module),
      names: [name],
    }));
  });
  return [...imported, ...loaded];
}

function newLibrary({ node, module }: Import, known: Codebase): string | undefined {
  const [name = ''] = module.split('.');
  if (!name || PYTHON_MODULES.has(name) || findModule(name, node.file)) return undefined;
  const users = [...known.search(PYTHON_FILES, name), ...known.search(PYTHON_FILES, name, 'test')];
  const isImported = users.some((file) => moduleOf(file).imports.some((each) => each.module.split('.')[0] === name));
  const distribution = new RegExp(`(^|["'\\s])(py(thon[-_])?)?${name.replaceAll('_', '[-_]')}(?![\\w-])`, 'im');
  return isImported || known.read(REQUIREMENTS).some(({ text }) => distribution.test(text.replace(COMMENTS, '')))
    ? undefined
    : name;
}

export const python: Dialect = {
  files: PYTHON_FILES,
  literals: literalsOf(COMMENTS, /"""(?:\\[\s\S]|[^\\])*?"""|'''(?:\\[\s\S]|[^\\])*?'''/),
  comments: COMMENTS,
  parse,
  illegalIn: (file) => illegalUnder(parse(file).root),
  referencesIn,
  prints,
  avoidsAwait: ({ names, call }) => !!call && /\.(add_done_callback|run_until_complete)$/.test(names[0] ?? ''),
  importsIn,
  newLibrary,
  kindOf,
  offersOf,
  accepts: (wider, type) => /^(Any|object)$/.test(wider) || (wider === 'float' && type === 'int'),
};
