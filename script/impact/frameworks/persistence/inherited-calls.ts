// `orders.save(…)` and `users.save(…)` name one inherited method, yet run different generated code.
// So such calls are told apart by their receiver, also through generic base services.
import { oncePer, remember, unique } from '../../../base/collections.ts';
import type { Confidence, LinkKind } from '../../../base/results.ts';
import type { Link } from '../../analyser.ts';
import { type Call, callAt } from '../../languages/java/calls.ts';
import type { JavaClass } from '../../languages/java/class.ts';
import { filesMentioning } from '../../languages/java/class-search.ts';
import { linkToUse } from '../../languages/java/links.ts';
import { hierarchyOf, seenThrough, subclassesOf } from '../../languages/java/members.ts';
import { invocationsIn } from '../../languages/java/mentions.ts';
import { JavaMethod } from '../../languages/java/method.ts';
import { meaningOf } from '../../languages/java/names.ts';
import { classesIn, holderOf } from '../../languages/java/places.ts';
import { asSupertype, isSubclass, type JavaType, typeOfClass, upperBounds } from '../../languages/java/types.ts';
import { callersOf, type Use } from '../../languages/java/uses.ts';
import type { SourceFile } from '../../source-file.ts';
import { weaker } from '../../walk.ts';

const CALLED_NAME = /[\w$]+(?=\s*\()|(?<=::\s*)[\w$]+/g;

const calledNamesIn = oncePer((file: SourceFile): string[] => unique(file.text.match(CALLED_NAME) ?? []));
const knownCallersOf = oncePer((method: JavaMethod): Use[] => callersOf(method));

/** The files that name the type, and those that share a field of it by inheritance. */
const filesUsing = oncePer((owner: JavaClass): SourceFile[] => {
  const named = [owner, ...subclassesOf(owner)].flatMap(({ name }) => filesMentioning(owner.file.codebase, name));
  const relatives = unique(named)
    .flatMap(classesIn)
    .flatMap((cls) => [...hierarchyOf(cls), ...subclassesOf(cls)]);
  return unique([...named, ...relatives.filter((cls) => !cls.isLibrary).map((cls) => cls.file)]);
});

const callsByName = oncePer((_: JavaClass) => new Map<string, { call: Call; uses: Use[] }[]>());

/** The links to whoever calls, on this very type, a method whose name passes `isWanted`. */
export function linksToCallsOn(
  owner: JavaClass,
  isWanted: (name: string) => boolean,
  link: LinkKind,
  accepts: (call: Call) => boolean = () => true,
): Link[] {
  const files = filesUsing(owner);
  const callsOf = (name: string): { call: Call; uses: Use[] }[] =>
    files
      .filter((file) => calledNamesIn(file).includes(name))
      .flatMap((file) => invocationsIn(file, name).map(callAt))
      .map((call) => ({ call, uses: usesOn(owner, call) }));
  return unique(files.flatMap(calledNamesIn))
    .filter(isWanted)
    .flatMap((name) => remember(callsByName(owner), name, () => callsOf(name)))
    .filter(({ call }) => accepts(call))
    .flatMap(({ uses }) => uses.map((use) => linkToUse({ ...use, isDispatched: false }, link)));
}

/** The links to a method as `owner` has it: to the method itself, unless other types share it. */
export function linksToMethodOf(owner: JavaClass, method: JavaMethod, link: LinkKind): Link[] {
  if (method.cls === owner) return [{ to: method, link, confidence: 'certain' }];
  return linksToCallsOn(
    owner,
    (name) => name === method.name,
    link,
    (call) => call.targets.includes(method),
  );
}

export function atMost(confidence: Confidence, links: Link[]): Link[] {
  return links.map((link) => ({ ...link, confidence: weaker(link.confidence, confidence) }));
}

function usesOn(owner: JavaClass, call: Call): Use[] {
  const holder = holderOf(call.node);
  return holder ? narrowed(owner, receiverOf(call), { holder, node: call.node, confidence: 'certain' }, new Set()) : [];
}

/** Unlike `call.receiver`, a type variable stays one. */
function receiverOf({ node, receiver }: Call): JavaType {
  const object = node.type === 'method_reference' ? node.children[0] : node.field('object');
  const written = object && object.type !== 'super' ? meaningOf(object).type : undefined;
  return written?.variable ? written : receiver;
}

function narrowed(owner: JavaClass, receiver: JavaType, use: Use, visited: Set<JavaMethod>): Use[] {
  if (receiver.cls && isSubclass(receiver.cls, owner)) return [use];
  const view = asSupertype(typeOfClass(owner), upperBounds(receiver)[0] ?? receiver);
  if (!view || view.args.some(({ cls }, at) => cls && receiver.args[at]?.cls && cls !== receiver.args[at].cls))
    return [];
  const isOpen = receiver.variable || receiver.args.some((argument) => argument.variable);
  if (!isOpen) return [receiver.args.some(({ cls }) => cls) ? use : { ...use, confidence: 'possible' }];
  const { holder } = use;
  if (!(holder instanceof JavaMethod) || visited.has(holder)) return [];
  const deeper = new Set([...visited, holder]);
  const seenFrom = (type: JavaType, next: Use): Use[] =>
    narrowed(owner, seenThrough(type, holder.cls, receiver), next, deeper);
  const callers = knownCallersOf(holder).filter((caller) => caller.confidence !== 'possible');
  // Nobody calls the routes of a generic base controller, so there its subclasses decide.
  if (callers.length === 0) return subclassesOf(holder.cls).flatMap((cls) => seenFrom(typeOfClass(cls), use));
  return callers.flatMap((caller) =>
    (caller.call ? implementers(receiverOf(caller.call), holder.cls) : []).flatMap((type) => seenFrom(type, caller)),
  );
}

/** A call through an interface says what the base class's variables are only by way of a class that joins the two. */
function implementers(type: JavaType, base: JavaClass): JavaType[] {
  const cls = upperBounds(type)[0]?.cls;
  if (!cls || isSubclass(cls, base)) return [type];
  return subclassesOf(cls)
    .filter((each) => each.typeParameters.length === 0 && isSubclass(each, base))
    .map(typeOfClass);
}
