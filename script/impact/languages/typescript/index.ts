import { IMPACT_MESSAGES } from '../../../../constants/messages/impact.ts';
import type { BlindSpot, DependencyChange } from '../../../base/results.ts';
import { type Analyser, type Declaration, isOldVersion, type Link } from '../../analyser.ts';
import type { SourceFile } from '../../source-file.ts';
import { isContainerModule } from './classes.ts';
import { danglingUses } from './dangling.ts';
import { DEFAULT, isExported, WHOLE } from './exports.ts';
import { asUnit } from './framework.ts';
import { linksOf } from './links.ts';
import { importsOf } from './modules.ts';
import { hasModifier, isCall, partOf } from './nodes.ts';
import { outline } from './outline.ts';
import { dependenciesOf, PROJECT_FILE } from './projects.ts';
import { referencesTo } from './references.ts';
import { OWN_SCRIPT } from './tree.ts';
import type { Unit } from './unit.ts';

/** An unused export is simply dead, unless nothing imports its file: then a framework or another package may. */
function mayBeUsedOutside(unit: Unit): boolean {
  if (unit.parent) return !hasModifier(unit.node, 'private') && unit.node.type !== 'public_field_definition';
  const exports = unit.definitions.flatMap((definition) => referencesTo(definition).exports);
  return exports.some(({ file, name }) => name === DEFAULT || name === WHOLE || importsOf(file).length === 0);
}

function blindSpotsAt(declaration: Declaration, isDeadEnd: boolean): BlindSpot[] {
  const unit = asUnit(declaration);
  if (!unit || !isDeadEnd || unit.kind === 'type' || unit.kind === 'export') return [];
  const { file, name, owner, line, kind, node } = unit;
  const messages = IMPACT_MESSAGES[file.codebase.settings.language];
  const isSetUp =
    kind === 'statement' ||
    kind === 'wiring' ||
    isContainerModule(node) ||
    (!unit.parent && isCall(partOf(node, 'value')) && !isExported(unit.definitions));
  if (isSetUp) return [file.blindSpot('unresolved', messages.runsOnLoad, line)];
  const reason = messages.calledFromOutside(owner ? `${owner}.${name}` : name);
  return mayBeUsedOutside(unit) ? [file.blindSpot('unresolved', reason, line)] : [];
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
  companionFiles: PROJECT_FILE,
  callsRoutes: true,
  outline,
  linksFrom(declaration, seed): Link[] {
    const unit = asUnit(declaration);
    return unit && !isOldVersion(seed) ? linksOf(unit, seed) : [];
  },
  blindSpotsAt,
  dependencyChanges,
  danglingUses,
};
