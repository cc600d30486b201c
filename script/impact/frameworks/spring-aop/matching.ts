// Whether a pointcut selects a method of a bean.
import { type Annotation, allAnnotationsOf, annotationsOf } from '../../languages/java/annotations.ts';
import type { JavaClass } from '../../languages/java/class.ts';
import { hierarchyOf, overriddenBy } from '../../languages/java/members.ts';
import type { JavaMethod } from '../../languages/java/method.ts';
import { ancestorsOf, type JavaType, rawType } from '../../languages/java/types.ts';
import { simpleName } from '../../languages/java/unit.ts';
import { beansOf } from '../spring-beans/beans.ts';
import { listed, matchesName, type Pointcut, parseSignature } from './pointcut.ts';

/** Ordered, so that "and" is the least and "or" the greatest of the answers. */
export const [NO, MAYBE, YES] = [0, 0.5, 1];

function isNamed(pattern: string, { name }: JavaType): boolean {
  // Either side may lack its package: a pattern in the aspect's own package, or a type that a wildcard imports.
  const isQualified = pattern.includes('.') && name.includes('.');
  if (isQualified) return matchesName(pattern, name);
  return !(pattern.includes('.') && pattern.endsWith('*')) && matchesName(simpleName(pattern), simpleName(name));
}

function hasType(annotations: Annotation[], pattern: string): boolean {
  return annotations.some(({ type }) => isNamed(pattern, type));
}

function isType(written: string, type: JavaType): number {
  if (written.startsWith('!')) return YES - isType(written.slice(1).trim(), type);
  const [, annotation, name = '', plus, brackets] =
    written.match(/^(?:@([\w.$]+)\s+)?([^\s+[()|&]+?)(\+)?(\[\]|\.\.\.)?$/) ?? [];
  if (!name) return MAYBE;
  if (annotation && !(type.cls && hasType(annotationsOf(type.cls), annotation))) return NO;
  if (name === '*' && !brackets) return YES;
  if (!!brackets !== type.dimensions > 0) return NO;
  const lineage = plus && type.cls ? ancestorsOf(type.cls) : [type];
  if (lineage.some((each) => isNamed(name, each))) return YES;
  // A library's hierarchy is unknown, but a `JpaRepository` is by its name a `Repository`.
  return plus && lineage.some((each) => !each.cls && each.name.endsWith(simpleName(name))) ? MAYBE : NO;
}

function areTypes(patterns: string[], types: JavaType[], test: (pattern: string, type: JavaType) => number): number {
  const [[pattern, ...others], [type, ...rest]] = [patterns, types];
  if (pattern === undefined) return type ? NO : YES;
  if (pattern === '..') return Math.max(areTypes(others, types, test), type ? areTypes(patterns, rest, test) : NO);
  return type ? Math.min(test(pattern, type), areTypes(others, rest, test)) : NO;
}

function executes(text: string, method: JavaMethod): number {
  const signature = parseSignature(text);
  if (!signature) return MAYBE;
  const { annotations, modifiers, returns, owner, name, parameters } = signature;
  const holds = (word: string, test: (name: string) => boolean): boolean =>
    test(word.replace(/^[!@]+/, '')) !== word.startsWith('!');
  const has = (modifier: string): boolean => method.has(modifier) || (modifier === 'public' && method.cls.isInterface);
  if (!matchesName(name, method.name) || !modifiers.every((word) => holds(word, has))) return NO;
  if (!annotations.every((word) => holds(word, (pattern) => hasType(annotationsOf(method), pattern)))) return NO;
  const answers = [method, ...overriddenBy(method)].map((each) =>
    Math.min(
      owner ? isType(owner, rawType(each.cls)) : YES,
      isType(returns, each.returnType),
      areTypes(
        parameters,
        each.parameters.map(({ type }) => type),
        isType,
      ),
    ),
  );
  return Math.max(...answers);
}

/** `args` tests the values at run time, and a parameter can hold a subtype of what it declares. */
function isArgument(pattern: string, type: JavaType): number {
  if (/^(java\.lang\.)?Object$/.test(pattern) || isType(pattern.endsWith(']') ? pattern : `${pattern}+`, type) === YES)
    return YES;
  const comparable = (name: string): string => simpleName(name).toLowerCase().slice(0, 3);
  const isClosed = /^[a-z]+$/.test(type.name) || type.cls?.has('final');
  return isClosed && comparable(pattern) !== comparable(type.name) ? NO : MAYBE;
}

function meets(designator: string, argument: string, method: JavaMethod, bean: JavaClass): number {
  const types = (): JavaType[] => method.parameters.map(({ type }) => type);
  switch (designator) {
    case 'execution':
      return executes(argument, method);
    case 'within':
      return Math.max(
        isType(argument, rawType(method.cls)),
        method.cls.cls ? isType(argument, rawType(method.cls.cls)) : NO,
      );
    case 'this':
    case 'target':
      return isType(`${argument}+`, rawType(bean));
    case 'args':
      return areTypes(listed(argument), types(), isArgument);
    case '@annotation':
      return Number(hasType(annotationsOf(method), argument));
    case '@within':
    case '@target': {
      const cls = designator === '@within' ? method.cls : bean;
      // A superclass's annotation counts if it is `@Inherited`, and a carried one for some matchers.
      return hasType(annotationsOf(cls), argument)
        ? YES
        : hasType(hierarchyOf(cls).flatMap(allAnnotationsOf), argument)
          ? MAYBE
          : NO;
    }
    case 'bean':
      return Number(beansOf(bean).some(({ names }) => names.some((name) => matchesName(argument, name))));
    default:
      return MAYBE;
  }
}

export function selects(pointcut: Pointcut, method: JavaMethod, bean: JavaClass): number {
  if (pointcut.kind === 'term') return meets(pointcut.name, pointcut.argument, method, bean);
  if (pointcut.kind === 'not') return YES - selects(pointcut.operand, method, bean);
  const answers = pointcut.operands.map((operand) => selects(operand, method, bean));
  return pointcut.kind === 'and' ? Math.min(...answers) : Math.max(...answers);
}
