// Path rules in the configuration of Spring Security, Shiro, Sa-Token and a project's own interceptors.

import { GUARDS } from '../../../../../constants/java-gate.ts';
import type { Declaration } from '../../../analyser.ts';
import type { AccessRule } from '../../../gate-facts.ts';
import { annotationsOf, hasAnnotation } from '../../../languages/java/annotations.ts';
import { capitalised } from '../../../languages/java/bean-names.ts';
import { JavaClass } from '../../../languages/java/class.ts';
import { constantOf, initialValueOf } from '../../../languages/java/constants.ts';
import { hierarchyOf, implementationIn } from '../../../languages/java/members.ts';
import { callsNamed } from '../../../languages/java/mentions.ts';
import { JavaMethod } from '../../../languages/java/method.ts';
import { argumentsOf, calledName } from '../../../languages/java/nodes.ts';
import type { SourceFile } from '../../../source-file.ts';
import type { SyntaxNode } from '../../../syntax.ts';
import { isBeanMethod, runsInBean } from '../../spring-beans/beans.ts';
import { chainedAfter, nodesIn } from '../../spring-beans/code.ts';
import { matchesAntPattern } from '../../spring-filters/scope.ts';
import { Setting } from '../../spring-settings/setting.ts';
import { homeOf } from '../../spring-settings/sources.ts';
import { handlersAround } from '../../spring-web/handlers.ts';
import type { Route } from '../../spring-web/routes.ts';

import { termsOf } from './terms.ts';

export const HOLDS_RULES =
  /Matchers\b|\bany(Request|Exchange)\b|"(anon|authc)\b|\b(notMatch|loginPage)\b|PathPatterns\b|\baddInterceptor\b/;
const SELECTOR = /^((ant|mvc|request|path)Matchers|anyRequest|anyExchange)$/;
const DEMAND = /^(authenticated|fullyAuthenticated|denyAll|access|has[A-Z]\w+)$/;
const SHIRO_FILTERS = /^(anon|(authc\w*|user|jwt|oauth2|perms|roles)\b.*)$/;

export function accessRulesIn(declaration: Declaration): AccessRule[] {
  if (declaration instanceof Setting) return openedBySetting(declaration);
  if (declaration instanceof JavaClass) return [...methodSecurityIn(declaration), ...inheritedBy(declaration)];
  return declaration instanceof JavaMethod && !isUnusedChain(declaration) ? rulesIn(declaration, declaration.file) : [];
}

/** A library module's configuration holds in the application that extends it. */
function inheritedBy(cls: JavaClass): AccessRule[] {
  const inherited = hierarchyOf(cls).flatMap((each) => (each === cls || each.isLibrary ? [] : each.writtenMethods));
  return inherited
    .filter((method) => HOLDS_RULES.test(method.node.text) && implementationIn(cls, method) === method)
    .flatMap((method) => rulesIn(method, cls.file))
    .map((rule) => ({ ...rule, line: cls.line }));
}

/** A filter chain that is no bean, and that nothing asks for. */
function isUnusedChain(method: JavaMethod): boolean {
  const { returnType, cls, name, file } = method;
  if (!HOLDS_RULES.test(method.node.text) || !/Security(Web)?FilterChain$/.test(returnType.name)) return false;
  if (isBeanMethod(method)) return annotationsOf(cls).length === 0 && !runsInBean(cls);
  return callsNamed(file.codebase, name).length === 0;
}

function rulesIn(method: JavaMethod, application: SourceFile): AccessRule[] {
  return (HOLDS_RULES.test(method.node.text) ? nodesIn(method, 'method_invocation') : []).flatMap((call) => {
    const { paths = [], terms } = ruleAt(call) ?? {};
    const verb = argumentsOf(call)[0]?.text.match(/^(?:HttpMethod\.)?(GET|POST|PUT|PATCH|DELETE|OPTIONS|HEAD)$/)?.[1];
    const { line } = call.field('name') ?? call;
    return paths.map((path) => pathRule(application, { verb, path, terms, line }));
  });
}

