// From a changed property to the handlers that take or give its class. Only outlines are parsed.
import { oncePer } from '../../../../base/collections.ts';
import type { Seed } from '../../../analyser.ts';
import { entryFactsOf } from '../../../entry-points.ts';
import { annotationsOf } from '../../../languages/java/annotations.ts';
import { JavaClass } from '../../../languages/java/class.ts';
import { classesMentioning } from '../../../languages/java/class-search.ts';
import type { JavaDeclaration } from '../../../languages/java/declaration.ts';
import { JavaField } from '../../../languages/java/field.ts';
import { JavaMethod } from '../../../languages/java/method.ts';
import { wordPattern } from '../../../word-search.ts';
import { headerOf } from '../dangling/lost-members.ts';
import { propertiesOf } from './properties.ts';

export function handlersExposing(declaration: JavaDeclaration, { status, other }: Seed): JavaMethod[] {
  if (declaration instanceof JavaClass) return other ? handlersHolding(declaration) : [];
  if (!(declaration instanceof JavaField || declaration instanceof JavaMethod)) return [];
  const mayBreak =
    status === 'added'
      ? annotationsOf(declaration).some(({ name }) => /^(Not[A-Z]|Json|JSON)/.test(name))
      : !other || headerOf(declaration) !== headerOf(other as JavaField | JavaMethod);
  const isProperty = (): boolean =>
    propertiesOf(declaration.cls).some(({ field, getter, setter }) => [field, getter, setter].includes(declaration));
  return mayBreak && isProperty() ? handlersHolding(declaration.cls) : [];
}

const handlersHolding = oncePer((start: JavaClass): JavaMethod[] => {
  const holders = new Set([start]);
  const handlers: JavaMethod[] = [];
  for (const cls of holders) {
    handlers.push(...usersOf(cls).handlers);
    for (const holder of usersOf(cls).holders) holders.add(holder);
  }
  return handlers;
});

/** By name alone, since the contracts of both sides are compared afterwards. */
const usersOf = oncePer((cls: JavaClass): { handlers: JavaMethod[]; holders: JavaClass[] } => {
  const name = new RegExp(wordPattern(cls.name));
  const names = (member: JavaField | JavaMethod | undefined): boolean =>
    !!member && !(member as JavaMethod).generated && name.test(headerOf(member));
  const users = classesMentioning(cls.file.codebase, cls.name);
  const isHolder = (user: JavaClass): boolean =>
    name.test(user.node.field('superclass')?.text ?? '') ||
    ([...user.fields, ...user.writtenMethods].some(names) &&
      propertiesOf(user).some(({ field, getter }) => names(field) || names(getter)));
  return {
    handlers: users
      .flatMap((user) => user.writtenMethods)
      .filter((method) => names(method) && entryFactsOf(method).some(({ kind }) => kind === 'http')),
    holders: users.filter(isHolder),
  };
});
