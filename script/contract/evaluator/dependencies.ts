// Each declared dependency is used by the new code, resolves there, and is of the kind that its use needs.
import { unique } from '../../base/collections.ts';
import type { SyntaxNode } from '../../impact/syntax.ts';
import type { Dialect, Kind } from '../dialects/dialect.ts';
import { dialectOf, nodesIn } from '../dialects/index.ts';
import { type Edit, isWritten, overlaps } from '../edit.ts';
import { type Fault, messagesFor, violationAt } from '../fault.ts';

const NAME = /identifier(_pattern)?$|^(member_expression|attribute|field_access|selector_expression|qualified_type)$/;

/** A name that is being given to something, which is no use of it. */
export function isLabel({ type, role, parent }: SyntaxNode): boolean {
  if (role === 'key') return type === 'property_identifier';
  return role === 'name' && /(declarator|declaration|definition|parameter|keyword_argument)$/.test(parent?.type ?? '');
}

/** A dependency is a name, a dotted name, or a module, whose imported names then stand for it. */
function usesIn(edit: Edit, dialect: Dialect, dependency: string): SyntaxNode[] {
  const imports = dialect.importsIn(edit.after).filter(({ node }) => node.type !== 'export_statement');
  const own = imports.filter(({ module }) => module === dependency || module.replace(/\.\w+$/, '') === dependency);
  const names = [dependency, ...own.flatMap((each) => each.names)];
  const isNamed = (node: SyntaxNode): boolean =>
    node.type === 'method_invocation'
      ? `${node.field('object')?.text}.${node.field('name')?.text}` === dependency
      : NAME.test(node.type) && names.includes(node.text) && !isLabel(node);
  const [inImports, uses] = [[] as SyntaxNode[], [] as SyntaxNode[]];
  for (const node of nodesIn(edit.after).filter(isNamed))
    (imports.some((each) => overlaps(each.node, node)) ? inImports : uses).push(node);
  const written = uses.filter((node) => isWritten(edit, node));
  // A plan may do no more than import what old code already uses.
  return written.length === 0 && inImports.some((node) => isWritten(edit, node)) ? uses : written;
}

/** Old code already counts on the name without declaring it, as with a global that a page or a bundler provides. */
function isGivenFromOutside({ text }: SyntaxNode, { before, after }: Edit, dialect: Dialect): boolean {
  if (!before || !dialect.hasOutsideGlobals) return false;
  const isImported = dialect.importsIn(after).some(({ names }) => names.includes(text));
  return (
    !isImported &&
    nodesIn(before).some((node) => node.type === 'identifier' && node.text === text && !dialect.kindOf(node))
  );
}

function misfit(use: SyntaxNode, kind: Kind): 'notCallable' | 'notValue' | 'notType' | undefined {
  const isCalled =
    /^(function|constructor)$/.test(use.role ?? '') ||
    (use.role === 'name' && use.parent?.type === 'method_invocation');
  if (isCalled && (kind === 'constant' || kind === 'type')) return 'notCallable';
  if (use.type === 'type_identifier') return kind === 'function' || kind === 'constant' ? 'notType' : undefined;
  return kind === 'type' && !/^export_|^type_query/.test(use.parent?.type ?? '') ? 'notValue' : undefined;
}

export function dependencyFaults(edits: Edit[], dependencies: string[]): Fault[] {
  const first = edits[0] as Edit;
  const say = messagesFor(first.after);
  return unique(dependencies).flatMap((dependency): Fault[] => {
    const uses = edits.flatMap((edit) => {
      const dialect = dialectOf(edit.after.path);
      return dialect ? usesIn(edit, dialect, dependency).map((node) => ({ node, dialect, edit })) : [];
    });
    const isInProse = ({ after, splices }: Edit): boolean =>
      !dialectOf(after.path) &&
      splices.some(({ written }) => after.text.slice(written.start, written.end).includes(dependency));
    if (uses.length === 0 && !edits.some(isInProse)) {
      const place = { file: first.after, start: first.splices[0]?.written.start ?? 0 };
      return [{ check: 'dependency', ...violationAt(place, say.unused(dependency)) }];
    }
    return uses.flatMap(({ node, dialect, edit }): Fault[] => {
      const parts =
        node.children.length > 0
          ? node.descendants(({ role }) => role !== 'arguments').filter(({ type }) => type.endsWith('identifier'))
          : [node];
      const kinds = parts.map(
        (part) => dialect.kindOf(part) ?? (isGivenFromOutside(part, edit, dialect) ? 'unknown' : undefined),
      );
      if (kinds.includes(undefined)) return [{ check: 'dependency', ...violationAt(node, say.unresolved(dependency)) }];
      const cause = parts[0] === node ? misfit(node, kinds[0] as Kind) : undefined;
      return cause ? [{ check: 'template', ...violationAt(node, say.wrongKind[cause](dependency)) }] : [];
    });
  });
}
