import type { EntryFact, Link } from '../../analyser.ts';
import { wiringThatNames } from '../../languages/typescript/aliases.ts';
import { DEFAULT, exported, exportsOf } from '../../languages/typescript/exports.ts';
import { scriptFramework } from '../../languages/typescript/framework.ts';
import { importsOf } from '../../languages/typescript/modules.ts';
import { rootOf } from '../../languages/typescript/tree.ts';
import type { Unit } from '../../languages/typescript/unit.ts';
import { unitAt } from '../../languages/typescript/units.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { componentLinks, pageByPlace } from './components.ts';
import { fullPathsOf, isRecord, pagesOf, pathOf, recordsIn } from './records.ts';
import { actionLinks, claimAction } from './vuex.ts';

/** A record whose component is not in the project stands for the page itself. */
function shownBy(record: SyntaxNode): Unit[] {
  const isOwnPage = pagesOf(record).length === 0 && recordsIn(record).length === 0;
  return isOwnPage ? [unitAt(record) as Unit] : pagesOf(record);
}

function recordLinks({ node, name }: Unit): Link[] {
  return [
    ...pagesOf(node).map((to): Link => ({ to, link: 'config', confidence: 'certain' })),
    ...recordsIn(node)
      .flatMap(shownBy)
      .map((to): Link => ({ to, link: 'aspect', confidence: 'certain', through: name })),
  ];
}

/** React Router takes the export `Component` of a lazy module, which no code names. */
function lazyRoutesOf({ file, definitions }: Unit): Unit[] {
  const isTaken =
    exportsOf(file).named.has('Component') && exported(file, 'Component').some((each) => definitions.includes(each));
  return isTaken ? importsOf(file).flatMap(({ importer, offset }) => unitAt(rootOf(importer).at(offset)) ?? []) : [];
}

export const pageRouters = scriptFramework({
  claim: (node) => claimAction(node) ?? (isRecord(node) ? pathOf(node) : undefined),
  entryPoints(unit): EntryFact[] {
    const mayBeComponent =
      !unit.parent &&
      (/^[A-Z][a-z]/.test(unit.name) || exportsOf(unit.file).named.has(DEFAULT) || /x$/.test(unit.file.path));
    const records = (
      unit.kind === 'wiring' ? [unit] : mayBeComponent ? [...wiringThatNames(unit), ...lazyRoutesOf(unit)] : []
    )
      .map(({ node }) => node)
      .filter(isRecord);
    const labels = records.filter((record) => shownBy(record).includes(unit)).flatMap((record) => fullPathsOf(record));
    return labels.length > 0 ? [{ kind: 'page', labels }] : pageByPlace(unit);
  },
  linksFrom(unit): Link[] {
    if (unit.kind !== 'wiring') return componentLinks(unit);
    return isRecord(unit.node) ? recordLinks(unit) : actionLinks(unit);
  },
});
