import { oncePer, unique } from '../../../base/collections.ts';
import type { BlindSpot } from '../../../base/results.ts';
import type { EntryFact, Link } from '../../analyser.ts';
import { type Call, callAt } from '../../languages/java/calls.ts';
import type { JavaClass } from '../../languages/java/class.ts';
import type { JavaFramework } from '../../languages/java/extension.ts';
import { visibleMethods } from '../../languages/java/members.ts';
import { callsNamed } from '../../languages/java/mentions.ts';
import { JavaMethod } from '../../languages/java/method.ts';
import { calledName } from '../../languages/java/nodes.ts';
import { selectOverloads } from '../../languages/java/overloads.ts';
import { holderOf } from '../../languages/java/places.ts';
import { typeOfClass } from '../../languages/java/types.ts';
import { simpleName } from '../../languages/java/unit.ts';
import { entryMethods, handlersAtStake } from '../services/entry-methods.ts';
import { missingSide } from '../services/missing.ts';
import { type Step, stepsCalling } from '../services/wrappers.ts';
import { exportsOf, proceduresAt } from './providers.ts';
import { contractsAskedBy, referencesByInterface, serversOf } from './references.ts';

function runs({ node, args }: Call, method: JavaMethod, cls: JavaClass): boolean {
  const overloads = visibleMethods(cls, method.name).filter(({ arity }) => arity === args.length);
  if (node.type === 'method_reference' || (overloads.length === 1 && overloads[0] === method)) return true;
  return selectOverloads(overloads, args, typeOfClass(cls)).includes(method);
}

const linksToConsumers = oncePer((method: JavaMethod): Link[] =>
  proceduresAt(method).flatMap(({ cls, contract }) =>
    callsNamed(method.file.codebase, method.name)
      .filter((call) => call.receiver.name === contract.name && runs(call, method, cls))
      .flatMap((call): Link[] => {
        const [to, confidence] = [holderOf(call.node), serversOf(call).get(cls)];
        return to && confidence ? [{ to, link: 'remote', confidence, line: call.node.line, via: call.targets[0] }] : [];
      }),
  ),
);

const labelOf = (interfaceName: string, method: string): string => `${simpleName(interfaceName)}/${method}`;

function labelsOf(method: JavaMethod): string[] {
  return unique(proceduresAt(method).map(({ contract }) => labelOf(contract.name, method.name)));
}

function unservedCalls({ file, body }: JavaMethod): BlindSpot[] {
  const referred = [...referencesByInterface(file.codebase).keys()];
  if (!body || !referred.some((name) => file.text.includes(simpleName(name)))) return [];
  return body
    .descendants()
    .filter((node) => calledName(node) && !calledName(node.field('object')))
    .map(callAt)
    .filter((call) => contractsAskedBy(call).length > 0 && serversOf(call).size === 0)
    .map(({ receiver, name, node }) => missingSide('missingServer', labelOf(receiver.name, name), file, node.line));
}

function isCalled(method: JavaMethod): boolean {
  const isThroughReference = ({ call }: Step): boolean =>
    referencesByInterface(method.file.codebase).has(call.receiver.name);
  return linksToConsumers(method).length > 0 || stepsCalling(method).some(isThroughReference);
}

function missingSides(method: JavaMethod): BlindSpot[] {
  const uncalled = labelsOf(method).length > 0 && !isCalled(method) ? labelsOf(method) : [];
  return [
    ...uncalled.map((label) => missingSide('missingCaller', label, method.file, method.line)),
    ...unservedCalls(method),
  ];
}

export const dubbo: JavaFramework = {
  java: {
    // The remote link says which provider a reference reaches.
    dispatch: (call, { cls }) =>
      exportsOf(cls).length > 0 && contractsAskedBy(call).length > 0 ? 'possible' : undefined,
  },
  entryPoints: entryMethods((method): EntryFact[] =>
    labelsOf(method).map((label) => ({ kind: 'rpc', labels: [label] })),
  ),
  linksFrom: (declaration, seed) =>
    handlersAtStake(declaration, seed).flatMap((each) => (each instanceof JavaMethod ? linksToConsumers(each) : [])),
  blindSpotsAt: (declaration) => (declaration instanceof JavaMethod ? missingSides(declaration) : []),
};
