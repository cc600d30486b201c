import { unique } from '../../../../base/collections.ts';
import type { Declaration, Seed } from '../../../analyser.ts';
import { capitalised } from '../../../languages/java/bean-names.ts';
import { JavaClass } from '../../../languages/java/class.ts';
import { classesMentioning } from '../../../languages/java/class-search.ts';
import { JavaMethod } from '../../../languages/java/method.ts';
import { ancestorsOf } from '../../../languages/java/types.ts';
import type { Sides } from '../../../sides.ts';
import type { SourceFile } from '../../../source-file.ts';
import { shareContext } from '../../spring-beans/applications.ts';
import { type Bean, beansMadeBy, beansOf, isBeanMethod, isComponent, xmlBean } from '../../spring-beans/beans.ts';
import { XmlDefinition, xmlDefinitionsOf } from '../../spring-beans/xml.ts';

/** Those that are gone, or have another name or type. */
export function lostBeans(seeds: Seed[], { base }: Sides): Bean[] {
  const identityOf = (bean: Bean): string => `${bean.names} ${namesOfTypes(bean)}`;
  return seeds.flatMap(({ declaration, other }) => {
    if (declaration.file.codebase !== base) return [];
    const kept = beansDefinedBy(other).map(identityOf);
    return beansDefinedBy(declaration).filter((bean) => !kept.includes(identityOf(bean)));
  });
}

export function beansDefinedBy(maker: Declaration | undefined): Bean[] {
  if (maker instanceof XmlDefinition) return maker.isBean ? [xmlBean(maker)] : [];
  if (maker instanceof JavaMethod) return isBeanMethod(maker) ? beansMadeBy(maker) : [];
  if (!(maker instanceof JavaClass && isComponent(maker))) return [];
  return [
    ...beansOf(maker).filter((bean) => bean.declaration === maker),
    ...maker.writtenMethods.flatMap(beansDefinedBy),
  ];
}

/** The beans of that name in the context of `user`. */
export function beansNamed(name: string, user: SourceFile): Bean[] {
  const makers = [...classesMentioning(user.codebase, name, capitalised(name)), ...xmlDefinitionsOf(user.codebase)];
  return makers
    .flatMap((maker) => [...(maker instanceof JavaClass ? beansOf(maker) : []), ...beansDefinedBy(maker)])
    .filter(({ names, declaration }) => names.includes(name) && shareContext(declaration.file, user));
}

export function namesOfTypes({ declaration, type }: Bean): string[] {
  const own = declaration instanceof JavaMethod ? [declaration.returnType, type] : [type];
  const all = own.flatMap((each) => [each, ...(each.cls ? ancestorsOf(each.cls) : [])]);
  return unique(all.map(({ name }) => name)).filter((name) => name && !/^java\.(lang|io|util)\.\w+$/.test(name));
}
