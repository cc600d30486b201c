// Finds the places that refer to a definition: a word search, then name resolution at each hit.
import { oncePer } from '../../../base/collections.ts';
import type { SourceSet } from '../../codebase.ts';
import type { SourceFile } from '../../source-file.ts';
import type { SyntaxNode } from '../../syntax.ts';
import type { Definition } from '../shared/definition.ts';
import type { Use } from '../shared/uses.ts';
import { definitionsOf, typeOf } from './expressions.ts';
import { goFileOf } from './file.ts';
import { dispatchesTo } from './interfaces.ts';
import { withEmbedded } from './members.ts';
import { argumentsOf, callOf, isAssigned, isExported, slotsOf, sourceOf } from './nodes.ts';
import { GO_FILES, importsOf, isInSameFolder } from './packages.ts';
import { importNamedBy } from './scopes.ts';
import { isInterface, type Type } from './types.ts';

type Match = Pick<Use, 'confidence' | 'via'>;

/** How many characters around a name a test of the text looks at. */
const NEARBY = 120;
const RECEIVER = /\nfunc \([\w *]*$/;

export function usesOf(used: Definition, set: SourceSet = 'main', followedBy?: RegExp): Use[] {
  const { file: home, kind, name, node, parent } = used;
  if (kind === 'closure')
    return parent && home.isTest === (set === 'test')
      ? [{ node, to: parent, link: 'call', confidence: 'certain' }]
      : [];
  const isMember = kind === 'method' || kind === 'field';
  const canSee = (file: SourceFile): boolean =>
    isInSameFolder(file, home) ||
    (isExported(name) && (isMember || importsOf(file).some(({ files }) => files?.includes(home))));
  return home.codebase
    .search(GO_FILES, name, set)
    .filter(canSee)
    .flatMap((file) =>
      goFileOf(file)
        .offsetsOf(name)
        .flatMap((offset) => {
          const end = offset + name.length;
          const isWanted = followedBy?.test(file.text.slice(end, end + NEARBY)) ?? true;
          const reference = isWanted && mayRefer(file, offset, used) ? referenceAt(file, offset, name) : undefined;
          const match = reference && matchOf(reference, used);
          return match ? usesAt(reference, used, match) : [];
        }),
    );
}

/** Uses outside tests. */
export const callersOf: (used: Definition) => Use[] = oncePer((used) => usesOf(used));

/** The uses outside tests that may hand a function on as a value. Far cheaper to find than all. */
export const handoversOf: (used: Definition) => Use[] = oncePer((used) => usesOf(used, 'main', /^(?!\()/));

/** The values that code outside tests gives to a field or a package variable. */
export const valuesStoredIn = oncePer((stored: Definition): SyntaxNode[] => {
  const initial = stored.kind === 'variable' ? sourceOf(stored.nameNode)?.value : undefined;
  if (initial) return [initial];
  return usesOf(stored, 'main', /^(:|(, [\w.]+)*\s*=[^=])/).flatMap(({ node }) => {
    if (node.parent?.role === 'key') return node.parent.parent?.field('value') ?? [];
    return (isAssigned(node) && sourceOf(node)?.value) || [];
  });
});

/** Rules out what it can from the text alone, which spares parsing. */
function mayRefer(file: SourceFile, offset: number, { kind, name }: Definition): boolean {
  const before = file.text.slice(Math.max(offset - NEARBY, 0), offset);
  if (kind !== 'method' && kind !== 'field') return !RECEIVER.test(before);
  if (!/\.\s*(\/\/.*\s*)*$/.test(before)) return kind === 'field' && file.text[offset + name.length] === ':';
  const [, operand] = before.match(/[\s(,{!&](?<!\.\s*)(\w+)\.$/) ?? [];
  return !operand || !isOnlyPackage(operand, file);
}

/** True for an imported name that no local hides: each mention is in the import's path, or selects from it. */
function isOnlyPackage(name: string, file: SourceFile): boolean {
  const source = goFileOf(file);
  const isPlain = (offset: number): boolean =>
    /[."]/.test(file.text.charAt(offset + name.length)) || !source.isCode(offset);
  return importsOf(file).some((each) => each.name === name) && source.offsetsOf(name).every(isPlain);
}

/** The name, or the selector that ends with it. Nothing for a comment, a string or a declaration. */
function referenceAt(file: SourceFile, offset: number, name: string): SyntaxNode | undefined {
  if (!goFileOf(file).isCode(offset)) return undefined;
  const node = goFileOf(file).root.at(offset);
  if (!node.type.endsWith('identifier') || node.text !== name) return undefined;
  if (node.role === 'field' || (node.role === 'name' && node.parent?.type === 'qualified_type')) return node.parent;
  return node.role === 'name' || node.above(({ role }) => role === 'receiver') ? undefined : node;
}

function matchOf(reference: SyntaxNode, used: Definition): Match | undefined {
  const found = definitionsOf(reference);
  if (found.includes(used)) return { confidence: found.length > 1 ? 'likely' : 'certain' };
  const operand = reference.field('operand');
  if (used.node.type !== 'method_declaration' || !operand || importNamedBy(operand)) return undefined;
  const type = typeOf(operand);
  if (!type) return fitsByName(reference, used) ? { confidence: 'possible' } : undefined;
  const [via] = found;
  if (via && via.node.type !== 'method_elem') return undefined;
  const expected: Type | undefined = isInterface(type)
    ? type
    : via?.parent && { kind: 'named', definition: via.parent };
  // Without a method of its own in the project, the interface could be any type's.
  const isDeclared =
    via || withEmbedded(expected).some((each) => each.kind === 'named' && each.definition.inner.length > 0);
  return expected && isDeclared && dispatchesTo(used, expected) ? { confidence: 'likely', via } : undefined;
}

function fitsByName(reference: SyntaxNode, method: Definition): boolean {
  const call = callOf(reference);
  const parameters = method.node.field('parameters');
  return !!call && (argumentsOf(call).length === slotsOf(parameters).length || !!parameters?.text.includes('...'));
}

function usesAt(node: SyntaxNode, { kind }: Definition, { confidence, via }: Match): Use[] {
  const isData = kind === 'field' || kind === 'variable' || kind === 'type';
  const isOnlyNamed = !isData && !callOf(node);
  return goFileOf(node.file)
    .definitionsAt(node)
    .map((to) => ({
      node,
      to,
      link: via ? 'override' : isData ? 'field' : 'call',
      confidence: isOnlyNamed && confidence === 'certain' ? 'likely' : confidence,
      via,
    }));
}
