import { IMPACT_MESSAGES } from '../../../../constants/messages/impact.ts';
import type { BlindSpot, DependencyChange } from '../../../base/results.ts';
import { type Analyser, type Declaration, isOldVersion, type Link } from '../../analyser.ts';
import type { SourceFile } from '../../source-file.ts';
import { danglingUses } from './dangling.ts';
import { asUnit } from './framework.ts';
import { linksOf } from './links.ts';
import { hasModifier } from './nodes.ts';
import { outline } from './outline.ts';
import { dependenciesOf } from './projects.ts';
import { referencesTo } from './references.ts';
import { OWN_SCRIPT } from './tree.ts';

function blindSpotsAt(declaration: Declaration, isDeadEnd: boolean): BlindSpot[] {
  const unit = asUnit(declaration);
  if (!unit || !isDeadEnd || unit.kind === 'type' || unit.kind === 'export') return [];
  const { file, name, owner, line, kind } = unit;
  const messages = IMPACT_MESSAGES[file.codebase.settings.language];
  if (kind === 'statement' || kind === 'wiring') return [file.blindSpot('unresolved', messages.runsOnLoad, line)];
  const isExported = (): boolean => unit.definitions.some((each) => referencesTo(each).exports.length > 0);
  const isOpen = unit.parent ? !hasModifier(unit.node, 'private') : isExported();
  return isOpen
    ? [file.blindSpot('unresolved', messages.calledFromOutside(owner ? `${owner}.${name}` : name), line)]
    : [];
}

function dependencyChanges(before: SourceFile | undefined, after: SourceFile | undefined): DependencyChange[] {
  const file = after ?? before;
  if (file?.baseName !== 'package.json') return [];
  const [old = {}, current = {}] = [before, after].map((version) => version && dependenciesOf(version));
  const versionOf = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);
  return Object.keys({ ...old, ...current })
    .map((name) => ({ file: file.path, name, from: versionOf(old[name]), to: versionOf(current[name]) }))
    .filter(({ from, to }) => from !== to);
}

/** TypeScript, JavaScript and Vue's single-file components. */
export const typescript: Analyser = {
  sourceFiles: OWN_SCRIPT,
  outline,
  linksFrom(declaration, seed): Link[] {
    const unit = asUnit(declaration);
    return unit && !isOldVersion(seed) ? linksOf(unit, seed) : [];
  },
  blindSpotsAt,
  dependencyChanges,
  danglingUses,
};
