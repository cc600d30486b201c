import { IMPACT_MESSAGES } from '../../../../constants/messages/impact.ts';
import { oncePer } from '../../../base/collections.ts';
import type { BlindSpot } from '../../../base/results.ts';
import type { Codebase } from '../../codebase.ts';
import { filesMentioning } from './class-search.ts';
import { isCalledByLibrary, OBJECT_METHOD } from './dispatch.ts';
import type { JavaMethod } from './method.ts';

const REFLECTIVE_LOOKUPS = ['getMethod', 'getDeclaredMethod', 'findMethod', 'invokeMethod'];

const reflectiveFiles = oncePer((codebase: Codebase) => {
  const lookup = new RegExp(`(${REFLECTIVE_LOOKUPS.join('|')})\\s*\\(\\s*[^)\\s]`);
  const files = new Set(REFLECTIVE_LOOKUPS.flatMap((word) => filesMentioning(codebase, word)));
  return [...files].filter((file) => lookup.test(file.text) && /\binvoke(Method)?\s*\(/.test(file.text));
});

export function methodBlindSpots(method: JavaMethod, isDeadEnd: boolean): BlindSpot[] {
  if (method.generated || method.isConstructor) return [];
  const { file, name, cls } = method;
  const messages = IMPACT_MESSAGES[file.codebase.settings.language];
  const shown = `${cls.name}.${name}`;
  const spots = reflectiveFiles(file.codebase).flatMap((other) => {
    // A lookup names the method, or names the class and computes the method's name.
    const byName = other.text.indexOf(`"${name}"`);
    const at = byName >= 0 || !isDeadEnd ? byName : other.text.search(new RegExp(`\\b${cls.name}\\b`));
    return at < 0 ? [] : [other.blindSpot('reflection', messages.reflection(shown), other.lineAt(at))];
  });
  const isCallback = isDeadEnd && isCalledByLibrary(method) && !OBJECT_METHOD.test(method.key);
  return isCallback ? [...spots, file.blindSpot('unresolved', messages.calledFromOutside(shown), method.line)] : spots;
}
