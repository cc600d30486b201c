import type { Analyser, Link, Seed } from '../../analyser.ts';
import type { SyntaxNode } from '../../syntax.ts';
import type { Definition } from './definition.ts';
import { holds } from './source.ts';

/** A place that refers to a definition. `to` is the definition around that place. */
export interface Use extends Link {
  node: SyntaxNode;
  to: Definition;
}

/** A framework that gives some uses a meaning of their own. Registering a handler, for one, does not call it. */
export interface Wiring extends Analyser {
  /** The links that replace the plain one, or nothing if the use is none of this framework's business. */
  rewire?(use: Use, used: Definition): Link[] | undefined;
}

export function linksOfUses(used: Definition, uses: Use[]): Link[] {
  const frameworks: Wiring[] = used.file.codebase.analysers;
  return uses.flatMap((use) => {
    const answers = frameworks.map((framework) => framework.rewire?.(use, used)).filter((links) => links !== undefined);
    const { to, link, confidence, via, node } = use;
    return answers.length > 0 ? answers.flat() : [{ to, link, confidence, via, line: node.line }];
  });
}

/** The inner functions that read a local which the change sets. `bindersOf` gives the places that set a name. */
export function linksToCaptors(seed: Seed, outer: Definition, bindersOf: (name: SyntaxNode) => SyntaxNode[]): Link[] {
  const { other } = seed;
  const before = other?.fingerprint ?? '';
  const isChanged = (binder: SyntaxNode): boolean => {
    const statement = binder.above((node) => /assignment|declaration/.test(node.type));
    if (!statement || !holds(outer.node, binder) || statement === outer.node) return false;
    return seed.lines.includes(binder.line) && !before.includes(outer.source.fingerprint(statement));
  };
  const reads = (inner: Definition): boolean =>
    inner.node
      .descendants()
      .filter((node) => node.type === 'identifier')
      .some((node) => bindersOf(node).some((binder) => !holds(inner.node, binder) && isChanged(binder)));
  return outer.inner.filter(reads).map((to) => ({ to, link: 'field', confidence: 'certain' }));
}
