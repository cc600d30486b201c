// Whether one version of an offer can stand in for another.
import type { Dialect, Offer, Parameter, TypeParameter } from '../dialects/dialect.ts';

export type Cause = 'removed' | 'parameters' | 'typeParameters' | 'type' | 'restricted' | 'demanded';

function covers(dialect: Dialect, wider?: string[], narrower?: string[], isResult = false): boolean {
  return (
    !wider ||
    !narrower ||
    narrower.every((type) => wider.some((each) => each === type || dialect.accepts?.(each, type, isResult)))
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

function takesSameTypeArguments(dialect: Dialect, old: Offer, now: Offer): boolean {
  const [before = [], after = []] = [old.typeParameters, now.typeParameters];
  if (before.length === 0 && now.infersTypeArguments) return true;
  const isKept = ({ bound, fallback }: TypeParameter, at: number): boolean => {
    const successor = after[at];
    return (
      !!successor &&
      covers(dialect, successor.bound, bound ?? ['?']) &&
      (fallback === undefined || fallback === successor.fallback)
    );
  };
  return before.every(isKept) && after.slice(before.length).every(({ fallback }) => fallback !== undefined);
}

export function causeOf(dialect: Dialect, old: Offer, now: Offer): Cause | undefined {
  if (now.visibility < old.visibility) return 'removed';
  if (old.isOpaque || now.isOpaque) return undefined;
  if (!takesSameTypeArguments(dialect, old, now)) return 'typeParameters';
  if (now.restrictions?.some((word) => !old.restrictions?.includes(word))) return 'restricted';
  if (old.parameters && !(now.parameters && takesSameCalls(dialect, old.parameters, now.parameters)))
    return 'parameters';
  if (now.isDemanded && !old.isDemanded) return 'demanded';
  const typesOf = ({ parameters, type }: Offer): string => JSON.stringify([parameters?.map((each) => each.type), type]);
  if (old.isExact && typesOf(old) !== typesOf(now)) return 'type';
  const keepsManner = old.manner === undefined || now.manner === undefined || old.manner === now.manner;
  return keepsManner && keepsResult(dialect, old, now) && keepsExceptions(old, now) ? undefined : 'type';
}

function keepsResult(dialect: Dialect, old: Offer, now: Offer): boolean {
  if (old.parameters && /^(void|None|Promise<void>|)$/.test(old.type?.join() ?? '?')) return true;
  const isInput = !old.parameters && old.isDemanded !== undefined;
  const wasPlain = old.type?.every((type) => /^(string|number|boolean)$/.test(type));
  return (
    (covers(dialect, old.type, now.type, !!old.parameters && !old.isDemanded) ||
      (isInput && covers(dialect, now.type, old.type))) &&
    covers(dialect, wasPlain ? old.type : old.inferred, now.inferred) &&
    (old.resultKeys ?? []).every((key) => now.resultKeys?.includes(key) ?? true) &&
    !(old.givesValue && now.givesValue === false)
  );
}

/** Java also refuses a `catch` of a checked exception that cannot be thrown. */
function keepsExceptions({ throws: old = [] }: Offer, { throws: now = [] }: Offer): boolean {
  return (
    now.every((name) => old.includes(name)) &&
    old.every((name) => now.includes(name) || /^(Exception|Throwable)$/.test(name))
  );
}
