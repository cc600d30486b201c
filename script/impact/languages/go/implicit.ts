// What runs or reads a definition without naming it: libraries, and code that calls a stored function.
import type { Link } from '../../analyser.ts';
import type { SyntaxNode } from '../../syntax.ts';
import type { Definition } from '../shared/definition.ts';
import type { Use } from '../shared/uses.ts';
import { definitionsOf } from './expressions.ts';
import { ownerOf, withEmbedded } from './members.ts';
import { callOf, isAssigned, isExported, slotsOf } from './nodes.ts';
import { packageFilesOf } from './packages.ts';
import { typeFrom } from './types.ts';
import { callersOf } from './uses.ts';

/** Encoders, database drivers, `sort` and ORMs call these through interfaces of their own. */
const HOOK =
  /^((Unm|M)arshal\w+|Scan|Value|Len|Less|Swap|TableName|(Before|After)(Create|Update|Save|Delete|Find)|RoundTrip|Visit|ServeHTTP)$/;
const PRINTER = /^(String|Error|Unwrap|Is|Format)$/;
const WIRE_TAG = /\b(json|xml|form|query|uri|binding|validate|gorm|db|bson|protobuf):"/;
/** A struct with such tags holds settings, which are read one by one. */
const SETTINGS_TAG = /\b(mapstructure|yaml|toml|env|envconfig|ini):"/;

/** A member that is used wherever its type is. The use stands at the member's own name. */
export function implicitUses(member: Definition, uses: Use[]): Use[] {
  const to = member.kind === 'field' || member.kind === 'method' ? ownerOf(member) : undefined;
  if (!to) return [];
  const use: Use = {
    node: member.nameNode,
    to,
    link: member.kind === 'field' ? 'field' : 'call',
    confidence: 'likely',
  };
  if (member.kind === 'field') {
    const isEncoded = WIRE_TAG.test(to.node.text) && !SETTINGS_TAG.test(to.node.text) && isExported(member.name);
    return isEncoded ? [use] : [];
  }
  if (HOOK.test(member.name)) return [use];
  if (PRINTER.test(member.name)) return [{ ...use, confidence: 'possible' }];
  return isExported(member.name) && uses.length === 0 && isForLibrary(member, to) ? [use] : [];
}

/** The type wraps a library's, is asserted to meet a library's interface, or is returned as one. */
function isForLibrary({ name, node }: Definition, type: Definition): boolean {
  const embedsLibrary = withEmbedded({ kind: 'named', definition: type }).some(({ kind }) => kind === 'library');
  if (embedsLibrary && node.text.includes(`.${name}(`)) return true;
  const assertion = new RegExp(String.raw`\b_\s+\w+\.\w+\s*=\s*(\(\*|&|new\()?${type.name}\b`);
  if (packageFilesOf(type.file).some(({ text }) => assertion.test(text))) return true;
  return callersOf(type).some(({ node: use, to }) => {
    const result = typeFrom(slotsOf(to.node.field('result'))[0]?.type);
    return (
      !!use.above(({ type }) => type === 'return_statement') && result?.kind === 'library' && result.name.includes('.')
    );
  });
}

/** The field or package variable that an assignment's target stands for, or an element of. */
function storesIn(target: SyntaxNode | undefined): Definition[] {
  const stored = target?.type === 'index_expression' ? target.children[0] : target;
  return stored ? definitionsOf(stored).filter(({ kind }) => kind === 'field' || kind === 'variable') : [];
}

/** A function that is put into a field or a package variable runs wherever that is called. */
export function storedUses(uses: Use[]): Use[] {
  return uses.flatMap((use) => {
    const { parent } = use.node;
    if (callOf(use.node) || !parent) return [];
    const key = parent.role === 'value' ? parent.parent?.field('key')?.children[0] : undefined;
    const left =
      parent.role === 'right' ? parent.parent?.field('left')?.children[parent.children.indexOf(use.node)] : undefined;
    return storesIn(key ?? left).map(
      (to): Use => ({ ...use, to, link: 'field', confidence: use.confidence === 'possible' ? 'possible' : 'likely' }),
    );
  });
}

/** What `init` assigns is as good as the variable's initialiser. */
export function linksFromInit({ node }: Definition): Link[] {
  const stores = node.descendants().filter(isAssigned).flatMap(storesIn);
  return stores.map((to) => ({ to, link: 'field', confidence: 'likely' }));
}
