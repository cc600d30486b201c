// backward_compatible: whatever other code could use before, it can still use in the same way.
import { groupBy, unique } from '../../base/collections.ts';
import type { SourceFile } from '../../impact/source-file.ts';
import type { Dialect, Offer, Parameter } from '../dialects/dialect.ts';
import { dialectOf } from '../dialects/index.ts';
import { type Edit, offsetAfter } from '../edit.ts';
import { messagesFor, type Violation, violationAt } from '../fault.ts';

type Cause = 'removed' | 'parameters' | 'type' | 'demanded';

interface Break {
  cause: Cause;
  old?: Offer;
  now?: Offer;
}

function covers(dialect: Dialect, wider?: string[], narrower?: string[]): boolean {
  return (
    !wider ||
    !narrower ||
    narrower.every((type) => wider.some((each) => each === type || dialect.accepts?.(each, type)))
  );
}

function takesSameCalls(dialect: Dialect, old: Parameter[], now: Parameter[]): boolean {
  const isPositional = ({ givenBy }: Parameter): boolean => givenBy !== 'name';
  const successors = old.map((parameter, at) => {
    const { name, givenBy = 'position', isRest } = parameter;
    const rest = now.find((each) => each.isRest && isPositional(each) === isPositional(parameter));
    const named = now.find((each) => each.name === name && !each.isRest);
    const placed = now.filter(isPositional)[at];
    if (isRest) return !isPositional(parameter) || placed === rest ? rest : undefined;
    if (givenBy === 'name') return named ?? rest;
    if (givenBy === 'both') return named?.givenBy === 'both' && named === placed ? named : undefined;
    return named && named !== placed && name !== '_' ? undefined : (placed ?? rest);
  });
  const isKept = old.every((parameter, at) => {
    const successor = successors[at];
    return (
      successor &&
      (successor.isOptional || !parameter.isOptional) &&
      (successor.isRest !== parameter.isRest || covers(dialect, successor.type, parameter.type))
    );
  });
  return isKept && now.every((parameter) => parameter.isOptional || successors.includes(parameter));
}

function causeOf(dialect: Dialect, old: Offer, now: Offer): Cause | undefined {
  if (now.visibility < old.visibility) return 'removed';
  if (old.isOpaque || now.isOpaque) return undefined;
  if (old.parameters && !(now.parameters && takesSameCalls(dialect, old.parameters, now.parameters)))
    return 'parameters';
  if (now.isDemanded && !old.isDemanded) return 'demanded';
  const gaveNothing = old.parameters && /^(void|None|)$/.test(old.type?.join() ?? '?');
  const keepsType =
    gaveNothing ||
    covers(dialect, old.type, now.type) ||
    (!old.parameters && old.isDemanded !== undefined && covers(dialect, now.type, old.type));
  const throwsMore = now.throws?.some((name) => !old.throws?.includes(name));
  const keepsManner = old.manner === undefined || now.manner === undefined || old.manner === now.manner;
  return keepsType && covers(dialect, old.inferred, now.inferred) && keepsManner && !throwsMore ? undefined : 'type';
}

function breaksIn(before: SourceFile, after: SourceFile | undefined): Break[] {
  const dialect = dialectOf(before.path);
  if (!dialect || before.isTest) return [];
  const [earlier, current] = [dialect.offersOf(before), after ? dialect.offersOf(after) : []];
  const byName = groupBy(current, ({ name }) => name);
  const lost = earlier
    .filter(({ isIncidental }) => !isIncidental)
    .flatMap((old): Break[] => {
      const versions = (byName.get(old.name) ?? []).map((now) => ({ old, now, cause: causeOf(dialect, old, now) }));
      if (versions.some(({ cause }) => !cause)) return [];
      return [(versions[0] as Break | undefined) ?? { cause: 'removed', old }];
    });
  const ownerOf = (name: string): string => name.replace(/\.[^.]*$/, '');
  const countOf = (offers: Offer[], name: string): number =>
    offers.filter((each) => each.name === name && each.isDemanded).length;
  const demanded = current.filter(
    ({ name, isDemanded, isIncidental }) =>
      isDemanded &&
      !isIncidental &&
      countOf(current, name) > countOf(earlier, name) &&
      earlier.some((old) => old.name === ownerOf(name)),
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
