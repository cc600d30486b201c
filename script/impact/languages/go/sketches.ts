import type { Cut } from '../shared/lazy-tree.ts';
import type { Sketch } from '../shared/stubs.ts';

const HEADER = /^(func|type|var|const) (?:\((?:\w+ )?\*?(\w+)(?:\[[\w, ]+\])?\) )?(?!_\b)(\w+)(?=[ ([])(?! *,)/;
/** Anything else at the end of a line may lead on to the next. */
const COMPLETE = /[\w})\]"'`]/;

/** The declaration that a line at the top of the file is, if it plainly declares one name. */
export function sketchOf(text: string, excerpt: Cut): Sketch | undefined {
  const { start, end } = excerpt;
  const line = text.slice(start, end);
  const [header = '', keyword, owner, name] = line.match(HEADER) ?? [];
  if (!name || !COMPLETE.test(text.charAt(end - 1))) return undefined;
  const nameStart = start + header.length - name.length;
  if (keyword === 'func') {
    const kind = owner ? 'method' : 'function';
    return { kind, name, owner, nameStart, excerpt, node: { type: `${kind}_declaration`, start, end } };
  }
  const isAlias = keyword === 'type' && /^[^{\n]*=/.test(line);
  const node = { type: isAlias ? 'type_alias' : `${keyword}_spec`, start: nameStart, end };
  return { kind: keyword === 'type' ? 'type' : 'variable', name, nameStart, excerpt, node };
}
