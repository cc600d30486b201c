// Whether one guard surely lets in more than another. Most pairs cannot be compared.
import { DEMANDS } from '../../../constants/guards.ts';

export interface Demand {
  name?: string;
  terms?: string;
}

const AND = /(?<=[)\s])and\b|&&/i;
const OR = /(?<=[)\s])or\b|\|\|/i;
const WRAPPED = /^(?:access|Depends)\((?:\w+\.)*(.*)\)$/;

const textOf = ({ name = '', terms }: Demand): string => (terms || name).replace(WRAPPED, '$1');

/** The parts of an expression, unless it mixes in the other operator. */
function partsOf(demand: Demand, operator: RegExp, other: RegExp): string[] {
  const text = textOf(demand);
  return other.test(text) ? [text] : text.split(operator).map((part) => part.trim());
}

function isSignInEnough(demand: Demand): boolean {
  return partsOf(demand, OR, AND).some((part) => DEMANDS.signIn.test(part));
}

export function isWeaker(now: Demand, before: Demand): boolean {
  if (isSignInEnough(before)) return false;
  if (isSignInEnough(now)) return [before.name, before.terms].some((text = '') => DEMANDS.privilege.test(text));
  const [kept, all] = [partsOf(now, AND, OR), partsOf(before, AND, OR)];
  return kept.length < all.length && kept.every((part) => all.includes(part));
}
