import { oncePer, unique } from '../../../base/collections.ts';
import type { BlindSpot, Confidence } from '../../../base/results.ts';
import { type EntryFact, isOldVersion, type Link } from '../../analyser.ts';
import { hasAnnotation } from '../../languages/java/annotations.ts';
import { type Call, callAt } from '../../languages/java/calls.ts';
import type { JavaClass } from '../../languages/java/class.ts';
import { classNamed } from '../../languages/java/class-search.ts';
import type { JavaFramework } from '../../languages/java/extension.ts';
import { hasSameSignature, hierarchyOf, isVirtual, visibleMethods } from '../../languages/java/members.ts';
import { callsNamed } from '../../languages/java/mentions.ts';
import { JavaMethod } from '../../languages/java/method.ts';
import { selectOverloads } from '../../languages/java/overloads.ts';
import { holderOf } from '../../languages/java/places.ts';
import { libraryAncestors, typeOfClass } from '../../languages/java/types.ts';
import { simpleName } from '../../languages/java/unit.ts';
import { entryMethods } from '../services/entry-methods.ts';
import { classesRunning } from '../services/library-types.ts';
import { missingSide } from '../services/missing.ts';
import { type Contract, exportsOf, providersOf, referencesOf, usesDubbo } from './services.ts';

interface Procedure {
  cls: JavaClass;
  contract: Contract;
}

function isPartOf(method: JavaMethod, { cls, contract }: Procedure): boolean {
  const declared = classNamed(contract.name, cls.file);
  if (declared && visibleMethods(declared, method.name).some((each) => hasSameSignature(each, method, cls)))
    return true;
  if (declared && libraryAncestors(declared).length === 0) return false;
  // The interface is in a jar, so only the implementation can tell.
  return hasAnnotation(method, 'Override') || (!declared && !method.file.text.includes('@Override'));
}

const proceduresAt = oncePer((method: JavaMethod): Procedure[] => {
  if (!usesDubbo(method.file.codebase) || !isVirtual(method) || !method.has('public')) return [];
  return classesRunning(method)
    .flatMap((cls) => exportsOf(cls).map((contract) => ({ cls, contract })))
    .filter((procedure) => isPartOf(method, procedure));
});

/** A side that sets no group or version may take it from its application's defaults. */
function agreement(asked: Contract, offered: Contract): Confidence | undefined {
  const levels = (['group', 'version'] as const).map((key): Confidence | undefined => {
    const [mine, theirs] = [asked[key].flatMap((value) => value.split(',')), offered[key]];
    if (mine.length + theirs.length === 0 || mine.some((value) => theirs.includes(value))) return 'certain';
    const isOpen = mine.length === 0 || theirs.length === 0 || [...mine, ...theirs].some((value) => /[*{]/.test(value));
    return isOpen ? 'likely' : undefined;
  });
  return levels.includes(undefined) ? undefined : levels.includes('likely') ? 'likely' : 'certain';
}

/** The classes that serve the call: those that agree best, and of several copies of an interface, its own. */
const serversOf = oncePer((call: Call): Map<JavaClass, Confidence> => {
  const { receiver, node } = call;
  const all = providersOf(receiver, node.file);
  const own = all.filter((cls) => receiver.cls && hierarchyOf(cls).includes(receiver.cls));
  const offers = (own.length > 0 ? own : all).flatMap((cls) =>
    referencesOf(call).flatMap((asked) =>
      exportsOf(cls).flatMap((offered) => {
        const confidence = offered.name === asked.name ? agreement(asked, offered) : undefined;
        return confidence ? [[cls, confidence] as const] : [];
      }),
    ),
  );
  const exact = offers.filter(([, confidence]) => confidence === 'certain');
  return new Map(exact.length > 0 ? exact : offers);
});

function runs({ node, args }: Call, method: JavaMethod, cls: JavaClass): boolean {
  const overloads = visibleMethods(cls, method.name).filter(({ arity }) => arity === args.length);
  if (node.type === 'method_reference' || (overloads.length === 1 && overloads[0] === method)) return true;
  return selectOverloads(overloads, args, typeOfClass(cls)).includes(method);
}

const linksToConsumers = oncePer((method: JavaMethod): Link[] =>
  proceduresAt(method).flatMap(({ cls, contract }) =>
    callsNamed(method.file.codebase, method.name)
      .filter(
        (call) => call.receiver.name === contract.name && referencesOf(call).length > 0 && runs(call, method, cls),
      )
      .flatMap((call): Link[] => {
        const [to, confidence] = [holderOf(call.node), serversOf(call).get(cls)];
        return to && confidence ? [{ to, link: 'remote', confidence, line: call.node.line, via: call.targets[0] }] : [];
      }),
  ),
);

function labelsOf(method: JavaMethod): string[] {
  return unique(proceduresAt(method).map(({ contract }) => `${simpleName(contract.name)}/${method.name}`));
}

function missingSides(method: JavaMethod): BlindSpot[] {
  const { file, body, line } = method;
  if (!body || !usesDubbo(file.codebase)) return [];
  const uncalled = linksToConsumers(method).length === 0 ? labelsOf(method) : [];
  const unserved = body
    .descendants()
    .filter(
      (node) =>
        node.type === 'method_invocation' && /^(identifier|field_access)$/.test(node.field('object')?.type ?? ''),
    )
    .map(callAt)
    .filter((call) => referencesOf(call).length > 0 && serversOf(call).size === 0);
  return [
    ...uncalled.map((label) => missingSide('missingCaller', label, file, line)),
    ...unserved.map(({ receiver, name, node }) =>
      missingSide('missingServer', `${simpleName(receiver.name)}/${name}`, file, node.line),
    ),
  ];
}

export const dubbo: JavaFramework = {
  java: {
    // The remote link says which provider a reference reaches.
    dispatch: (call, { file, cls }) =>
      usesDubbo(file.codebase) && exportsOf(cls).length > 0 && referencesOf(call).length > 0 ? 'possible' : undefined,
  },
  entryPoints: entryMethods((method): EntryFact[] =>
    labelsOf(method).map((label) => ({ kind: 'rpc', labels: [label] })),
  ),
  linksFrom: (declaration, seed) => {
    if (!(declaration instanceof JavaMethod)) return [];
    return isOldVersion(seed) ? [] : linksToConsumers(declaration);
  },
  blindSpotsAt: (declaration) => (declaration instanceof JavaMethod ? missingSides(declaration) : []),
};
