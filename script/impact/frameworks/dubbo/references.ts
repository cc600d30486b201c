// The calls that go through Dubbo, and the providers that they reach.

import { groupBy, oncePer } from '../../../base/collections.ts';
import type { Confidence } from '../../../base/results.ts';
import type { Codebase } from '../../codebase.ts';
import type { Call } from '../../languages/java/calls.ts';
import type { JavaClass } from '../../languages/java/class.ts';
import { filesMentioning } from '../../languages/java/class-search.ts';
import { hierarchyOf } from '../../languages/java/members.ts';
import { invocationsIn } from '../../languages/java/mentions.ts';
import { meaningOf } from '../../languages/java/names.ts';
import { argumentsOf } from '../../languages/java/nodes.ts';
import { classesIn } from '../../languages/java/places.ts';
import { typeFrom } from '../../languages/java/type-names.ts';
import type { SourceFile } from '../../source-file.ts';
import { shareContext } from '../spring-beans/applications.ts';
import { agreement, annotatedContract, type Contract, contractOfTag, dubboAnnotation, dubboTags } from './contracts.ts';
import { exportsOf, providersOf } from './providers.ts';

interface Reference {
  contract: Contract;
  file: SourceFile;
  /** The field or the bean that holds it. */
  name?: string;
}

function annotatedIn(file: SourceFile): Reference[] {
  const members = classesIn(file).flatMap((cls) => [
    ...cls.fields.map((member) => ({ member, type: () => member.type })),
    // A setter takes the interface, and a `@Bean` method returns a `ReferenceBean` of it.
    ...cls.writtenMethods.map((member) => ({
      member,
      type: () => member.parameters[0]?.type ?? member.returnType.args[0],
    })),
  ]);
  return members.flatMap(({ member, type }) => {
    const annotation = dubboAnnotation(member, 'Reference');
    return annotation ? { contract: annotatedContract(type()?.name ?? '', annotation), file, name: member.name } : [];
  });
}

function configuredIn(file: SourceFile): Reference[] {
  return ['setInterface', 'interfaceClass']
    .flatMap((name) => invocationsIn(file, name))
    .flatMap((call) => argumentsOf(call).filter(({ type }) => type === 'class_literal'))
    .map((literal) => ({ contract: annotatedContract(typeFrom(literal.children[0]).name), file }));
}

export const referencesByInterface = oncePer((codebase: Codebase): Map<string, Reference[]> => {
  const importers = filesMentioning(codebase, 'dubbo');
  const older = importers.filter(({ text }) => /[@.]Reference\b/.test(text));
  const described = dubboTags(codebase).filter(({ name }) => name.endsWith('reference'));
  const references = [
    ...[...new Set([...filesMentioning(codebase, 'DubboReference'), ...older])].flatMap(annotatedIn),
    ...importers.filter(({ text }) => /Reference(Config|Builder)/.test(text)).flatMap(configuredIn),
    ...described.map((tag) => ({ contract: contractOfTag(tag), file: tag.file, name: tag.attributes.id })),
  ];
  return groupBy(references, ({ contract }) => contract.name);
});

/** What the call's receiver asks Dubbo for. Empty if it is a local object. */
export const contractsAskedBy = oncePer(({ node, receiver }: Call): Contract[] => {
  const all = referencesByInterface(node.file.codebase).get(receiver.name) ?? [];
  const object = all.length > 0 ? node.children[0] : undefined;
  if (!object) return [];
  const { field } = meaningOf(object);
  const inFile = all.filter(({ file }) => file === (field ?? node).file);
  const hasLocalProvider = (): boolean =>
    providersOf(receiver.name, node.file).some(({ file }) => shareContext(file, node.file));
  const near = inFile.length > 0 ? inFile : all.filter(({ file }) => shareContext(file, node.file));
  const named = near.filter(({ name }) => name === field?.name);
  // Beside a provider, only a reference in the same file is surely the one that is injected.
  if (inFile.length === 0 && hasLocalProvider()) return [];
  return (named.length > 0 ? named : near).map(({ contract }) => contract);
});

/** The classes that serve the call: those that agree best, and of several copies of an interface, its own. */
export const serversOf = oncePer((call: Call): Map<JavaClass, Confidence> => {
  const { receiver, node } = call;
  const all = providersOf(receiver.name, node.file);
  const own = all.filter((cls) => receiver.cls && hierarchyOf(cls).includes(receiver.cls));
  const offers = (own.length > 0 ? own : all).flatMap((cls) =>
    contractsAskedBy(call)
      .flatMap((asked) => exportsOf(cls).flatMap((offered) => agreement(asked, offered) ?? []))
      .map((confidence) => [cls, confidence] as const),
  );
  const exact = offers.filter(([, confidence]) => confidence === 'certain');
  return new Map(exact.length > 0 ? exact : offers);
});
