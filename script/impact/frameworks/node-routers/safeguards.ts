import { oncePer } from '../../../base/collections.ts';
import type { Codebase } from '../../codebase.ts';
import type { Safeguard } from '../../gate-facts.ts';
import { valuesOf } from '../../languages/typescript/evaluate.ts';
import { guardBy, isNamedAsGuard } from '../../languages/typescript/guards.ts';
import {
  argumentsOf,
  calledName,
  isFunction,
  parametersOf,
  propertyIn,
  unwrap,
} from '../../languages/typescript/nodes.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { REFUSAL } from '../routing/guards.ts';
import { callsNamed } from './catalogue.ts';
import { appliesAt, waysOf } from './middleware.ts';
import { isSetUp, type Route } from './registrations.ts';
import { routersAmong } from './routers.ts';

const HOOKS = ['onRequest', 'preParsing', 'preValidation', 'preHandler'];

function middlewareIn(argument: SyntaxNode): SyntaxNode[] {
  if (argument.type === 'array') return argument.children.flatMap(middlewareIn);
  if (argument.type !== 'object') return [argument];
  return HOOKS.flatMap((hook) => propertyIn(argument, hook) ?? []).flatMap(middlewareIn);
}

/** An error handler, which takes four parameters, only reports the refusals of others. */
function refuses(middleware: SyntaxNode): boolean {
  return (
    !isFunction(middleware) &&
    valuesOf(middleware).some(
      (value) => value.kind === 'function' && parametersOf(value.node).length < 4 && REFUSAL.test(value.node.text),
    )
  );
}

function guardsIn(call: SyntaxNode, handler?: SyntaxNode): Safeguard[] {
  const isRouter = (each: SyntaxNode): boolean => calledName(call) === 'use' && routersAmong(valuesOf(each)).length > 0;
  return argumentsOf(call)
    .map(unwrap)
    .flatMap(middlewareIn)
    .filter((each) => each !== handler && (isNamedAsGuard(each) || refuses(each)) && !isRouter(each))
    .flatMap((each) =>
      guardBy('middleware', each).map(
        (guard): Safeguard => ({ ...guard, confidence: isNamedAsGuard(each) ? 'certain' : 'likely' }),
      ),
    );
}

const sharedGuardsIn = oncePer((codebase: Codebase) =>
  callsNamed(codebase, ['use', 'addHook'])
    .filter(isSetUp)
    .flatMap((call) => guardsIn(call).map((guard) => ({ guard, applies: appliesAt(call) }))),
);

function guardsOf(route: Route): Safeguard[] {
  const shared = sharedGuardsIn(route.call.file.codebase).filter(({ applies }) =>
    waysOf(route).every((way) => way.some(applies)),
  );
  return [...guardsIn(route.call, route.handler), ...shared.map(({ guard }) => guard)];
}

/** A guard holds for a handler if every one of its routes passes it. */
export function guardsOnAll(routes: Route[]): Safeguard[] {
  const [first = [], ...others] = routes.map(guardsOf);
  return first.filter(({ terms }) => others.every((guards) => guards.some((guard) => guard.terms === terms)));
}
