// Methods that configure security, filters, interceptors and the web layer as a whole.

import { isDefined } from '../../../base/collections.ts';
import type { Declaration, Link, Seed } from '../../analyser.ts';
import { JavaMethod } from '../../languages/java/method.ts';
import { argumentsOf, calledName } from '../../languages/java/nodes.ts';
import { isBeanMethod } from '../spring-beans/beans.ts';
import { nodesIn, stringsOf } from '../spring-beans/code.ts';
import { extendsLibrary } from './callbacks.ts';
import { registrationsIn } from './registrations.ts';
import { linksWithin, type Scope } from './scope.ts';

const SECURITY_BUILDER = /\b(Server)?HttpSecurity\b|\bWebSecurity\b/;
const WEB_BEAN =
  /\b(WebSecurityCustomizer|ShiroFilterFactoryBean|ShiroFilterChainDefinition|Cors(Web)?Filter|WebFilter|CorsConfigurationSource|HttpMessageConverters|Jackson2ObjectMapperBuilderCustomizer|WebMvcConfigurer)$/;
const WEB_CONFIGURER =
  /^(addCorsMappings|addFormatters|(configure|extend)(Http)?Message\w+|configurePathMatch\w*|configureContentNegotiation)$/;
const ARGUMENTS = String.raw`\( ((?:"(?:[^"\\]|\\.)*"|[^"()])*)\)`;
/** `.antMatchers("/a").permitAll()` in a fingerprint. */
const ACCESS_RULE = new RegExp(
  String.raw` \. (?:ant|mvc|request|path)Matchers ${ARGUMENTS} \. (\w+ ${ARGUMENTS})`,
  'g',
);

interface AccessRule {
  /** Absent unless it is spelled out. */
  pattern?: string;
  text: string;
}

/** One for each pattern. */
function rulesIn({ fingerprint }: Declaration): AccessRule[] {
  return [...fingerprint.matchAll(ACCESS_RULE)].flatMap(([, list = '', demand]) => {
    const verb = list.match(/^(HttpMethod \. )?(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS) , /)?.[0] ?? '';
    const given = list.slice(verb.length).trim().split(' , ');
    return given.map((text) => ({ pattern: text.match(/^"([^"]*)"$/)?.[1], text: `${verb}${text} ${demand}` }));
  });
}

/** The patterns of the access rules that differ, if nothing else does. */
function editedPatterns(method: JavaMethod, { other }: Seed): string[] | undefined {
  if (other?.fingerprint.replace(ACCESS_RULE, '') !== method.fingerprint.replace(ACCESS_RULE, '')) return undefined;
  const [mine, theirs] = [rulesIn(method), rulesIn(other)];
  const isAbsent = (rules: AccessRule[], { text }: AccessRule): boolean => !rules.some((rule) => rule.text === text);
  const edited = [...mine.filter((rule) => isAbsent(theirs, rule)), ...theirs.filter((rule) => isAbsent(mine, rule))];
  const patterns = edited.map(({ pattern }) => pattern);
  return patterns.length > 0 && patterns.every(isDefined) ? patterns : undefined;
}

function securityScope(method: JavaMethod, seed?: Seed): Scope {
  const limits = nodesIn(method, 'method_invocation').filter(
    (call) =>
      /^(security|ant|mvc)Matcher$/.test(calledName(call)) &&
      call.field('object') &&
      call.parent?.type !== 'argument_list',
  );
  return {
    file: method.file,
    include: (seed && editedPatterns(method, seed)) ?? stringsOf(limits.flatMap(argumentsOf)),
  };
}

export function configurationLinks(method: JavaMethod, seed?: Seed): Link[] {
  const { cls, file, name } = method;
  if (method.generated) return [];
  const secures = method.parameterNodes.some((node) => SECURITY_BUILDER.test(node.text));
  if (secures) return linksWithin(securityScope(method, seed), cls.name);
  const isGlobal =
    (isBeanMethod(method) && WEB_BEAN.test(method.returnType.name) && !method.returnType.cls) ||
    (WEB_CONFIGURER.test(name) && extendsLibrary(cls, /Web(Mvc|Flux)Configur/));
  const registrations = registrationsIn(method);
  if (isGlobal && registrations.length === 0) return linksWithin({ file }, cls.name);
  const before = seed?.other instanceof JavaMethod ? registrationsIn(seed.other).map(({ code }) => code) : [];
  const edited = registrations.filter(({ code }) => !before.includes(code));
  // Unless it is edited, the method is reached through what it registers, and a plain registration speaks for itself.
  const affected = !seed
    ? registrations.filter(({ isPlain }) => !isPlain)
    : edited.length > 0 || before.length !== registrations.length
      ? edited
      : registrations;
  return affected.flatMap((registration) => linksWithin(registration, registration.cls?.name || cls.name));
}
