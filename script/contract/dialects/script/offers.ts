import { exportsOf, followImports, importAt, specifierOf } from '../../../impact/languages/typescript/exports.ts';
import { resolveModule } from '../../../impact/languages/typescript/modules.ts';
import { hasModifier } from '../../../impact/languages/typescript/nodes.ts';
import { declaredBy, lookUp } from '../../../impact/languages/typescript/scopes.ts';
import { rootOf } from '../../../impact/languages/typescript/tree.ts';
import type { SourceFile } from '../../../impact/source-file.ts';
import type { SyntaxNode } from '../../../impact/syntax.ts';
import type { Offer } from '../dialect.ts';
import { offersAt } from './declarations.ts';

const TYPE_STATEMENT = /^(export\s+type\s*[{*]|import\s+type\b(?!\s+from\b))/;

/** The exports, wherever they are defined, and then the file's private declarations. */
export function offersOf(file: SourceFile): Offer[] {
  const own = rootOf(file)
    .children.flatMap(declaredBy)
    .filter((name) => !importAt(name));
  const exported = exportedBy(file, [file]);
  const statements = rootOf(file).children.filter(({ type }) => type === 'export_statement');
  const exposed = typesNamedIn(statements, own).filter((name) => !exported.some(({ node }) => node === name));
  const offers = own.flatMap((name) =>
    exposed.includes(name) ? offersAt(name.text, name, 2).map(halfHidden) : offersAt(`local ${name.text}`, name, 0),
  );
  return [...exported, ...offers];
}

/** Its members stay in reach, through values of its type. */
function halfHidden(offer: Offer): Offer {
  return offer.name.includes('.') ? offer : { ...offer, visibility: 1 };
}

/** Whether `type` marks the name, its statement, or the import that it comes from. */
function isTypeOnly(name: SyntaxNode): boolean {
  return [name, ...(name.type === 'identifier' && !importAt(name) ? lookUp(name) : [])].some(
    (node) =>
      (!!node.parent?.type.endsWith('_specifier') && /^type\s(?!as\s)/.test(node.parent.text)) ||
      TYPE_STATEMENT.test((node.above(({ type }) => type.endsWith('_statement')) ?? node).text),
  );
}

const asType = (offer: Offer): Offer =>
  /^(interface|type_alias)_declaration$/.test(offer.node.parent?.type ?? '') ? offer : halfHidden(offer);

/** Callers depend on a type that an exported signature names, even if the type itself is not exported. */
function typesNamedIn(declarations: SyntaxNode[], candidates: SyntaxNode[]): SyntaxNode[] {
  const mentions = declarations
    .flatMap((node) => node.descendants((inner) => inner.type !== 'statement_block' && !hasModifier(inner, 'private')))
    .filter(({ type }) => type === 'type_identifier');
  const named = candidates.filter(
    (name) => name.type === 'type_identifier' && mentions.some(({ text }) => text === name.text),
  );
  if (named.length === 0) return [];
  const rest = candidates.filter((name) => !named.includes(name));
  return [
    ...named,
    ...typesNamedIn(
      named.map(({ parent }) => parent as SyntaxNode),
      rest,
    ),
  ];
}

function exportedBy(file: SourceFile, seen: SourceFile[]): Offer[] {
  const { named, stars } = exportsOf(file);
  const passedOn = stars.flatMap((node): Offer[] => {
    const module = specifierOf(node) ?? '';
    const target = resolveModule(file, module);
    if (target && seen.includes(target)) return [];
    const offers = target ? exportedBy(target, [...seen, target]) : [{ name: `* from ${module}`, node, visibility: 2 }];
    return isTypeOnly(node) ? offers.map(asType) : offers;
  });
  const definitionsOf = (nodes: SyntaxNode[]): SyntaxNode[] => [
    ...new Set(nodes.flatMap((node) => followImports(node))),
  ];
  const byName = [...named].flatMap(([name, nodes]) => {
    const offers = definitionsOf(nodes).flatMap((node) => offersAt(name, node, 2));
    return nodes.every(isTypeOnly) ? offers.map(asType) : offers;
  });
  return [...byName, ...passedOn];
}
