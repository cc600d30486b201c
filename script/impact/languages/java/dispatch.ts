// Whether a call that names one method can run another.
import type { Confidence } from '../../../base/results.ts';
import { weaker } from '../../walk.ts';
import { annotationsOf } from './annotations.ts';
import type { Call } from './calls.ts';
import type { JavaClass } from './class.ts';
import { extensionsOf } from './extension.ts';
import { hasSameSignature, implementationsOf, isVirtual, overriddenBy, subclassesOf } from './members.ts';
import type { JavaMethod } from './method.ts';
import { selectOverloads } from './overloads.ts';
import { asSupertype, hasUnknownAncestor, isSubclass, libraryAncestors, typeOfClass } from './types.ts';

export function dispatchOf(call: Call, implementation: JavaMethod): Confidence | undefined {
  if (!call.isVirtual || !isVirtual(implementation) || implementation.isAbstract) return undefined;
  const { cls } = call.receiver;
  const confidence =
    cls && !cls.isLibrary ? throughProject(call, cls, implementation) : throughLibrary(call, implementation);
  if (!confidence) return undefined;
  const opinions = extensionsOf(implementation.file.codebase).map((each) => each.dispatch?.(call, implementation));
  const opinion = opinions.find((each) => each !== undefined);
  return weaker(opinion ?? confidence, call.targets.length > 0 ? call.confidence : 'likely');
}

function throughProject(call: Call, receiver: JavaClass, implementation: JavaMethod): Confidence | undefined {
  const { cls } = implementation;
  if (call.targets.length === 0)
    return isSubclass(cls, receiver) && isCalledByLibrary(implementation) ? 'likely' : undefined;
  // A class can also meet an interface with a method that it inherits from elsewhere.
  const joined = isSubclass(cls, receiver)
    ? cls
    : receiver.isInterface
      ? subclassesOf(cls).find((each) => isSubclass(each, receiver))
      : undefined;
  const target =
    joined && call.targets.find((each) => isVirtual(each) && hasSameSignature(each, implementation, joined));
  const bodies = target ? implementationsOf(target, receiver) : [];
  if (!bodies.includes(implementation)) return undefined;
  return bodies.length === 1 ? 'certain' : 'likely';
}

/** The JDK's interfaces are too common to say anything: their implementations are traced from where they are made. */
function throughLibrary({ receiver, args, node }: Call, implementation: JavaMethod): Confidence | undefined {
  if (receiver.name.startsWith('java.') && receiver.args.every((type) => !type.cls || type.cls.isLibrary))
    return undefined;
  const own = typeOfClass(implementation.cls);
  const view = asSupertype(own, receiver);
  if (!view || !isCalledByLibrary(implementation)) return undefined;
  const agrees = view.args.every(
    (type, at) => !type.cls || !receiver.args[at]?.cls || type.cls === receiver.args[at].cls,
  );
  const fits = node.type === 'method_reference' || selectOverloads([implementation], args, own).length > 0;
  return agrees && fits ? 'likely' : undefined;
}

export const OBJECT_METHOD = /#(toString\(\)|hashCode\(\)|equals\(Object\))$/;

/** Whether the method overrides one of a library, which can then call it with no trace in the source. */
export function isCalledByLibrary(method: JavaMethod): boolean {
  if (!isVirtual(method) || method.generated) return false;
  const root = overriddenBy(method).at(-1) ?? method;
  if (root.cls.isLibrary || OBJECT_METHOD.test(root.key)) return true;
  if (annotationsOf(root).some(({ name }) => name === 'Override')) return libraryAncestors(root.cls).length > 0;
  // Old code leaves out @Override. In a class that marks no method, any method may be one.
  const marksOverrides = root.cls.writtenMethods.some((other) =>
    annotationsOf(other).some(({ name }) => name === 'Override'),
  );
  return !marksOverrides && !root.cls.isInterface && CALLBACK_NAME.test(root.name) && hasUnknownAncestor(root.cls);
}

const CALLBACK_NAME = /^(run|call|execute|handle|invoke|process|on[A-Z]\w*|do[A-Z]\w*)$/;
