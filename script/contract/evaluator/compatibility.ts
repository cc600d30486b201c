// backward_compatible: whatever other code could use before, it can still use in the same way.
import { groupBy, unique } from '../../base/collections.ts';
import type { SourceFile } from '../../impact/source-file.ts';
import type { Offer, TypeParameter } from '../dialects/dialect.ts';
import { dialectOf } from '../dialects/index.ts';
import { type Edit, offsetAfter } from '../edit.ts';
import { messagesFor, type Violation, violationAt } from '../fault.ts';
import { type Cause, causeOf } from './signatures.ts';
import { inOldNames } from './type-variables.ts';

interface Break {
  cause: Cause;
  old?: Offer;
  now?: Offer;
}

const ownerOf = (name: string): string => name.replace(/\.[^.]*$/, '');

/** The offer's own type parameters, and then those of its owners. */
function variablesAround(offer: Offer, byName: Map<string, Offer[]>): TypeParameter[][] {
  const outer = ownerOf(offer.name);
  const owner = outer === offer.name ? undefined : byName.get(outer)?.[0];
  return [offer.typeParameters ?? [], ...(owner ? variablesAround(owner, byName) : [])];
}

function breaksIn(before: SourceFile, after: SourceFile | undefined): Break[] {
  const dialect = dialectOf(before.path);
  if (!dialect || before.isTest) return [];
  const [earlier, current] = [dialect.offersOf(before), after ? dialect.offersOf(after) : []];
  const indexOf = (offers: Offer[]): Map<string, Offer[]> => groupBy(offers, ({ name }) => name);
  const [oldByName, byName] = [indexOf(earlier), indexOf(current)];
  const lost = earlier
    .filter(({ isIncidental }) => !isIncidental)
    .flatMap((old): Break[] => {
      const versions = (byName.get(old.name) ?? []).map((now) => {
        const renamed = inOldNames(now, variablesAround(now, byName), variablesAround(old, oldByName));
        return { old, now, cause: causeOf(dialect, old, renamed) };
      });
      if (versions.some(({ cause }) => !cause)) return [];
      return [(versions[0] as Break | undefined) ?? { cause: 'removed', old }];
    });
  const countOf = (offers: Offer[], name: string): number =>
    offers.filter((each) => each.name === name && each.isDemanded).length;
  const demanded = current.filter(
    ({ name, isDemanded, isIncidental }) =>
      isDemanded && !isIncidental && countOf(current, name) > countOf(earlier, name) && oldByName.has(ownerOf(name)),
  );
  const gone = lost.filter(({ now }) => !now).map(({ old }) => old?.name);
  const all = [...lost, ...demanded.map((now): Break => ({ cause: 'demanded', now }))];
  return all.filter(({ old }) => !old || old.name === ownerOf(old.name) || !gone.includes(ownerOf(old.name)));
}

/** `mayDangle`: something broke, if only a private declaration, so its callers are worth looking for. */
export function brokenOffers(edits: Edit[], deleted: SourceFile[]): { violations: Violation[]; mayDangle: boolean } {
  const found = [
    ...edits.flatMap((edit) =>
      (edit.before ? breaksIn(edit.before, edit.after) : []).map((each) => ({ ...each, edit })),
    ),
    ...deleted.flatMap((file) =>
      breaksIn(file, undefined).map((each) => ({ ...each, edit: { after: file, splices: [] } as Edit })),
    ),
  ];
  const violations = found.flatMap(({ cause, old, now, edit }) => {
    const { name, visibility } = (old ?? now) as Offer;
    const start =
      old && old.node.file === (edit.before ?? edit.after)
        ? offsetAfter(edit, old.node.start)
        : (edit.splices[0]?.written.start ?? 0);
    const place = now?.node.file === edit.after ? now.node : { file: edit.after, start };
    return visibility > 0 ? [violationAt(place, messagesFor(edit.after).breaks[cause](name))] : [];
  });
  return { violations: unique(violations, ({ file, error }) => file + error), mayDangle: found.length > 0 };
}
