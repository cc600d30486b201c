// Where filters and interceptors are put in front of routes: in Java, in Spring's XML and in web.xml.

import { oncePer } from '../../../base/collections.ts';
import type { Codebase } from '../../codebase.ts';
import { callAt } from '../../languages/java/calls.ts';
import type { JavaClass } from '../../languages/java/class.ts';
import { classesMentioning, classNamed } from '../../languages/java/class-search.ts';
import { initialValueOf } from '../../languages/java/constants.ts';
import { typeOf } from '../../languages/java/expressions.ts';
import type { JavaMethod } from '../../languages/java/method.ts';
import { argumentsOf, calledName } from '../../languages/java/nodes.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { childrenOf, elementsAt, elementsIn, textAt, type XmlElement, xmlOf } from '../../xml.ts';
import { chainedAfter, nodesIn, returnedBy, stringsOf } from '../spring-beans/code.ts';
import { localName, type XmlDefinition, xmlDefinitionsOf } from '../spring-beans/xml.ts';
import { fromServletPattern, type Scope } from './scope.ts';

const REGISTERING = /^(addInterceptor|addWebRequestInterceptor|setFilter|addFilter(Before|After|At)?)$/;
const REGISTRIES = ['InterceptorRegistry', 'FilterRegistrationBean', 'HttpSecurity', 'ServerHttpSecurity'];

export interface Registration extends Scope {
  /** Absent for a library's filter. */
  cls?: JavaClass;
  /** All that configures it, to compare two versions. */
  code: string;
  /** The project's named class, with patterns that are spelled out. */
  isPlain: boolean;
}

/** A factory method or a variable may be declared with the interface alone. */
function classOf(value: SyntaxNode): JavaClass | undefined {
  const [factory] = value.type === 'method_invocation' ? callAt(value).targets : [];
  const origin = factory ? returnedBy(factory)[0] : value.type === 'identifier' ? initialValueOf(value) : undefined;
  return typeOf(value).cls ?? (origin && typeOf(origin).cls);
}

/** The calls on what `node` gives: those chained to it, and those on the variable that keeps it or that it is called on. */
function callsConfiguring(node: SyntaxNode, method: JavaMethod): SyntaxNode[] {
  const chain = chainedAfter(node);
  const keeper = (chain.at(-1) ?? node).parent;
  const variable =
    calledName(node) === 'setFilter'
      ? node.field('object')
      : keeper?.type === 'variable_declarator'
        ? keeper.field('name')
        : undefined;
  const separate = nodesIn(method, 'method_invocation').filter(
    (call) => variable && call.field('object')?.text === variable.text,
  );
  return [...chain, ...separate.flatMap((call) => [call, ...chainedAfter(call)])];
}

function registrationAt(node: SyntaxNode, method: JavaMethod): Registration {
  const calls = callsConfiguring(node, method);
  const given = (name: RegExp): SyntaxNode[] =>
    calls.filter((call) => name.test(calledName(call))).flatMap(argumentsOf);
  const [urls, paths, excluded] = [
    given(/^(add|set)UrlPatterns$/),
    given(/^addPathPatterns$/),
    given(/^excludePathPatterns$/),
  ];
  const cls = classOf(argumentsOf(node)[0] as SyntaxNode);
  return {
    file: method.file,
    cls,
    include: urls.length > 0 ? stringsOf(urls)?.map(fromServletPattern) : stringsOf(paths),
    exclude: excluded.flatMap((value) => stringsOf([value]) ?? []),
    code: [node, ...calls].map(({ text }) => text.replace(/\s/g, '')).join(),
    isPlain: !!cls?.name && [...urls, ...paths, ...excluded].every(({ type }) => type === 'string_literal'),
  };
}

export const registrationsIn = oncePer((method: JavaMethod): Registration[] => {
  if (!REGISTRIES.some((name) => method.node.text.includes(name))) return [];
  const calls = nodesIn(method, 'method_invocation').filter((call) => REGISTERING.test(calledName(call)));
  const creations = nodesIn(method, 'object_creation_expression').filter((node) =>
    node.field('type')?.text.includes('FilterRegistrationBean'),
  );
  return [...calls, ...creations]
    .filter((node) => argumentsOf(node).length > 0)
    .map((node) => registrationAt(node, method));
});

const plain = { code: '', isPlain: true };

/** `<mvc:interceptors>`, which holds beans for every path and `<mvc:interceptor>` elements with patterns. */
export function xmlRegistrationsIn({ element, file }: XmlDefinition): Registration[] {
  const entries = localName(element) === 'interceptors' ? childrenOf(element) : [];
  return entries.map((entry) => {
    const inside = (name: string): XmlElement['attributes'][] =>
      elementsIn(entry)
        .filter((each) => localName(each) === name)
        .map(({ attributes }) => attributes);
    const paths = (name: string): string[] => inside(name).flatMap(({ path }) => path ?? []);
    const referred = xmlDefinitionsOf(file.codebase).find(({ beanNames }) =>
      beanNames.includes(inside('ref')[0]?.bean ?? ''),
    );
    const cls = referred?.cls ?? classNamed(inside('bean')[0]?.class ?? '', file);
    return { ...plain, file, cls, include: paths('mapping'), exclude: paths('exclude-mapping') };
  });
}

function webXmlRegistrations(codebase: Codebase): Registration[] {
  return codebase.read(/\/WEB-INF\/web\.xml$/).flatMap((file) => {
    const { root } = xmlOf(file);
    return elementsAt(root, 'filter').map((filter) => {
      const include = elementsAt(root, 'filter-mapping')
        .filter((mapping) => textAt(mapping, 'filter-name') === textAt(filter, 'filter-name'))
        .flatMap((mapping) => elementsAt(mapping, 'url-pattern'))
        .map((pattern) => fromServletPattern(textAt(pattern) ?? ''));
      return { ...plain, file, cls: classNamed(textAt(filter, 'filter-class') ?? '', file), include };
    });
  });
}

export const registrationsOf = oncePer((codebase: Codebase): Registration[] => [
  ...classesMentioning(codebase, ...REGISTRIES).flatMap((cls) => cls.writtenMethods.flatMap(registrationsIn)),
  ...xmlDefinitionsOf(codebase).flatMap(xmlRegistrationsIn),
  ...webXmlRegistrations(codebase),
]);
