import { IMPACT_MESSAGES } from '../../../../constants/messages/impact.ts';
import type { BlindSpot } from '../../../base/results.ts';
import { type Analyser, type EntryFact, isOldVersion, type Link } from '../../analyser.ts';
import { entryFactsOf } from '../../entry-points.ts';
import type { Safeguard } from '../../gate-facts.ts';
import type { Definition } from '../shared/definition.ts';
import { linksOfUses, linksToCaptors } from '../shared/uses.ts';
import { danglingUses } from './dangling.ts';
import { goFileOf, isGo } from './file.ts';
import { implicitUses, linksFromInit, storedUses } from './implicit.ts';
import { isExported } from './nodes.ts';
import { GO_FILES, GO_MODULES, headerOf } from './packages.ts';
import { localBinderOf } from './scopes.ts';
import { testCommands, testName, testUsers } from './tests.ts';
import { callersOf } from './uses.ts';

const TRANSACTION = /\.\((Transaction|Begin(Tx)?x?|(With|RunIn)Tx)\)/;

export const go: Analyser = {
  sourceFiles: GO_FILES,
  companionFiles: GO_MODULES,

  danglingUses,
  testCommands,
  testName,
  testUsers,

  outline: (file) => (GO_FILES.test(file.path) ? goFileOf(file).outline() : undefined),

  linksFrom(declaration, seed): Link[] {
    if (!isGo(declaration) || isOldVersion(seed)) return [];
    const uses = callersOf(declaration);
    const isCode = /^(function|method|closure)$/.test(declaration.kind);
    return [
      ...linksOfUses(declaration, [...uses, ...(isCode ? storedUses(uses) : []), ...implicitUses(declaration, uses)]),
      ...(seed && isCode ? linksToCaptors(seed, declaration, (name) => [localBinderOf(name) ?? []].flat()) : []),
      ...(isFunctionNamed('init', declaration) ? linksFromInit(declaration) : []),
    ];
  },

  safeguardsOf(declaration): Safeguard[] {
    const name = isGo(declaration) && declaration.fingerprint.match(TRANSACTION)?.[1];
    return name ? [{ kind: 'transaction', name, terms: '', holder: declaration, confidence: 'likely' }] : [];
  },

  entryPoints(declaration): EntryFact[] {
    if (!isGo(declaration)) return [];
    const { file } = declaration;
    const isMain = isFunctionNamed('main', declaration) && headerOf(file).packageName === 'main';
    if (isMain) return [{ kind: 'startup', labels: [`go run ./${file.folder}`] }];
    return isFunctionNamed('init', declaration) ? [{ kind: 'startup', labels: [] }] : [];
  },

  blindSpotsAt(declaration, isDeadEnd): BlindSpot[] {
    if (!isGo(declaration) || !isExported(declaration.name)) return [];
    const { file, kind, line, qualifiedName } = declaration;
    const messages = IMPACT_MESSAGES[file.codebase.settings.language];
    const lookups = kind === 'method' ? file.codebase.search(GO_FILES, 'MethodByName') : [];
    const isUncalled =
      isDeadEnd || (kind === 'method' && callersOf(declaration).length === 0 && entryFactsOf(declaration).length === 0);
    if (!isUncalled) return [];
    if (lookups.length > 0)
      return lookups.map((each) => each.blindSpot('reflection', messages.reflection(qualifiedName)));
    return [file.blindSpot('unresolved', messages.calledFromOutside(qualifiedName), line)];
  },
};

function isFunctionNamed(name: string, definition: Definition): boolean {
  return definition.kind === 'function' && definition.name === name;
}
