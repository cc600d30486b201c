// Projects wrap their clients, so the address of a call often stands in the callers of the method that makes it.

import { LIMITS } from '../../../../constants/limits.ts';
import { oncePer, unique } from '../../../base/collections.ts';
import type { Codebase } from '../../codebase.ts';
import { decapitalised } from '../../languages/java/bean-names.ts';
import { type Call, callAt } from '../../languages/java/calls.ts';
import { filesMentioning } from '../../languages/java/class-search.ts';
import type { JavaDeclaration } from '../../languages/java/declaration.ts';
import { invocationsIn } from '../../languages/java/mentions.ts';
import { JavaMethod } from '../../languages/java/method.ts';
import { holderOf } from '../../languages/java/places.ts';
import { callersOf } from '../../languages/java/uses.ts';
import { type Frame, frameOf } from './frames.ts';
import { filesNaming, type LibraryTypes } from './library-types.ts';

/** A call, and the member whose code holds it. */
export interface Step {
  holder: JavaDeclaration;
  call: Call;
}

interface Site<Address> {
  /** From the library's call outwards. The last one supplies the address. */
  steps: Step[];
  addresses: Address[];
}

export const stepsCalling = oncePer((method: JavaMethod): Step[] =>
  callersOf(method).flatMap(({ holder, call, confidence }) =>
    call && confidence !== 'possible' ? { holder, call } : [],
  ),
);

function innermostFrame([step, ...outer]: Step[]): Frame | undefined {
  if (!(step?.holder instanceof JavaMethod)) return undefined;
  return frameOf(step.holder, outer[0]?.call, innermostFrame(outer));
}

/** Reads the call's address once for each chain of callers that it depends on. */
export function sitesOf<Address>(
  call: Call,
  read: (frame: Frame | undefined) => Address[],
  isOpen: (address: Address, wrappers: number) => boolean,
): Site<Address>[] {
  const climb = (steps: Step[]): Site<Address>[] => {
    const addresses = read(innermostFrame(steps));
    const { holder } = steps.at(-1) as Step;
    const wrappers = steps.length - 1;
    const needsCallers = wrappers < LIMITS.wrapperDepth && addresses.some((address) => isOpen(address, wrappers));
    const callers = needsCallers && holder instanceof JavaMethod ? stepsCalling(holder) : [];
    const fresh = callers.filter((caller) => !steps.some((step) => step.holder === caller.holder));
    return fresh.length > 0 ? fresh.flatMap((caller) => climb([...steps, caller])) : [{ steps, addresses }];
  };
  const holder = holderOf(call.node);
  return holder ? climb([{ holder, call }]) : [];
}

/**
 * The invocations with these names in the files that name one of the types. A subclass can inherit its client
 * without naming the type, so files that spell it as a variable count too.
 */
export function callsNear(codebase: Codebase, types: LibraryTypes, names: string[]): Call[] {
  const words = types.names
    .filter((type) => filesNaming(codebase, { ...types, names: [type] }).length > 0)
    .flatMap((type) => [type, `get${type}`, decapitalised(type)]);
  return unique(words.flatMap((word) => filesMentioning(codebase, word)))
    .flatMap((file) => names.filter((name) => file.text.includes(name)).flatMap((name) => invocationsIn(file, name)))
    .filter(({ type }) => type === 'method_invocation')
    .map(callAt)
    .filter(({ targets }) => targets.every(({ cls }) => cls.isLibrary));
}
