// What a call is a call of, through imports and variables.
import { groupBy, isDefined, oncePer } from '../../../base/collections.ts';
import { squeezed } from '../../../base/lines.ts';
import { meaningOf } from '../../../impact/languages/java/names.ts';
import { enclosingClass } from '../../../impact/languages/java/places.ts';
import { ancestorsOf, isVague, type JavaType, rawType } from '../../../impact/languages/java/types.ts';
import { unitOf } from '../../../impact/languages/java/unit.ts';
import { variableAt } from '../../../impact/languages/java/variables.ts';
import type { SourceFile } from '../../../impact/source-file.ts';
import { SyntaxNode } from '../../../impact/syntax.ts';
import type { Reference } from '../dialect.ts';
import { importedFrom } from './names.ts';

const ALIAS_DEPTH = 4;

/** The variables that are assigned another name, by their own. */
const assignmentsIn = oncePer((file: SourceFile) => {
  const isTarget = ({ type, role, parent }: SyntaxNode): boolean =>
    type === 'identifier' &&
    role === 'left' &&
    parent?.type === 'assignment_expression' &&
    /^(identifier|field_access)$/.test(parent.field('right')?.type ?? '');
  return groupBy(unitOf(file).root.descendants().filter(isTarget), ({ text }) => text);
});

function typeNames({ name, cls }: JavaType): string[] {
  return [name, ...(cls ? ancestorsOf(cls) : []).map((ancestor) => ancestor.name)];
}

/** What a library's static method gives is taken to be of its class, as with `Runtime.getRuntime()`. */
function factoryNames(node: SyntaxNode): string[] {
  const owner = node.type === 'method_invocation' ? node.field('object') : undefined;
  return owner && isVague(meaningOf(node).type) && meaningOf(owner).isTypeName ? receiverNames(owner) : [];
}

/** As it is written, by its type, and by the values that its variable is given. */
function receiverNames(node: SyntaxNode, seen: SyntaxNode[] = []): string[] {
  if (/^(parenthesized|cast)_expression$/.test(node.type))
    return receiverNames(node.children.at(-1) as SyntaxNode, seen);
  const variable = node.type === 'identifier' && !seen.includes(node) ? variableAt(node) : undefined;
  const value = variable?.field?.initialiser ?? variable?.local?.parent?.field('value');
  const values = [
    value,
    ...(variable ? (assignmentsIn(node.file).get(node.text) ?? []) : []).flatMap((target) => {
      const other = variableAt(target);
      return (other?.local ?? other?.field) === (variable?.local ?? variable?.field)
        ? (target.parent?.field('right') ?? [])
        : [];
    }),
  ].filter(isDefined);
  const imported = variable ? [] : importedFrom(node.text, node.file);
  return [
    squeezed(node.text),
    ...typeNames(meaningOf(node).type),
    ...factoryNames(node),
    ...imported,
    ...values.flatMap((each) => (seen.length < ALIAS_DEPTH ? receiverNames(each, [...seen, node]) : [])),
  ];
}

export function referencesIn(file: SourceFile): Reference[] {
  return unitOf(file)
    .root.descendants()
    .flatMap((call): Reference[] => {
      if (call.type === 'object_creation_expression') {
        const node = call.field('type') as SyntaxNode;
        return [{ node, names: [node.text.replace(/<.*/s, ''), meaningOf(node).type.name], call }];
      }
      if (call.type !== 'method_invocation' && call.type !== 'method_reference') return [];
      const [name, object] =
        call.type === 'method_reference'
          ? [call.children.at(-1), call.children[0]]
          : [call.field('name'), call.field('object')];
      if (!name) return [];
      const cls = enclosingClass(call);
      const owners = object ? receiverNames(object) : cls ? typeNames(rawType(cls)) : [];
      const names = [
        ...owners.map((owner) => `${owner}.${name.text}`),
        ...(object ? [] : importedFrom(name.text, file)),
      ];
      return [
        { node: new SyntaxNode(file, call.type, call.start, name.end, call), names: [...names, name.text], call },
      ];
    });
}
