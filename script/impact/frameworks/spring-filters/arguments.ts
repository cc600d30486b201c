// Code that makes, converts or checks a handler's arguments and results.
import type { Link } from '../../analyser.ts';
import { annotationsOf, hasAnnotation } from '../../languages/java/annotations.ts';
import { JavaClass } from '../../languages/java/class.ts';
import { overriddenBy, visibleMethods } from '../../languages/java/members.ts';
import { JavaMethod } from '../../languages/java/method.ts';
import { ancestorCalled, asSupertype, isSameClass, type JavaType } from '../../languages/java/types.ts';
import { mentionsOfClass } from '../../languages/java/uses.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { runsInBean } from '../spring-beans/beans.ts';
import { literalTypes, nodesIn } from '../spring-beans/code.ts';
import { type Handler, handlersAround } from '../spring-web/handlers.ts';
import { handlersExchanging } from '../spring-web/payloads.ts';
import { linksToHandlers } from './scope.ts';

/** A parameter's annotations may stand on the interface. */
function parameterNodesOf({ method }: Handler): SyntaxNode[] {
  return [method, ...overriddenBy(method)].flatMap((each) => each.parameterNodes);
}

export function isValidating(handler: Handler): boolean {
  return (
    handler.routes.length === 0 || parameterNodesOf(handler).some((node) => hasAnnotation(node, 'Valid', 'Validated'))
  );
}

/** The classes that `supportsParameter` names are the annotations and the types that the resolver serves. */
function resolverLinks({ cls, file }: JavaMethod): Link[] {
  const named = visibleMethods(cls, 'supportsParameter').flatMap((method) =>
    literalTypes(nodesIn(method, 'class_literal')),
  );
  const annotations = named.filter((type) => type.cls?.kind === 'annotation');
  const carries = (handler: Handler, type: JavaType): boolean =>
    [handler.method, ...parameterNodesOf(handler)].flatMap(annotationsOf).some((each) => isSameClass(each.type, type));
  const takes = (handler: Handler, type: JavaType): boolean =>
    carries(handler, type) || handler.method.parameters.some((parameter) => asSupertype(parameter.type, type));
  const served = handlersAround(file).filter((handler) => {
    if (annotations.length > 0) return annotations.some((type) => carries(handler, type));
    return named.length > 0 ? named.some((type) => takes(handler, type)) : handler.method.arity > 0;
  });
  return linksToHandlers(served, cls.name);
}

/** From the places where an annotation stands to the methods and the handlers that it acts on. */
function linksFromMentions(
  named: JavaClass | undefined,
  through: string,
  handlersOf: (cls: JavaClass) => Handler[],
): Link[] {
  return (named ? mentionsOfClass(named) : [])
    .filter(({ node }) => node.above(({ type }) => type.endsWith('annotation')))
    .flatMap(({ holder }): Link[] => {
      const cls = holder instanceof JavaClass ? holder : (holder.cls as JavaClass);
      // On a bean's method it acts at each call; on a getter, only where the object is checked or converted.
      const actsOnCalls = holder instanceof JavaMethod && runsInBean(cls);
      return actsOnCalls
        ? [{ to: holder, link: 'aspect', confidence: 'likely', through }]
        : linksToHandlers(handlersOf(cls), through);
    });
}

function validatorLinks({ cls }: JavaMethod, [constraint]: JavaType[]): Link[] {
  return linksFromMentions(constraint?.cls, cls.name, (holder) =>
    handlersExchanging(holder, ['request']).filter(isValidating),
  );
}

/** It serves the fields that name it, or else its type wherever that travels. */
function converterLinks({ cls, name }: JavaMethod, args: JavaType[]): Link[] {
  const exchanging = (each: JavaClass): Handler[] =>
    handlersExchanging(each, [/^(serialize|print)$/.test(name) ? 'response' : 'request']);
  const named = linksFromMentions(cls, cls.name, exchanging);
  const converted = args.at(-1)?.cls;
  const isFromText = args.length < 2 || args[0]?.name === 'java.lang.String';
  return named.length > 0 || !converted || converted.isLibrary || !isFromText
    ? named
    : linksToHandlers(exchanging(converted), cls.name);
}

const ROLES = [
  { methods: ['resolveArgument', 'supportsParameter'], of: ['HandlerMethodArgumentResolver'], linksOf: resolverLinks },
  { methods: ['isValid', 'initialize'], of: ['ConstraintValidator'], linksOf: validatorLinks },
  {
    methods: ['serialize', 'deserialize', 'convert', 'parse', 'print'],
    of: ['JsonSerializer', 'JsonDeserializer', 'StdSerializer', 'StdDeserializer', 'Converter', 'Formatter'],
    linksOf: converterLinks,
  },
];

export function argumentLinks(method: JavaMethod): Link[] {
  return ROLES.flatMap(({ methods, of, linksOf }) => {
    const ancestor = methods.includes(method.name) ? ancestorCalled(method.cls, ...of) : undefined;
    return ancestor && !ancestor.cls ? linksOf(method, ancestor.args) : [];
  });
}
