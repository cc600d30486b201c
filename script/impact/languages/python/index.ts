import { IMPACT_MESSAGES } from '../../../../constants/messages/impact.ts';
import type { BlindSpot } from '../../../base/results.ts';
import { type Analyser, isOldVersion, type Link } from '../../analyser.ts';
import type { Safeguard } from '../../gate-facts.ts';
import { SyntaxNode } from '../../syntax.ts';
import type { Definition } from '../shared/definition.ts';
import { linksOfUses, linksToCaptors } from '../shared/uses.ts';
import { lineageOf } from './classes.ts';
import { danglingUses } from './dangling.ts';
import { implicitUses, isEffective, linksFromStatement } from './implicit.ts';
import { isPython, moduleOf, PYTHON_FILES } from './module.ts';
import { referentsOf } from './scopes.ts';
import { testCommands, testName, testUsers } from './tests.ts';
import { callersOf } from './uses.ts';

const MAIN_GUARD = /^if\s+__name__\s*==\s*['"]__main__['"]/;

/** In a fingerprint, each name stands in brackets. */
const TRANSACTION = /(?:@|with)[\w().]*?\((atomic|begin)\)/;

export const python: Analyser = {
  sourceFiles: PYTHON_FILES,

  danglingUses,
  testCommands,
  testName,
  testUsers,

  outline: (file) => (PYTHON_FILES.test(file.path) ? moduleOf(file).outline() : undefined),

  linksFrom(declaration, seed): Link[] {
    if (!isPython(declaration) || isOldVersion(seed)) return [];
    // Such a variant only stands for a handler that the class inherits from a library.
    if (declaration.kind === 'type' && declaration.original !== declaration) return [];
    if (declaration.kind === 'statement') {
      const { parent } = declaration;
      if (parent && isMainGuard(parent)) return [{ to: parent, link: 'call', confidence: 'certain' }];
      return isMainGuard(declaration) ? [] : linksFromStatement(declaration, !!seed);
    }
    const uses = callersOf(declaration).filter((use) => isEffective(use, declaration));
    const bindersOf = (name: SyntaxNode): SyntaxNode[] =>
      referentsOf(name).filter((each) => each instanceof SyntaxNode);
    const captors = seed && declaration.kind !== 'type' ? linksToCaptors(seed, declaration, bindersOf) : [];
    return [...linksOfUses(declaration, [...uses, ...implicitUses(declaration, uses)]), ...captors];
  },

  safeguardsOf(declaration): Safeguard[] {
    const name =
      isPython(declaration) &&
      /function|method/.test(declaration.kind) &&
      declaration.fingerprint.match(TRANSACTION)?.[1];
    return name ? [{ kind: 'transaction', name, terms: '', holder: declaration }] : [];
  },

  entryPoints: (declaration) =>
    isPython(declaration) && isMainGuard(declaration)
      ? [{ kind: 'startup', labels: [`python ${declaration.file.path}`] }]
      : [],

  blindSpotsAt: (declaration, isDeadEnd) => (isPython(declaration) ? blindSpotsAt(declaration, isDeadEnd) : []),
};

function isMainGuard({ kind, node }: Definition): boolean {
  return kind === 'statement' && MAIN_GUARD.test(node.text);
}

function blindSpotsAt(definition: Definition, isDeadEnd: boolean): BlindSpot[] {
  const { file, kind, line, parent, qualifiedName } = definition;
  const messages = IMPACT_MESSAGES[file.codebase.settings.language];
  const lookups = kind === 'method' && parent ? lineageOf(parent) : [];
  const reflections = lookups.flatMap(({ node }) => {
    const lookup = node.text.match(/\bgetattr\(\s*(?:self|cls)\s*,\s*(?:f['"]([^{'"]*)|[a-z_]\w*(?!['"]))/);
    if (!lookup || !(lookup[1] ? definition.name.startsWith(lookup[1]) : isDeadEnd)) return [];
    return [
      node.file.blindSpot(
        'reflection',
        messages.reflection(qualifiedName),
        node.file.lineAt(node.start + (lookup.index ?? 0)),
      ),
    ];
  });
  if (!isDeadEnd || reflections.length > 0) return reflections;
  // Settings, templates and plug-in lists can reach any name without importing it.
  const reason = kind === 'statement' ? messages.runsOnLoad : messages.calledFromOutside(qualifiedName);
  return [file.blindSpot('unresolved', reason, line)];
}
