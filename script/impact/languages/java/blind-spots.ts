import { IMPACT_MESSAGES } from '../../../../constants/messages/impact.ts';
import { oncePer, unique } from '../../../base/collections.ts';
import type { BlindSpot } from '../../../base/results.ts';
import type { Codebase } from '../../codebase.ts';
import { mentions } from '../../word-search.ts';
import { annotationsOf } from './annotations.ts';
import { filesMentioning } from './class-search.ts';
import { isCalledByLibrary, OBJECT_METHOD } from './dispatch.ts';
import { isVirtual } from './members.ts';
import type { JavaMethod } from './method.ts';
import { hasUnknownAncestor } from './types.ts';

const REFLECTIVE_LOOKUPS = ['getMethod', 'getDeclaredMethod', 'findMethod', 'invokeMethod'];

const reflectiveFiles = oncePer((codebase: Codebase) => {
  const lookup = new RegExp(`(${REFLECTIVE_LOOKUPS.join('|')})\\s*\\(\\s*[^)\\s]`);
  const files = new Set(REFLECTIVE_LOOKUPS.flatMap((word) => filesMentioning(codebase, word)));
  return [...files].filter((file) => lookup.test(file.text) && /\binvoke(Method)?\s*\(/.test(file.text));
});

/** Annotations that only describe a method, or wrap the calls that the source makes. */
const INVITES_NO_CALL =
  /^(Override|Deprecated|SuppressWarnings|SafeVarargs|Generated|VisibleFor\w+|Nullable|No[nt][Nn]ull|SneakyThrows|Synchronized|\w*Transactional|Async|Cach\w+|Retryable|DS|Valid\w*|Api\w+|Schema|Json\w+|JSONField|Xml\w+|Transient|Column|Id|Autowired|Resource|Inject|Value|Bean|Pointcut|Around|Before|After\w*|(Pre|Post)Authorize|Secured)$/;

/** A library's annotation on a method that nothing calls most often says that the library does. */
function isMarkedForCalls(method: JavaMethod): boolean {
  return !!method.body && annotationsOf(method).some((each) => !INVITES_NO_CALL.test(each.name) && !each.declaration);
}

/** Old code leaves out @Override, and a library's supertype does not show its methods. */
function mayOverrideUnmarked(method: JavaMethod): boolean {
  return !!method.body && isVirtual(method) && hasUnknownAncestor(method.cls);
}

/** Lombok's `@Delegate` offers the method on the class that holds the field. */
function isDelegatedTo({ cls, file }: JavaMethod): boolean {
  const field = new RegExp(`@[\\w.]*Delegate\\b[^;]*\\b${cls.name}\\b`);
  return filesMentioning(file.codebase, 'Delegate').some(({ text }) => field.test(text));
}

export function methodBlindSpots(method: JavaMethod, isDeadEnd: boolean): BlindSpot[] {
  if (method.generated || method.isConstructor) return [];
  const { file, name, cls } = method;
  const messages = IMPACT_MESSAGES[file.codebase.settings.language];
  const shown = `${cls.name}.${name}`;
  const naming = [name, ...(isDeadEnd ? [cls.name] : [])].flatMap((word) =>
    mentions(reflectiveFiles(file.codebase), word),
  );
  const spots = unique(naming).flatMap((other) => {
    // A lookup names the method, or names the class and computes the method's name.
    const byName = other.text.indexOf(`"${name}"`);
    const at = byName >= 0 || !isDeadEnd ? byName : other.text.search(new RegExp(`\\b${cls.name}\\b`));
    return at < 0 ? [] : [other.blindSpot('reflection', messages.reflection(shown), other.lineAt(at))];
  });
  const isCallback =
    isDeadEnd &&
    (isCalledByLibrary(method) || mayOverrideUnmarked(method) || isMarkedForCalls(method) || isDelegatedTo(method)) &&
    !OBJECT_METHOD.test(method.key);
  return isCallback ? [...spots, file.blindSpot('unresolved', messages.calledFromOutside(shown), method.line)] : spots;
}
