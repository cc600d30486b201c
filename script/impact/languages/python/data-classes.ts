// A data class has no written constructor: its fields are the parameters.
import type { DanglingUse } from '../../gate-facts.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { danglingAt, sureUses } from '../shared/dangling.ts';
import type { Definition } from '../shared/definition.ts';
import { baseNodesOf, hasDecorator, membersNamed } from './classes.ts';
import { argumentOf, callOf } from './nodes.ts';
import { usesOf } from './uses.ts';

function assignmentOf({ nameNode }: Definition): SyntaxNode | undefined {
  const hint = nameNode.parent?.field('type');
  return hint && !/\b(ClassVar|KW_ONLY)\b/.test(hint.text) ? nameNode.parent : undefined;
}

function isRequired(field: Definition): boolean {
  const assignment = assignmentOf(field);
  return !!assignment && !assignment.field('right');
}

/** The constructions that leave out a field which is newly required. */
export function constructionsWithout(field: Definition, before: Definition | undefined): DanglingUse[] {
  const { kind, name, parent } = field;
  if (kind !== 'field' || !parent || !isRequired(field) || (before && isRequired(before))) return [];
  const isGenerated = hasDecorator(parent, /^dataclass$/) && membersNamed('__init__', parent).length === 0;
  if (!isGenerated || baseNodesOf(parent).length > 0) return [];
  const position = parent.inner.filter(assignmentOf).indexOf(field);
  return sureUses(parent, usesOf).flatMap(({ node, confidence }) => {
    const call = callOf(node);
    const isSpread = call?.field('arguments')?.children.some(({ type }) => type.endsWith('_splat'));
    return call && !isSpread && !argumentOf(call, name, position)
      ? [danglingAt(call, parent, 'signature', confidence)]
      : [];
  });
}
