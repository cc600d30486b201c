// Calls that no method or constructor takes any more.

import { isDefined } from '../../../../base/collections.ts';
import type { DanglingUse } from '../../../gate-facts.ts';
import { type Call, callAt } from '../../../languages/java/calls.ts';
import type { JavaClass } from '../../../languages/java/class.ts';
import { isAssignable } from '../../../languages/java/conversions.ts';
import { isCalledByLibrary, OBJECT_METHOD } from '../../../languages/java/dispatch.ts';
import { typeOf } from '../../../languages/java/expressions.ts';
import { expectedTypeOf } from '../../../languages/java/inference.ts';
import { isFunction } from '../../../languages/java/lambdas.ts';
import { visibleMethods } from '../../../languages/java/members.ts';
import { invocationsIn } from '../../../languages/java/mentions.ts';
import { CONSTRUCTOR, JavaMethod } from '../../../languages/java/method.ts';
import { meaningOf } from '../../../languages/java/names.ts';
import { argumentsOf } from '../../../languages/java/nodes.ts';
import { selectOverloads, takesCount } from '../../../languages/java/overloads.ts';
import {
  isSubclass,
  isVague,
  libraryAncestors,
  superclassOf,
  UNKNOWN,
  upperBounds,
} from '../../../languages/java/types.ts';
import type { SyntaxNode } from '../../../syntax.ts';
import { childrenOf, namedAfter } from '../everywhere.ts';
import { filesToSearch, isHiddenFrom, type Lost, scopesAt, useAt } from './lost-members.ts';

export function danglingCalls(lost: Lost): DanglingUse[] {
  const { member, heir } = lost;
  if (!(member instanceof JavaMethod) || OBJECT_METHOD.test(member.key)) return [];
  if (isCalledByLibrary(member) && libraryAncestors(heir).length > 0) return [];
  const nodes = member.isConstructor
    ? constructorCalls(heir)
    : filesToSearch(lost).flatMap((file) => invocationsIn(file, member.name));
  const explicit = nodes
    .filter((node) => node.type === 'method_reference' || takesCount(member, argumentsOf(node).length))
    .flatMap((node) => {
      const cause = faultOf(callAt(node), member, heir);
      return cause ? useAt(node, lost, cause) : [];
    });
  const implicit = member.isConstructor && member.arity === 0 ? implicitSuperCalls(heir) : [];
  return [...explicit, ...implicit.map((node) => useAt(node, lost, 'signature'))];
}

const delegationIn = (method: JavaMethod): SyntaxNode | undefined =>
  method.body?.child('explicit_constructor_invocation');

function constructorCalls(cls: JavaClass): SyntaxNode[] {
  return [
    ...namedAfter('new', cls).filter(({ type }) => type === 'object_creation_expression'),
    ...[cls, ...childrenOf(cls)].flatMap((each) => each.methodsNamed(CONSTRUCTOR).map(delegationIn)).filter(isDefined),
    ...cls.fields.filter((field) => field.isEnumConstant).map((field) => field.node),
  ];
}

function implicitSuperCalls(cls: JavaClass): SyntaxNode[] {
  if (cls.isInterface || cls.methodsNamed(CONSTRUCTOR).some((method) => takesCount(method, 0))) return [];
  return childrenOf(cls)
    .filter((child) => superclassOf(child)?.cls === cls)
    .flatMap((child) => child.methodsNamed(CONSTRUCTOR))
    .filter((method) => !delegationIn(method))
    .map((method) => method.node);
}

function faultOf(call: Call, was: JavaMethod, heir: JavaClass): DanglingUse['cause'] | undefined {
  const { node, name, receiver, args } = call;
  const isBare = node.type === 'method_invocation' && !node.field('object');
  const owners = isBare
    ? scopesAt(node, name)
    : upperBounds(receiver).flatMap((type) => (type.dimensions === 0 && type.cls) || []);
  if (!owners.some((cls) => (was.isConstructor ? cls === heir && !cls.isInterface : isSubclass(cls, heir))))
    return undefined;
  const methods = owners.flatMap((cls) => visibleMethods(cls, name));
  // What a library returns, such as a matcher's `any()`, may be of any type.
  const passed = args.map((argument) => (!isFunction(argument) && isVague(typeOf(argument)) ? UNKNOWN : argument));
  const fitting = node.type === 'method_reference' ? methods : selectOverloads(methods, passed, receiver);
  if (fitting.length === 0) return methods.length > 0 ? 'signature' : 'deleted';
  if (fitting.every((method) => isHiddenFrom(node, method, was))) return 'hidden';
  return fitting.every((method) => lostStatic(node, method, was) || lostResult(node, method, was))
    ? 'signature'
    : undefined;
}

function lostStatic(node: SyntaxNode, method: JavaMethod, was: JavaMethod): boolean {
  const object = node.field('object');
  return was.has('static') && !method.has('static') && !!object && !!meaningOf(object).isTypeName;
}

const TAKES_A_VALUE = /^(variable_declarator|return_statement|argument_list|binary_expression|assignment_expression)$/;

function lostResult(node: SyntaxNode, method: JavaMethod, was: JavaMethod): boolean {
  const [old, current] = [was.returnType, method.returnType];
  const parent = node.parent as SyntaxNode;
  if (node.type !== 'method_invocation' || (old.name === current.name && old.dimensions === current.dimensions))
    return false;
  if (current.name === 'void') return TAKES_A_VALUE.test(parent.type) || node.role === 'object';
  const isAssigned = parent.type === 'variable_declarator' || parent.type === 'return_statement';
  return isAssigned && !isVague(typeOf(node)) && isAssignable(typeOf(node), expectedTypeOf(node), node.file) === 'no';
}
