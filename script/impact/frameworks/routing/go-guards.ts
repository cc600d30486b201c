import type { Safeguard } from '../../gate-facts.ts';
import { definitionsOf } from '../../languages/go/expressions.ts';
import type { Definition } from '../../languages/shared/definition.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { guardAt } from './guards.ts';

export function guardsOfMiddleware(layer: SyntaxNode, holder: Definition): Safeguard[] {
  return guardAt('middleware', layer, holder, definitionsOf(layer.field('function') ?? layer));
}
