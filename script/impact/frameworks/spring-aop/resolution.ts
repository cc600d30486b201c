// From the text of a pointcut to one that stands alone: no names of other pointcuts, and no bound parameters.
import { isDefined } from '../../../base/collections.ts';
import { annotationsCalled } from '../../languages/java/annotations.ts';
import { classNamed } from '../../languages/java/class-search.ts';
import { visibleMethods } from '../../languages/java/members.ts';
import type { JavaMethod } from '../../languages/java/method.ts';
import { typeCalled } from '../../languages/java/type-names.ts';
import { simpleName } from '../../languages/java/unit.ts';
import type { SourceFile } from '../../source-file.ts';
import { listed, type Pointcut, parsePointcut } from './pointcut.ts';

const BINDING = /^(@\w+|this|target|args)$/;
const DESIGNATOR = /^(execution|within|bean|call|if|cflow\w*|withincode)$/;

export interface Resolved {
  /** Absent if the expression, or one that it names, cannot be read. */
  pointcut?: Pointcut;
  /** The `@Pointcut` methods that it is built from. */
  parts: JavaMethod[];
}

/** `host` is the method whose annotation holds the text; XML has none. */
export function resolvePointcut(text: string, file: SourceFile, host?: JavaMethod): Resolved {
  const parts: JavaMethod[] = [];
  const read = (expression: string, open: JavaMethod[]): Pointcut | undefined => {
    const parsed = parsePointcut(expression);
    return parsed && expand(parsed, open);
  };
  const expand = (pointcut: Pointcut, open: JavaMethod[]): Pointcut | undefined => {
    if (pointcut.kind === 'not') {
      const operand = expand(pointcut.operand, open);
      return operand && { ...pointcut, operand };
    }
    if (pointcut.kind !== 'term') {
      const operands = pointcut.operands.map((operand) => expand(operand, open));
      return operands.every(isDefined) ? { ...pointcut, operands } : undefined;
    }
    const { name, argument } = pointcut;
    const current = open.at(-1);
    if (DESIGNATOR.test(name)) return pointcut;
    if (BINDING.test(name))
      return {
        ...pointcut,
        argument: listed(argument)
          .map((word) => typeBoundTo(word, current))
          .join(),
      };
    const named = namedPointcut(name, file, current);
    const [expression] =
      named && !open.includes(named) ? (annotationsCalled(named, 'Pointcut')[0]?.strings('value') ?? []) : [];
    if (!named || !expression) return undefined;
    parts.push(named);
    return read(expression, [...open, named]);
  };
  return { pointcut: read(text, host ? [host] : []), parts };
}

function typeBoundTo(word: string, host: JavaMethod | undefined): string {
  const type = host?.parameters.find(({ name }) => name === word)?.type;
  return type ? type.name + '[]'.repeat(type.dimensions) : word;
}

function namedPointcut(name: string, file: SourceFile, host: JavaMethod | undefined): JavaMethod | undefined {
  const owner = name.slice(0, Math.max(name.lastIndexOf('.'), 0));
  const cls = owner ? (classNamed(owner, file) ?? (host && typeCalled(owner, host.node)?.cls)) : host?.cls;
  return (
    cls && visibleMethods(cls, simpleName(name)).find((method) => annotationsCalled(method, 'Pointcut').length > 0)
  );
}
