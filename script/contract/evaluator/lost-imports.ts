import { unique } from '../../base/collections.ts';
import { dialectOf, nodesIn } from '../dialects/index.ts';
import type { Edit } from '../edit.ts';
import { messagesFor, type Violation, violationAt } from '../fault.ts';
import { isLabel } from './dependencies.ts';

/** Uses of a name whose import the edit takes away. */
export function lostImports({ before, after }: Edit): Violation[] {
  const dialect = dialectOf(after.path);
  if (!before || !dialect) return [];
  const [old = [], kept = []] = [before, after].map((file) => dialect.importsIn(file).flatMap(({ names }) => names));
  const lost = old.filter((name) => !kept.includes(name));
  const uses = nodesIn(after).filter(
    (node) =>
      /^((type|package)_)?identifier$/.test(node.type) &&
      lost.includes(node.text) &&
      !isLabel(node) &&
      !dialect.kindOf(node),
  );
  return unique(uses, ({ text }) => text).map((use) => violationAt(use, messagesFor(after).unresolved(use.text)));
}
