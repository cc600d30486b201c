import { isBuiltin } from 'node:module';
import type { Codebase } from '../../../impact/codebase.ts';
import { specifierOf } from '../../../impact/languages/typescript/exports.ts';
import { resolveModule } from '../../../impact/languages/typescript/modules.ts';
import { argumentsOf, nameText } from '../../../impact/languages/typescript/nodes.ts';
import { dependenciesOf, manifestsAbove } from '../../../impact/languages/typescript/projects.ts';
import { declaredBy, namesIn } from '../../../impact/languages/typescript/scopes.ts';
import { OWN_SCRIPT, parsed, rootOf, SCRIPT } from '../../../impact/languages/typescript/tree.ts';
import type { SourceFile } from '../../../impact/source-file.ts';
import { type Dialect, type Import, isLiteral, literalsOf, type Reference, SLASH_COMMENTS } from '../dialect.ts';
import { accepts } from './assignability.ts';
import { kindOf } from './kinds.ts';
import { originsOf, referencesIn } from './names.ts';
import { offersOf } from './offers.ts';
import { illegalIn } from './syntax.ts';

const PACKAGE = /^(?:@[\w.-]+\/)?\w[\w.-]*(?=\/|$)/;

function importsIn(file: SourceFile): Import[] {
  return rootOf(file)
    .descendants()
    .flatMap((node) => {
      const module = /^(import_statement|export_statement|call_expression)$/.test(node.type)
        ? specifierOf(node)
        : undefined;
      const names = node.type === 'call_expression' ? namesIn(node.parent?.field('name')) : declaredBy(node);
      return module === undefined ? [] : [{ node, module, names: names.map(({ text }) => text) }];
    });
}

function newLibrary({ node: { file }, module }: Import, known: Codebase): string | undefined {
  const name = PACKAGE.exec(module)?.[0];
  if (!name || isBuiltin(module) || resolveModule(file, module)) return undefined;
  const manifests = manifestsAbove(file).flatMap(({ path }) => known.file(path) ?? []);
  if (manifests.some((manifest) => [name, `@types/${name}`].some((each) => each in dependenciesOf(manifest))))
    return undefined;
  const users = [...known.read(OWN_SCRIPT), ...known.read(OWN_SCRIPT, 'test')].filter(({ text }) =>
    text.includes(name),
  );
  return users.flatMap(importsIn).some((each) => PACKAGE.exec(each.module)?.[0] === name) ? undefined : name;
}

function avoidsAwait({ node, call }: Reference): boolean {
  const key = call && (node.field('property') ?? node.field('index'));
  const method = key && key.type !== 'identifier' ? nameText(key) : '';
  if (method === 'then') return true;
  const isAwaited = call?.parent?.type === 'await_expression';
  return /^(catch|finally)$/.test(method) && !isAwaited && !isLiteral(argumentsOf(call)[0]);
}

export const script: Dialect = {
  files: SCRIPT,
  literals: literalsOf(SLASH_COMMENTS, /`(?:\\[\s\S]|[^`\\])*`/),
  comments: SLASH_COMMENTS,
  parse: parsed,
  illegalIn,
  referencesIn,
  prints: ({ node }) => originsOf(node).includes('console.log'),
  avoidsAwait,
  importsIn,
  newLibrary,
  kindOf,
  hasOutsideGlobals: true,
  offersOf,
  accepts,
};
