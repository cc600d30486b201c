import { IMPACT_MESSAGES } from '../../../../constants/messages/impact.ts';
import type { BlindSpot } from '../../../base/results.ts';
import { type Declaration, isOldVersion, type Link, type Seed } from '../../analyser.ts';
import type { JavaFramework } from '../../languages/java/extension.ts';
import { JavaMethod } from '../../languages/java/method.ts';
import { xmlOf } from '../../xml.ts';
import { neverShareProcess, shareContext } from './applications.ts';
import { beansMadeBy, isBeanMethod, xmlBean } from './beans.ts';
import { expressionLinks } from './expressions.ts';
import { asFilled } from './filling.ts';
import { injectedDispatch } from './injection.ts';
import { editedSetUpLinks, reachedSetUpLinks } from './lifecycle.ts';
import { propertyCalled } from './properties.ts';
import { sharedStateLinks } from './shared-state.ts';
import { StandIn } from './stand-in.ts';
import { annotatedUsers, userLinks } from './users.ts';
import { definitionsIn, isContextFile, XmlDefinition } from './xml.ts';

function methodLinks(method: JavaMethod, seed?: Seed): Link[] {
  // A renamed or retyped bean also leaves the places that it filled before.
  const headerOf = ({ fingerprint }: Declaration): string => fingerprint.replace(/\) \{ .*/s, '');
  if (isOldVersion(seed) && headerOf(method) === headerOf(seed?.other ?? method)) return [];
  if (isBeanMethod(method)) return beansMadeBy(method).flatMap(userLinks);
  if (isOldVersion(seed)) return [];
  const { name, file } = method;
  const asynchronous =
    name === 'getAsyncExecutor' ? annotatedUsers(file.codebase, 'Async', (given) => given.length === 0) : [];
  return [
    ...(seed ? editedSetUpLinks(method, seed) : []),
    ...expressionLinks(method),
    ...asynchronous.filter(({ to }) => shareContext(file, to.file)),
  ];
}

function xmlLinks(definition: XmlDefinition): Link[] {
  const { bean, name } = definition;
  if (bean) {
    const property = bean.cls && propertyCalled(bean.cls, (each) => each === name);
    return (property?.destinations ?? [bean]).map((to) => ({
      to: asFilled(to),
      link: 'config',
      confidence: 'certain',
    }));
  }
  if (!definition.isBean) return [];
  const { cls } = definition;
  const own = cls && !cls.isLibrary ? [cls] : [];
  return [...own.map((to): Link => ({ to, link: 'config', confidence: 'certain' })), ...userLinks(xmlBean(definition))];
}

function deadEndSpots(declaration: Declaration): BlindSpot[] {
  const { file, name, line } = declaration;
  // A router's handlers are entry points themselves.
  const isMade =
    declaration instanceof JavaMethod &&
    isBeanMethod(declaration) &&
    !declaration.returnType.name.endsWith('RouterFunction');
  if (!isMade && !(declaration instanceof XmlDefinition)) return [];
  return [file.blindSpot('unresolved', IMPACT_MESSAGES[file.codebase.settings.language].usedByFramework(name), line)];
}

export const springBeans: JavaFramework = {
  java: { dispatch: injectedDispatch },
  outline: (file) =>
    isContextFile(file) ? { declarations: definitionsIn(file), errorNear: () => xmlOf(file).errorLine } : undefined,
  linksFrom(declaration, seed): Link[] {
    if (declaration instanceof JavaMethod) {
      return [...methodLinks(declaration, seed), ...(seed ? sharedStateLinks(declaration, seed) : [])];
    }
    if (declaration instanceof StandIn) return declaration.role.links?.() ?? [];
    return declaration instanceof XmlDefinition ? xmlLinks(declaration) : [];
  },
  linksOnward: reachedSetUpLinks,
  entryPoints: (declaration) => (declaration instanceof StandIn && declaration.role.entryPoints) || [],
  blindSpotsAt: (declaration, isDeadEnd) => (isDeadEnd ? deadEndSpots(declaration) : []),
  runApart: (entryPoint, changed) => neverShareProcess(entryPoint.file, changed.file),
};
