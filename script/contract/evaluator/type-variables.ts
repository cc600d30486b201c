import { isDefined } from '../../base/collections.ts';
import { alternativesIn, type Offer, type TypeParameter } from '../dialects/dialect.ts';

/** Type parameters go by position. Both lists hold one entry for each declaration around, innermost first. */
export function inOldNames(offer: Offer, own: TypeParameter[][], old: TypeParameter[][]): Offer {
  const pairs = own.flatMap((level, depth) => level.map((each, at) => [each, old[depth]?.[at]] as const));
  if (pairs.length === 0) return offer;
  const rename = (type: string): string =>
    type.replace(/(?<![\w$.])[\w$]+/g, (word) => pairs.find(([{ name }]) => name === word)?.[1]?.name ?? word);
  const mentions = offer.parameters?.flatMap(({ type = [] }) => type.join().match(/[\w$]+/g) ?? []) ?? [];
  // A new type parameter that stands for one argument takes whatever its bound takes.
  const taken = (type: string): string[] | undefined => {
    const [variable, predecessor] = pairs.find(([{ name }]) => name === type) ?? [];
    if (!variable || predecessor) return [rename(type)];
    if (variable.fallback && !own[0]?.includes(variable)) return alternativesIn(variable.fallback);
    return mentions.filter((word) => word === type).length === 1 ? variable.bound : [type];
  };
  // One that callers leave out stands for its default.
  const given = (type: string): string[] => {
    const [variable, predecessor] = pairs.find(([{ name }]) => name === type) ?? [];
    return (predecessor ? undefined : (alternativesIn(variable?.fallback) ?? variable?.bound)) ?? [rename(type)];
  };
  return {
    ...offer,
    type: offer.type?.flatMap(given),
    parameters: offer.parameters?.map((parameter) => {
      const types = parameter.type?.map(taken);
      return { ...parameter, type: types?.every(isDefined) ? types.flat() : undefined };
    }),
    typeParameters: offer.typeParameters?.map(({ name, bound, fallback }) => ({
      name,
      bound: bound?.map(rename),
      fallback: fallback && rename(fallback),
    })),
  };
}
