// Path rules in the configuration of Spring Security, Shiro, Sa-Token and a project's own interceptors.
import { GUARDS } from '../../../../../constants/java-gate.ts';
import type { AccessRule } from '../../../gate-facts.ts';
import { annotationsOf, hasAnnotation } from '../../../languages/java/annotations.ts';
import { constantOf, initialValueOf } from '../../../languages/java/constants.ts';
import type { JavaDeclaration } from '../../../languages/java/declaration.ts';
import { JavaMethod } from '../../../languages/java/method.ts';
import type { SyntaxNode } from '../../../syntax.ts';
import { handlersAround, pathRule } from './covered-handlers.ts';
import { termsOf } from './guards.ts';

const HOLDS_RULES = /Matchers\b|\bany(Request|Exchange)\b|"(anon|authc)\b|\bnotMatch\b|PathPatterns\b/;
const SELECTOR = /^((ant|mvc|request|path)Matchers|anyRequest|anyExchange)$/;
const DEMAND = /^(authenticated|fullyAuthenticated|denyAll|access|has[A-Z]\w+)$/;
const SHIRO_FILTERS = /^(anon|(authc\w*|user|jwt|oauth2|perms|roles)\b.*)$/;

const nameOf = (call: SyntaxNode | undefined): string => call?.field('name')?.text ?? '';
const argumentsOf = (call: SyntaxNode): SyntaxNode[] => call.field('arguments')?.children ?? [];

export function accessRulesIn(declaration: JavaDeclaration): AccessRule[] {
  if (!(declaration instanceof JavaMethod)) return methodSecurityIn(declaration);
  const { body } = declaration;
  return (body && HOLDS_RULES.test(body.text) ? body.descendants() : [])
    .filter((node) => node.type === 'method_invocation')
    .flatMap((call) => {
      const { paths = [], terms } = ruleAt(call) ?? {};
      const verb = argumentsOf(call)[0]?.text.match(/^(?:HttpMethod\.)?(GET|POST|PUT|PATCH|DELETE|OPTIONS|HEAD)$/)?.[1];
      const { line } = call.field('name') ?? call;
      return paths.map((path) => pathRule(call.file, { verb, path, terms, line }));
    });
}

function ruleAt(call: SyntaxNode): { paths: string[]; terms?: string } | undefined {
  const [name, args] = [nameOf(call), argumentsOf(call)];
  const paths = (): string[] => (args.length > 0 ? args.flatMap((each) => pathsIn(each)) : ['/**']);
  const chain = call.field('object')?.text ?? '';
  if (SELECTOR.test(name)) {
    const decision = call.role === 'object' ? call.parent : undefined;
    if (/^(permitAll|anonymous)$/.test(nameOf(decision)) || /\bignoring\(\)/.test(chain)) return { paths: paths() };
    return decision && DEMAND.test(nameOf(decision))
      ? { paths: paths(), terms: `${nameOf(decision)}(${termsOf(decision)})` }
      : undefined;
  }
  if (/^(put|addPathDefinition)$/.test(name)) {
    const filters = (args[1] && constantOf(args[1])) ?? '';
    const terms = filters === 'anon' ? undefined : filters;
    return SHIRO_FILTERS.test(filters) ? { paths: pathsIn(args[0] as SyntaxNode), terms } : undefined;
  }
  if (name === 'notMatch') return { paths: paths() };
  const interceptor = [...chain.matchAll(/addInterceptor\(\s*(?:new\s+)?(?:this\.)?(\w+)/g)].at(-1)?.[1] ?? '';
  const capitalised = interceptor.replace(/^./, (first) => first.toUpperCase());
  if (!GUARDS.ownName.test(capitalised) && !/^Sa[A-Z]|Jwt|Token|Security/.test(capitalised)) return undefined;
  if (name === 'excludePathPatterns') return { paths: paths() };
  return name === 'addPathPatterns' ? { paths: paths(), terms: capitalised } : undefined;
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

/** Without this switch, Spring Security ignores the annotations on methods. */
function methodSecurityIn(declaration: JavaDeclaration): AccessRule[] {
  return annotationsOf(declaration)
    .filter(({ name, node }) => /^Enable\w*MethodSecurity$/.test(name) && !/prePostEnabled\s*=\s*false/.test(node.text))
    .map(({ node }) => ({
      pattern: '@PreAuthorize',
      terms: '@EnableMethodSecurity',
      line: node.line,
      handlers: () =>
        handlersAround(node.file).filter((method) =>
          [method, method.cls].some((each) => hasAnnotation(each, 'PreAuthorize')),
        ),
    }));
}