function ruleAt(call: SyntaxNode): { paths: string[]; terms?: string } | undefined {
  const [name, args] = [calledName(call), argumentsOf(call)];
  const paths = (): string[] => (args.length > 0 ? args.flatMap((each) => pathsIn(each)) : ['/**']);
  const chain = call.field('object')?.text ?? '';
  if (SELECTOR.test(name)) {
    const [decision] = chainedAfter(call);
    const outcome = decision ? calledName(decision) : '';
    if (/^(permitAll|anonymous)$/.test(outcome) || /\bignoring\(\)/.test(chain)) return { paths: paths() };
    return decision && DEMAND.test(outcome) ? { paths: paths(), terms: `${outcome}(${termsOf(decision)})` } : undefined;
  }
  if (/^(put|addPathDefinition)$/.test(name)) {
    const filters = (args[1] && constantOf(args[1])) ?? '';
    const terms = filters === 'anon' ? undefined : filters;
    return SHIRO_FILTERS.test(filters) ? { paths: pathsIn(args[0] as SyntaxNode), terms } : undefined;
  }
  const isSignIn =
    /^login(Page|ProcessingUrl)$/.test(name) && chainedAfter(call).some((next) => calledName(next) === 'permitAll');
  if (isSignIn || name === 'notMatch') return { paths: paths() };
  const registration = name === 'addInterceptor' ? call.text : chain;
  const [, interceptor = ''] = registration.match(/.*addInterceptor\(\s*(?:new\s+)?(?:this\.)?(\w+)/s) ?? [];
  const terms = capitalised(interceptor);
  if (!GUARDS.ownName.test(terms) && !GUARDS.interceptor.test(terms)) return undefined;
  if (name === 'excludePathPatterns') return { paths: paths() };
  if (name === 'addPathPatterns') return { paths: paths(), terms };
  const isLimited = chainedAfter(call).some((next) => calledName(next) === 'addPathPatterns');
  return name === 'addInterceptor' && !isLimited ? { paths: ['/**'], terms } : undefined;
}

/** Also those in a constant array, a list or a matcher object. */
function pathsIn(node: SyntaxNode, depth = 0): string[] {
  const text = constantOf(node);
  if (text !== undefined) return text.startsWith('/') ? [text] : [];
  const value = /^(identifier|field_access)$/.test(node.type) ? initialValueOf(node) : undefined;
  // Only broken code has a cycle of constants.
  const parts = depth > 12 ? [] : value ? [value] : node.children.filter(({ role }) => role !== 'name');
  return node.type === 'binary_expression' ? [] : parts.flatMap((part) => pathsIn(part, depth + 1));
}

function pathRule(
  file: SourceFile,
  { verb, path, terms, line }: { verb?: string; path: string; terms?: string; line: number },
): AccessRule {
  const covers = (route: Route): boolean =>
    (!verb || [verb, 'ANY'].includes(route.verb)) && matchesAntPattern(path, route.path);
  const handlers = (): JavaMethod[] =>
    handlersAround(file).flatMap(({ method, routes }) =>
      (path === '/**' && !verb) || routes.some(covers) ? method : [],
    );
  return { pattern: verb ? `${verb} ${path}` : path, terms, line, handlers };
}

function openedBySetting({ name, value, file, line }: Setting): AccessRule[] {
  const paths = GUARDS.openPathsSetting.test(name) ? value.split(',').map((path) => path.trim()) : [];
  return paths.filter((path) => path.startsWith('/')).map((path) => pathRule(homeOf(file) ?? file, { path, line }));
}

/** Without this switch, Spring Security ignores the annotations on methods. */
function methodSecurityIn(cls: JavaClass): AccessRule[] {
  return annotationsOf(cls)
    .filter(({ name, node }) => /^Enable\w*MethodSecurity$/.test(name) && !/prePostEnabled\s*=\s*false/.test(node.text))
    .map(({ node }) => ({
      pattern: '@PreAuthorize',
      terms: '@EnableMethodSecurity',
      line: node.line,
      handlers: () =>
        handlersAround(node.file)
          .map(({ method }) => method)
          .filter((method) => [method, method.cls].some((each) => hasAnnotation(each, 'PreAuthorize'))),
    }));
}
