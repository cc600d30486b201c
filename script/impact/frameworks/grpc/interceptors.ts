// The interceptors of the server that a service is registered on.
import { oncePer } from '../../../base/collections.ts';
import { explore, type Flow } from '../../languages/go/flow.ts';
import { argumentsOf, methodCalled } from '../../languages/go/nodes.ts';
import type { SyntaxNode } from '../../syntax.ts';

export interface Interceptor {
  node: SyntaxNode;
  isStream: boolean;
}

export function isInterceptorOption(node: SyntaxNode): boolean {
  return node.type === 'call_expression' && /^(Chain)?(Unary|Stream)Interceptor$/.test(methodCalled(node).name);
}

function madeBy(node: SyntaxNode, flow: Flow): SyntaxNode {
  const origin = flow.originOf(node);
  const result = flow.resultOf(origin);
  return result ? madeBy(result, flow) : origin;
}

/** A library may join several into one, as `ChainUnaryServer(a, b)` does. */
function unchained(call: SyntaxNode, flow: Flow): SyntaxNode[] {
  return flow.spread(argumentsOf(call)).flatMap((node) => {
    const origin = flow.originOf(node);
    const isChain = origin.type === 'call_expression' && methodCalled(origin).name.startsWith('Chain');
    return isChain ? unchained(origin, flow) : [origin];
  });
}

export const interceptorsOf = oncePer((server: SyntaxNode): Interceptor[] =>
  explore((flow) =>
    flow
      .spread(argumentsOf(madeBy(server, flow)))
      .map((option) => madeBy(option, flow))
      .filter(isInterceptorOption)
      .flatMap((option) =>
        unchained(option, flow).map((node) => ({ node, isStream: methodCalled(option).name.includes('Stream') })),
      ),
  ),
);
