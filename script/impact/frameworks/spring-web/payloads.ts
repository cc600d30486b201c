// Classes that travel in requests and responses. A library reads and writes them, so no call shows the use.

import { oncePer, unique } from '../../../base/collections.ts';
import type { Link, Seed } from '../../analyser.ts';
import { hasAnnotation } from '../../languages/java/annotations.ts';
import { callAt } from '../../languages/java/calls.ts';
import { JavaClass } from '../../languages/java/class.ts';
import { filesMentioning } from '../../languages/java/class-search.ts';
import type { JavaDeclaration } from '../../languages/java/declaration.ts';
import { typeOf } from '../../languages/java/expressions.ts';
import { JavaField } from '../../languages/java/field.ts';
import { fieldOf, seenThrough, subclassesOf } from '../../languages/java/members.ts';
import { JavaMethod } from '../../languages/java/method.ts';
import { argumentsOf } from '../../languages/java/nodes.ts';
import { classesIn } from '../../languages/java/places.ts';
import { directSupertypes, type JavaType, projectTypesIn, typeOfClass } from '../../languages/java/types.ts';
import type { SourceFile } from '../../source-file.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { isComponent } from '../spring-beans/beans.ts';
import { nodesIn, propertyOf, returnedBy } from '../spring-beans/code.ts';
import { type Handler, handlersOf } from './handlers.ts';

type Direction = 'request' | 'response';

const BOTH: Direction[] = ['request', 'response'];
const BEAN_FILE = /^@(Service|Component|Configuration|Repository)\b/m;
const HANDLER_FILE = /@\w*(Controller|Mapping)\b/;

const holds = (type: JavaType, classes: Set<JavaClass>): boolean =>
  projectTypesIn(type).some(({ cls }) => cls && classes.has(cls));

function isSent(field: JavaField): boolean {
  if (field.isEnumConstant) return true;
  if (field.isStatic || field.has('transient') || hasAnnotation(field, 'JsonIgnore')) return false;
  const isAccessor = (method: JavaMethod): boolean =>
    !method.isConstructor && propertyOf(method) === field.name.replace(/^is([A-Z])/, (_, first) => first.toLowerCase());
  return field.has('public') || /Json/.test(field.node.text) || field.cls.methods.some(isAccessor);
}

/** The class, and those that inherit or hold it at any depth. */
const carriersOf = oncePer((start: JavaClass): Set<JavaClass> => {
  const found = new Set([start]);
  for (const cls of found) {
    const files = filesMentioning(cls.file.codebase, cls.name).filter(
      (file) => file === cls.file || !file.holds(BEAN_FILE),
    );
    const isCarrier = (other: JavaClass): boolean =>
      directSupertypes(other).some((type) => type.cls === cls || (!other.isInterface && holds(type, found))) ||
      other.fields.some((field) => field.node.text.includes(cls.name) && holds(field.type, found) && isSent(field));
    for (const other of files.flatMap(classesIn)) if (isCarrier(other) && !isComponent(other)) found.add(other);
  }
  return found;
});

function typesExchanged({ method, controller }: Handler, direction: Direction): JavaType[] {
  const seen = (type: JavaType): JavaType => seenThrough(typeOfClass(controller ?? method.cls), method.cls, type);
  if (direction === 'request') return method.parameters.map(({ type }) => seen(type));
  const declared = seen(method.returnType);
  const isSpelledOut = declared.args.some((type) => projectTypesIn(type).length > 0);
  return isSpelledOut ? [declared] : [declared, ...returnedBy(method).flatMap(typesPutInto)];
}

/** A raw wrapper says nothing of its content, but `Result.ok(order)` and `new ResponseEntity<>(order, OK)` do. */
function typesPutInto(value: SyntaxNode): JavaType[] {
  const args = argumentsOf(value);
  const targets = args.length > 0 ? callAt(value).targets : [];
  const takesAnything = (at: number): boolean =>
    targets.every(({ parameters }) => {
      const type = parameters[at]?.type;
      return (
        !type ||
        !!type.variable ||
        type.name === 'java.lang.Object' ||
        (type.args.length > 0 && projectTypesIn(type).length === 0)
      );
    });
  return [typeOf(value), ...args.filter((_, at) => takesAnything(at)).flatMap(typesPutInto)];
}

/** The handlers that take or return the class, also within another. */
export function handlersExchanging(cls: JavaClass, directions = BOTH): Handler[] {
  const carriers = carriersOf(cls);
  const filesNaming = (classes: JavaClass[]): SourceFile[] =>
    unique(classes.flatMap(({ name, file }) => filesMentioning(file.codebase, name)));
  const direct = filesNaming([...carriers]);
  // A handler can pass on what a service returns without naming its class.
  const isSupplier = (other: JavaClass): boolean =>
    !carriers.has(other) &&
    other.writtenMethods.some((method) => !method.has('private') && holds(method.returnType, carriers));
  const suppliers = directions.includes('response') ? direct.flatMap(classesIn).filter(isSupplier) : [];
  const handlers = unique([...direct, ...filesNaming(suppliers)])
    .filter((file) => file.holds(HANDLER_FILE))
    .flatMap(classesIn)
    .flatMap((each) => [each, ...subclassesOf(each)])
    .flatMap(handlersOf);
  return unique(handlers).filter((handler) =>
    directions.some((direction) => typesExchanged(handler, direction).some((type) => holds(type, carriers))),
  );
}

/** As an accessor does that masks or normalises its field. */
function callsHelper(accessor: JavaMethod): boolean {
  return (
    !!fieldOf(accessor.cls, propertyOf(accessor)) &&
    nodesIn(accessor, 'method_invocation').some((call) =>
      callAt(call).targets.some((target) => !target.cls.isLibrary && target.has('static')),
    )
  );
}

function directionsOf(declaration: JavaDeclaration, seed?: Seed): Direction[] {
  if (declaration instanceof JavaMethod) {
    const { name, arity, cls } = declaration;
    if (hasAnnotation(declaration, 'AssertTrue', 'AssertFalse')) return ['request'];
    if (declaration.generated || declaration.isAbstract || declaration.has('static') || declaration.has('private'))
      return [];
    if (seed && hasAnnotation(declaration, 'JsonValue', 'JsonProperty', 'JsonCreator')) return BOTH;
    if (/^set[A-Z]/.test(name) && arity === 1) return seed || callsHelper(declaration) ? ['request'] : [];
    if (!/^(get|is)[A-Z]/.test(name) || arity > 0) return [];
    // A getter that is reached only through its own field has nothing to add to that field.
    const isOwnCode =
      seed || callsHelper(declaration) || (cls.fields.length > 0 && !fieldOf(cls, propertyOf(declaration)));
    return isOwnCode && !hasAnnotation(declaration, 'JsonIgnore') ? ['response'] : [];
  }
  if (declaration instanceof JavaField) return seed && isSent(declaration) ? BOTH : [];
  return seed?.other && declaration instanceof JavaClass && !declaration.isInterface ? BOTH : [];
}

export function payloadLinks(declaration: JavaDeclaration, seed?: Seed): Link[] {
  const directions = directionsOf(declaration, seed);
  const cls = declaration instanceof JavaClass ? declaration : declaration.cls;
  if (directions.length === 0 || !cls || isComponent(cls)) return [];
  return handlersExchanging(cls, directions).map(({ method }) => ({ to: method, link: 'field', confidence: 'likely' }));
}
