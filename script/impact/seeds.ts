import { LIMITS } from '../../constants/limits.ts';
import { IMPACT_MESSAGES } from '../../constants/messages/impact.ts';
import { countUpTo } from '../base/lines.ts';
import type { BlindSpot, ChangedFile } from '../base/results.ts';
import type { Declaration, Seed } from './analyser.ts';
import { declarationsByKey, outlineOf, type Sides } from './sides.ts';

export interface Seeding {
  seeds: Seed[];
  blindSpots: BlindSpot[];
}

/** Outlines and fingerprints recurse along the code, so thousands of nested brackets can exhaust the stack. */
export function seedsOf(changed: ChangedFile, sides: Sides): Seeding {
  try {
    return compareSides(changed, sides);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    const reason = IMPACT_MESSAGES[sides.head.settings.language].nestedTooDeeply;
    return { seeds: [], blindSpots: [{ file: changed.path, kind: 'not-analysed', reason }] };
  }
}

/** Compares the declarations on both sides of a changed file. */
function compareSides(changed: ChangedFile, sides: Sides): Seeding {
  const messages = IMPACT_MESSAGES[sides.head.settings.language];
  const blind = (kind: BlindSpot['kind'], reason: string, line?: number): BlindSpot[] => [
    { file: changed.path, line, kind, reason },
  ];
  const versions = sides.versionsOf(changed);
  const [before, after] = [versions.before, versions.after].map((file) => (file?.isTest ? undefined : file));
  const file = after ?? before;
  if (changed.filtered || (!file && (versions.before ?? versions.after))) return { seeds: [], blindSpots: [] };
  const isSource = sides.head.analysers.some((analyser) => analyser.sourceFiles?.test(changed.path));
  const unreadKind = isSource ? 'not-analysed' : 'unsupported';
  if (changed.content !== 'text' || !file) {
    return { seeds: [], blindSpots: blind(unreadKind, messages.notText(changed.content)) };
  }
  if ([before, after].some((version) => version && version.bytes.length > LIMITS.sourceBytes)) {
    return { seeds: [], blindSpots: blind(unreadKind, messages.tooLarge(LIMITS.sourceBytes / 2 ** 20)) };
  }
  if (![before, after].some((version) => version && outlineOf(version))) {
    const isLayoutOnly = changed.status === 'modified' && changed.slices.length === 0;
    return { seeds: [], blindSpots: isLayoutOnly ? [] : blind('unsupported', messages.unsupported) };
  }

  const headLines = changed.slices.flatMap((slice) => range(slice.startLine, slice.endLine));
  const baseLines = changed.slices.flatMap((slice) => range(slice.baseStartLine, slice.baseEndLine));
  const seed = (declaration: Declaration, status: Seed['status'], other?: Declaration): Seed => {
    const { startLine, endLine } = declaration;
    const lines = declaration.file === after ? headLines : baseLines;
    return {
      declaration,
      status,
      other,
      otherFile: declaration.file === after ? before : after,
      lines: lines.slice(countUpTo(lines, startLine - 1), countUpTo(lines, endLine)),
    };
  };
  const [old, current] = [before, after].map((version) => (version ? declarationsByKey(version) : undefined));
  const rebound = new Set(before && after && outlineOf(after)?.reboundSince?.(before));
  const seeds = [...(current?.values() ?? [])].flatMap((declaration) => {
    const earlier = old?.get(declaration.key);
    if (!earlier) return declaration.isAlsoIn?.(sides.base) ? [] : [seed(declaration, 'added')];
    const isSame = declaration.readsAs?.(earlier) || earlier.fingerprint === declaration.fingerprint;
    if (isSame && !rebound.has(declaration)) return [];
    return [seed(declaration, 'modified', earlier), seed(earlier, 'modified', declaration)];
  });
  for (const [key, declaration] of old ?? []) {
    if (!current?.has(key) && !declaration.isAlsoIn?.(sides.head)) seeds.push(seed(declaration, 'deleted'));
  }
  const errorLine = after && outlineOf(after)?.errorNear?.(headLines);
  return { seeds, blindSpots: errorLine ? blind('not-analysed', messages.syntaxError(errorLine), errorLine) : [] };
}

function range(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}
