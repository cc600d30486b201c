// Who gets a bean that a `@Bean` method or an XML file defines.
import { unique } from '../../../base/collections.ts';
import type { Link } from '../../analyser.ts';
import type { Codebase } from '../../codebase.ts';
import { annotationsCalled } from '../../languages/java/annotations.ts';
import { classesMentioning } from '../../languages/java/class-search.ts';
import { constantOf } from '../../languages/java/constants.ts';
import { callsNamed } from '../../languages/java/mentions.ts';
import { JavaMethod } from '../../languages/java/method.ts';
import { holderOf } from '../../languages/java/places.ts';
import { ancestorsOf, isSameClass, type JavaType } from '../../languages/java/types.ts';
import { simpleName } from '../../languages/java/unit.ts';
import { shareContext } from './applications.ts';
import { type Bean, beansOfType } from './beans.ts';
import { literalTypes } from './code.ts';
import { asFilled } from './filling.ts';
import { type InjectionPoint, injectionPointsOf, selectedBeans } from './injection.ts';
import { xmlDefinitionsOf } from './xml.ts';

const HOLDS_BEANS = /^(List|Set|Collection|Map|Optional|ObjectProvider|ObjectFactory|Provider)$/;
const TOO_GENERAL = /^java\.(lang\.(Object|Comparable|AutoCloseable)|io\.)/;
/** Annotations that name a bean, with the attributes that do. */
const NAMING: Record<string, string[]> = {
  Async: ['value'],
  Transactional: ['value', 'transactionManager'],
  Cacheable: ['cacheManager', 'keyGenerator'],
  CachePut: ['cacheManager', 'keyGenerator'],
  CacheEvict: ['cacheManager', 'keyGenerator'],
  KafkaListener: ['containerFactory'],
  RabbitListener: ['containerFactory'],
  JmsListener: ['containerFactory'],
};

function typesOf({ declaration, type }: Bean): JavaType[] {
  const own = declaration instanceof JavaMethod ? [declaration.returnType, type] : [type];
  const all = own.flatMap((each) => [each, ...(each.cls ? ancestorsOf(each.cls).slice(1) : [])]);
  return unique(all, ({ name }) => name).filter(({ name }) => name && !TOO_GENERAL.test(name));
}

/** A library's hierarchy is unknown, but `DruidDataSource` is by its name a `DataSource`. */
function namesFor({ name, cls }: JavaType): string[] {
  const own = simpleName(name);
  return cls ? [own] : [...own.matchAll(/[A-Z][a-z]|^./g)].map(({ index }) => own.slice(index));
}

function fits(type: JavaType, wanted: JavaType): boolean {
  if (type.cls || wanted.cls) return isSameClass(type, wanted);
  return namesFor(type).includes(simpleName(wanted.name));
}

function injectionLinks(bean: Bean, point: InjectionPoint, types: JavaType[]): Link[] {
  const element = HOLDS_BEANS.test(simpleName(point.type.name)) ? point.type.args.at(-1) : undefined;
  if (!types.some((type) => fits(type, element ?? point.type))) return [];
  if (!shareContext(bean.declaration.file, point.file)) return [];
  const isNamed = bean.names.includes(point.qualifier ?? point.preferredName ?? '');
  const rivals = point.type.cls && !point.type.cls.isLibrary ? beansOfType(point.type.cls) : [];
  const isPassedOver =
    point.qualifier || selectedBeans(point, rivals)?.every((each) => each.declaration !== bean.declaration);
  const confidence = isNamed ? 'certain' : isPassedOver ? 'possible' : 'likely';
  return point.destinations.map((to) => ({ to: asFilled(to), link: 'config', confidence }));
}

function lookupLinks({ declaration: { file }, names }: Bean, types: JavaType[]): Link[] {
  return callsNamed(file.codebase, 'getBean').flatMap(({ node, args: [first] }) => {
    const isAsked =
      first &&
      (names.includes(constantOf(first) ?? '') ||
        literalTypes([first]).some((wanted) => types.some((type) => fits(type, wanted))));
    const to = isAsked && shareContext(file, node.file) ? holderOf(node) : undefined;
    return to ? { to, link: 'config', confidence: 'likely', line: node.line } : [];
  });
}

/** The members whose annotation passes the test; `given` holds the bean names that it sets. */
export function annotatedUsers(codebase: Codebase, annotation: string, test: (given: string[]) => boolean): Link[] {
  return classesMentioning(codebase, annotation)
    .flatMap((cls) => [cls, ...cls.writtenMethods])
    .filter((member) =>
      annotationsCalled(member, annotation).some((each) => test(each.strings(...(NAMING[annotation] ?? [])))),
    )
    .map((to) => ({ to, link: 'config', confidence: 'likely' }));
}

export function userLinks(bean: Bean): Link[] {
  const { file } = bean.declaration;
  const { codebase } = file;
  const types = typesOf(bean);
  const points = classesMentioning(codebase, ...types.flatMap(namesFor)).flatMap(injectionPointsOf);
  const isDefaultExecutor = bean.names.includes('taskExecutor');
  const mayBeNamed = types.some(({ name }) => /(Executor(Service)?|Manager|KeyGenerator|ContainerFactory)$/.test(name));
  const naming = (mayBeNamed ? Object.keys(NAMING) : []).flatMap((annotation) =>
    annotatedUsers(codebase, annotation, (given) =>
      given.length > 0 ? given.some((name) => bean.names.includes(name)) : isDefaultExecutor && annotation === 'Async',
    ),
  );
  const referring = xmlDefinitionsOf(codebase)
    .filter(({ references }) => references.some((name) => bean.names.includes(name)))
    .map((to): Link => ({ to, link: 'config', confidence: 'certain' }));
  return [
    ...points.flatMap((point) => injectionLinks(bean, point, types)),
    ...lookupLinks(bean, types),
    ...[...naming, ...referring].filter(({ to }) => shareContext(file, to.file)),
  ];
}
