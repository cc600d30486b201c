// Generic inference, left to right: the receiver, plain arguments, the type that the context expects, then lambdas.
import type { SyntaxNode } from '../../syntax.ts';
import { type Call, callAt } from './calls.ts';
import { boxed } from './conversions.ts';
import { oncePerNode } from './cycles.ts';
import { typeOf } from './expressions.ts';
import { functionResultOf, isFunction, signatureOf, writtenParameterNodes } from './lambdas.ts';
import { jdkType } from './libraries.ts';
import type { JavaMethod } from './method.ts';
import { parameterTypes } from './overloads.ts';
import { declaredType, typeFrom } from './type-names.ts';
import {
  asSupertype,
  type Bindings,
  bindingsOf,
  foreignType,
  isForeign,
  isUnknown,
  isVague,
  type JavaType,
  libraryAncestors,
  NULL,
  namedType,
  rawType,
  substitute,
  UNKNOWN,
  upperBounds,
  variableType,
} from './types.ts';

/** The type arguments of one call, as they become known. */
class Inference {
  private readonly bindings: Bindings;
  private readonly open: SyntaxNode[];

  constructor(
    private readonly method: JavaMethod,
    receiver: JavaType,
  ) {
    const view = method.has('static') ? undefined : asSupertype(receiver, rawType(method.cls));
    this.bindings = view ? bindingsOf(view) : new Map();
    this.open = [...method.typeParameters, ...(method.isConstructor ? method.cls.typeParameters : [])];
  }

  get isSettled(): boolean {
    return this.open.every((variable) => !isVague(this.bindings.get(variable) ?? UNKNOWN));
  }

  /** Learns from a value of type `actual` that stands where `declared` is written. */
  match(declared: JavaType, actual: JavaType): void {
    if (isUnknown(actual) || actual === NULL) return;
    if (declared.variable) {
      const known = this.bindings.get(declared.variable);
      if (!this.open.includes(declared.variable) || (known && !isVague(known))) return;
      const dimensions = Math.max(actual.dimensions - declared.dimensions, 0);
      this.bindings.set(declared.variable, boxed({ ...actual, dimensions }, this.method.file));
    } else if (declared.args.length > 0) {
      const view = asSupertype(actual, declared);
      for (const [at, argument] of declared.args.entries()) {
        this.match(argument, view ? (view.args[at] ?? UNKNOWN) : foreignType([actual]));
      }
    }
  }

  /** What is still open stands for its bound. */
  apply(type: JavaType): JavaType {
    const variables = [...this.method.typeParameters, ...this.method.cls.typeParameters];
    const boundOf = (variable: SyntaxNode): JavaType => upperBounds(variableType(variable))[0] ?? UNKNOWN;
    return substitute(type, new Map(variables.map((each) => [each, this.bindings.get(each) ?? boundOf(each)])));
  }
}

/** An argument whose own type may depend on the parameter that it is passed for. */
function isPoly(node: SyntaxNode): boolean {
  if (node.type === 'object_creation_expression') return /<\s*>$/.test(node.field('type')?.text ?? '');
  return isFunction(node) || (node.type === 'method_invocation' && !!callAt(node).targets[0]?.typeParameters.length);
}

/** Uses only those poly arguments that come before the argument at `limit`. */
function infer({ node, receiver, args }: Call, method: JavaMethod, limit: number): Inference {
  const inference = new Inference(method, receiver);
  for (const [at, written] of node.field('type_arguments')?.children.entries() ?? []) {
    const variable = method.typeParameters[at];
    if (variable) inference.match(variableType(variable), typeFrom(written));
  }
  if (inference.isSettled) return inference;
  const pairs = parameterTypes(method, args).map((declared, at) => ({ declared, argument: args[at] as SyntaxNode }));
  for (const [at, { declared, argument }] of pairs.entries()) {
    const isUsable = !isFunction(argument) && (at < limit || (at > limit && !isPoly(argument)));
    if (isUsable && (declared.variable || declared.args.length > 0)) inference.match(declared, typeOf(argument));
  }
  for (const { declared, argument } of pairs.slice(0, limit).filter((pair) => isFunction(pair.argument))) {
    const signature = inference.isSettled ? undefined : signatureOf(declared);
    if (!signature) continue;
    for (const [at, written] of writtenParameterNodes(argument).entries()) {
      inference.match(signature.parameters[at] ?? UNKNOWN, declaredType(written));
    }
    inference.match(signature.returns, functionResultOf(argument));
  }
  // A lambda's result says more about a bare `R` than the context does, so the context waits for it.
  if (!inference.isSettled && (limit >= args.length || !method.returnType.variable)) {
    const expected = expectedTypeOf(node);
    const { returnType } = method;
    inference.match(returnType.variable ? returnType : (asSupertype(returnType, expected) ?? returnType), expected);
  }
  return inference;
}

