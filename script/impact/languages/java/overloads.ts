// Choosing among overloads by the compiler's three phases. Where types are not fully known, several may remain.
import type { SyntaxNode } from '../../syntax.ts';
import { callAt } from './calls.ts';
import { type Answer, isAssignable, isPrimitive, needsBoxing } from './conversions.ts';
import { typeOf } from './expressions.ts';
import { fitsFunction, isFunction } from './lambdas.ts';
import { seenThrough } from './members.ts';
import type { JavaMethod } from './method.ts';
import { isSameClass, type JavaType, UNKNOWN } from './types.ts';

/** An expression, or for a method reference the type that its interface passes. */
export type Argument = SyntaxNode | JavaType;

interface Attempt {
  method: JavaMethod;
  /** 0 for plain subtyping, 1 with boxing, 2 with varargs. */
  phase: number;
  parameters: JavaType[];
  answers: Answer[];
}

const isNode = (argument: Argument): argument is SyntaxNode => 'start' in argument;

export function takesCount(method: JavaMethod, count: number): boolean {
  return method.isVarargs ? count >= method.arity - 1 : count === method.arity;
}

/** The erasure is enough here, and a generic call's full type may depend on the very overload being chosen. */
function roughTypeOf(argument: Argument): JavaType {
  if (!isNode(argument)) return argument;
  if (isFunction(argument)) return UNKNOWN;
  const isCall = argument.type === 'method_invocation' || argument.type === 'object_creation_expression';
  const declared = isCall ? callAt(argument).targets[0]?.returnType : undefined;
  return declared && !declared.variable ? declared : typeOf(argument);
}

/** The parameter type for each argument, with varargs spread unless an array is passed. */
export function parameterTypes(method: JavaMethod, args: Argument[]): JavaType[] {
  const declared = method.parameters.map((parameter) => parameter.type);
  const rest = declared.at(-1);
  if (!method.isVarargs || !rest) return declared;
  const last = args.length === declared.length ? args.at(-1) : undefined;
  if (last && roughTypeOf(last).dimensions >= rest.dimensions) return declared;
  return args.map(
    (_, at) => (at < declared.length - 1 ? declared[at] : { ...rest, dimensions: rest.dimensions - 1 }) as JavaType,
  );
}

function attempt(method: JavaMethod, args: Argument[], receiver: JavaType): Attempt {
  const declared = parameterTypes(method, args);
  const parameters = declared.map((type) => (method.has('static') ? type : seenThrough(receiver, method.cls, type)));
  const answers = args.map((argument, at) => {
    const parameter = parameters[at] as JavaType;
    if (isNode(argument) && isFunction(argument)) return fitsFunction(argument, parameter);
    return isAssignable(roughTypeOf(argument), parameter, method.file);
  });
  const isSpread =
    method.isVarargs && (args.length !== method.arity || declared.at(-1) !== method.parameters.at(-1)?.type);
  const isBoxed = args.some((argument, at) => needsBoxing(roughTypeOf(argument), parameters[at] as JavaType));
  return { method, phase: isSpread ? 2 : Number(isBoxed), parameters, answers };
}

/** Whether `one` is chosen whenever `other` could be. */
function beats(one: Attempt, other: Attempt, args: Argument[]): boolean {
  if (one.phase > other.phase) return false;
  return args.every((argument, at) => {
    const [mine, theirs] = [one.parameters[at], other.parameters[at]] as [JavaType, JavaType];
    const isSame = (type: JavaType): boolean => isSameClass(type, mine) && type.dimensions === mine.dimensions;
    if (isSame(theirs)) return true;
    if (one.answers[at] !== 'yes') return false;
    if (one.phase < other.phase || isSame(roughTypeOf(argument))) return true;
    return isPrimitive(mine) === isPrimitive(theirs) && isAssignable(mine, theirs, one.method.file) === 'yes';
  });
}

/** The methods that the arguments can select: one if the source settles it, none if they fit no method. */
export function selectOverloads(methods: JavaMethod[], args: Argument[], receiver: JavaType): JavaMethod[] {
  const attempts = methods
    .filter((method) => takesCount(method, args.length))
    .map((method) => attempt(method, args, receiver))
    .filter(({ answers }) => !answers.includes('no'));
  const isBeaten = (one: Attempt): boolean =>
    attempts.some((other) => beats(other, one, args) && !beats(one, other, args));
  return attempts.filter((one) => !isBeaten(one)).map(({ method }) => method);
}
