// A class that is handed its collaborator, `Service(repo)`, calls another method for each kind that it is handed.
import type { SyntaxNode } from '../../syntax.ts';
import type { Definition } from '../shared/definition.ts';
import { parameterOf } from './bindings.ts';
import { membersNamed } from './classes.ts';
import { referentsOfExpression } from './members.ts';
import { argumentOf, assignedValue, definitionNode, parameterName, receiverOf } from './nodes.ts';
import type { ObjectValue } from './values.ts';

/** A method is affected only on objects whose constructor was given something that runs `member`. */
export interface Injection {
  parameter: SyntaxNode;
  member: Definition;
}

/** The parameter of `__init__` that is the only source of `self.name`. */
export function injectedParameter(attribute: SyntaxNode): SyntaxNode | undefined {
  if (receiverOf(attribute)?.text !== 'self') return undefined;
  const values = referentsOfExpression(attribute).flatMap((setter) =>
    'kind' in setter ? [] : ((setter.parent && assignedValue(setter.parent)) ?? []),
  );
  const [binder, other] = values.length === 1 && values[0] ? referentsOfExpression(values[0]) : [];
  const parameter = binder && !other && !('kind' in binder) ? parameterOf(binder) : undefined;
  return parameter?.parent?.parent?.field('name')?.text === '__init__' ? parameter : undefined;
}

/** What the call that made the object passed for the parameter. */
export function injectedInto({ definition, madeBy }: ObjectValue, parameter: SyntaxNode): SyntaxNode | undefined {
  const [init] = membersNamed('__init__', definition);
  const position = (init && definitionNode(init.node).field('parameters')?.children.indexOf(parameter)) ?? -1;
  return madeBy && position > 0 ? argumentOf(madeBy, parameterName(parameter)?.text ?? '', position - 1) : undefined;
}