/** What a library method that is not declared here may hand back or pass to a lambda. */
function foreignResultOf({ receiver, args }: Call, limit: number): JavaType {
  if (isUnknown(receiver)) return UNKNOWN;
  const carried = upperBounds(receiver).flatMap(({ cls, args: held }) => [
    ...held,
    ...(cls ? libraryAncestors(cls) : []),
  ]);
  const usable = args.filter((argument, at) => at < limit || (at > limit && !isPoly(argument)));
  return foreignType([...carried, ...usable.map((node) => (isFunction(node) ? functionResultOf(node) : typeOf(node)))]);
}

const OBJECT_RESULTS: Record<string, string> = { hashCode: 'int', equals: 'boolean' };

export function resultOf(call: Call): JavaType {
  const { node, name, receiver, args } = call;
  const [method] = call.targets;
  if (method) return infer(call, method, args.length).apply(method.returnType);
  if (node.type === 'object_creation_expression') {
    const isDiamond = isPoly(node);
    const held = isDiamond
      ? (receiver.cls?.typeParameters ?? [node]).map(() => foreignResultOf(call, args.length))
      : receiver.args;
    return { ...receiver, args: held };
  }
  if (name === 'toString') return jdkType(node.file, 'java.lang.String');
  if (name === 'getClass') return jdkType(node.file, 'java.lang.Class', receiver);
  if (name === 'clone' && receiver.dimensions > 0) return receiver;
  return Object.hasOwn(OBJECT_RESULTS, name)
    ? namedType(OBJECT_RESULTS[name] as string)
    : foreignResultOf(call, args.length);
}

export function referenceResultOf(call: Call): JavaType {
  const [method] = call.targets;
  if (!method) return call.node.text.endsWith('new') ? call.receiver : foreignResultOf(call, 0);
  const isGeneric = method.typeParameters.length > 0 || method.cls.typeParameters.length > 0;
  const passed = isGeneric ? (signatureOf(expectedTypeOf(call.node))?.parameters ?? []) : [];
  const isUnbound = passed.length === method.arity + 1 && !method.has('static');
  const castsTo = call.name === 'cast' ? call.receiver.args[0] : undefined;
  const inference = new Inference(
    method,
    isUnbound && !isVague(passed[0] as JavaType) ? (passed[0] as JavaType) : call.receiver,
  );
  for (const [at, { type }] of method.parameters.entries())
    inference.match(type, passed[at + Number(isUnbound)] ?? UNKNOWN);
  return castsTo ?? inference.apply(method.returnType);
}

/** The type that the surrounding code wants of an expression. */
export const expectedTypeOf = oncePerNode(computeExpectedType, () => UNKNOWN);

function computeExpectedType(node: SyntaxNode): JavaType {
  const parent = node.parent as SyntaxNode;
  switch (parent.type) {
    case 'argument_list': {
      const call = callAt(parent.parent as SyntaxNode);
      const [method, at] = [call.targets[0], parent.children.indexOf(node)];
      if (!method) return isFunction(node) || isPoly(node) ? foreignResultOf(call, at) : UNKNOWN;
      return infer(call, method, at).apply(parameterTypes(method, call.args)[at] ?? UNKNOWN);
    }
    case 'variable_declarator': {
      const declared = declaredType(parent);
      return declared.name === 'var' ? UNKNOWN : declared;
    }
    case 'assignment_expression':
      return node.role === 'right' ? typeOf(parent.field('left') as SyntaxNode) : UNKNOWN;
    case 'cast_expression':
      return isFunction(node) ? typeFrom(parent.field('type')) : UNKNOWN;
    case 'parenthesized_expression':
    case 'ternary_expression':
      return expectedTypeOf(parent);
    case 'lambda_expression':
    case 'return_statement': {
      const owner = node.above(({ type }) => type === 'lambda_expression' || type === 'method_declaration');
      if (owner?.type !== 'lambda_expression') return typeFrom(owner?.field('type'));
      const expected = expectedTypeOf(owner);
      return signatureOf(expected)?.returns ?? (isForeign(expected) ? expected : UNKNOWN);
    }
    default:
      return UNKNOWN;
  }
}
