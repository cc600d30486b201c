import { groupBy } from '../../../base/collections.ts';
import type { Seed } from '../../analyser.ts';
import type { SourceSet } from '../../codebase.ts';
import type { DanglingUse } from '../../gate-facts.ts';
import type { Sides } from '../../sides.ts';
import type { SyntaxNode } from '../../syntax.ts';
import type { Definition } from './definition.ts';
import type { Use } from './uses.ts';

type UseFinder = (used: Definition, set: SourceSet) => Use[];

/** Main code and tests alike, without guesses. */
export function sureUses(used: Definition, usesOf: UseFinder): Use[] {
  return [...usesOf(used, 'main'), ...usesOf(used, 'test')].filter(({ confidence }) => confidence !== 'possible');
}

/** The references in head that are spelled like one that meant the deleted definition in base. */
export function survivingUses(
  deleted: Definition,
  sides: Sides,
  usesOf: UseFinder,
): Pick<Use, 'node' | 'confidence'>[] {
  const direct = sureUses(deleted, usesOf).filter(({ via }) => !via);
  return [...groupBy(direct, ({ node }) => node.file)].flatMap(([before, uses]) => {
    const file = sides.head.file(sides.listedPath(before), before.repo);
    const source = file && deleted.source.of(file);
    return (source?.offsetsOf(deleted.name) ?? []).flatMap((offset) => {
      const name = (source as NonNullable<typeof source>).root.at(offset);
      const node =
        name.parent?.end === name.end && /^(attribute|selector_expression|qualified_type)$/.test(name.parent.type)
          ? name.parent
          : name;
      const same = uses.find((use) => use.node.text === node.text && use.node.role === node.role);
      return same ? [{ node, confidence: same.confidence }] : [];
    });
  });
}

export function danglingAt(
  node: SyntaxNode,
  declaration: Definition,
  cause: DanglingUse['cause'],
  confidence?: DanglingUse['confidence'],
): DanglingUse {
  return { declaration, cause, confidence, file: node.file, line: node.line };
}

/** Sends each seed of one language to the question that fits it. */
export function askPerSeed(
  seeds: Seed[],
  owns: (declaration: Seed['declaration']) => declaration is Definition,
  ask: (before: Definition | undefined, after: Definition | undefined) => DanglingUse[],
): DanglingUse[] {
  return seeds.flatMap(({ declaration, status, other }) => {
    if (!owns(declaration) || declaration.kind === 'statement' || declaration.kind === 'closure') return [];
    if (status === 'deleted') return ask(declaration, undefined);
    return declaration.file.codebase.side === 'head' ? ask(other as Definition | undefined, declaration) : [];
  });
}
