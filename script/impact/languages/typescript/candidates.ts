// Where a member may be used, as far as the text tells. Only these places are parsed and resolved.
import { oncePer, unique } from '../../../base/collections.ts';
import type { SourceSet } from '../../codebase.ts';
import type { SourceFile } from '../../source-file.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { decorationsIn } from './decorations.ts';
import { DEFAULT, exportsOf, WHOLE } from './exports.ts';
import { loads } from './modules.ts';
import { hasModifier, isClass, nameText, outermost } from './nodes.ts';
import { isSingleFileComponent } from './single-file.ts';
import { occurrencesIn, scriptsWith } from './tree.ts';

// The patterns are tried where a name starts.
const AFTER_DOT = /(?<=\.\s*|\[['"])/.source;
const IN_PATTERN = /[^{}();]*\}\s*(?:[=:),]|from|of)/.source;
const LIKE_A_KEY = /(?<=['"`]|[{,/\n]\s*(?:type\s+)?)(?![\w$#]+\s*(?:[(.<]|:\s*['"`\d]))/.source;

/** A file is worth a look if it has a `sure` place. Then every `possible` place counts. */
const contextsAfter = (start: string): { sure: RegExp; possible: RegExp } => ({
  sure: new RegExp(`${start}(?:${AFTER_DOT}|${IN_PATTERN})`, 'y'),
  possible: new RegExp(`${start}(?:${AFTER_DOT}|${LIKE_A_KEY})`, 'y'),
});
const TAKEN = contextsAfter('');
const TAKEN_FROM_ANOTHER = contextsAfter(/(?<!(?<![\w$.])(?:this|super)\.)/.source);

const RENAMED = /[\w$]+(?:\s+as\s|\s*:)/y;
const CREATED = /(?<=\bnew[\s(]+(?:[\w$]+\.)*)/y;
const EXTENDED = /(?<=\bextends\s[^;{]{0,200}|=\s*[\w$.(]*)|[\w$]+\.prototype\b/y;

/** An importer may give a class another name, and then the text tells nothing. */
function mayBeNamedIn(context: RegExp, { file, text }: SyntaxNode, sets: SourceSet[]): boolean {
  const isFound = (pattern: RegExp): boolean =>
    sets.some((set) => scriptsWith(file.codebase, text, pattern, set).length > 0);
  return [DEFAULT, WHOLE].some((name) => exportsOf(file).named.has(name)) || [context, RENAMED].some(isFound);
}

/** Most classes are created only by a container. */
export const mayBeCreated = oncePer((className: SyntaxNode): boolean => mayBeNamedIn(CREATED, className, ['main']));

function mayHaveHeirs(owner: SyntaxNode, sets: SourceSet[]): boolean {
  const name = isClass(owner) && owner.type !== 'class' ? owner.field('name') : undefined;
  return !name || mayBeNamedIn(EXTENDED, name, sets);
}

/** True for a literal that never leaves its variable, which is only ever used as in `urls.orders`. */
const isConfined = oncePer((owner: SyntaxNode): boolean => {
  const holder = owner.type === 'object' ? outermost(owner).parent : undefined;
  const name = holder?.type === 'variable_declarator' ? holder.field('name') : undefined;
  if (name?.type !== 'identifier' || holder?.field('type') || /\bthis\b/.test(owner.text)) return false;
  // The top level of a script that is no module is global.
  const isLocal = exportsOf(owner.file).named.size > 0 && holder?.parent?.role !== 'declaration';
  return isLocal && occurrencesIn(owner.file, name.text, /(?![\w$]+\.\w)/y).every((node) => node === name);
});

function isOnlyForItsFile(definition: SyntaxNode, owner: SyntaxNode): boolean {
  const { file, parent, text } = definition;
  const isInComponent = isSingleFileComponent(file) && !definition.above((node) => node.role === 'declaration');
  return isInComponent || text.startsWith('#') || (!!parent && hasModifier(parent, 'private')) || isConfined(owner);
}

export function nameOfOwner(owner: SyntaxNode): string {
  return (owner.field('name') ?? outermost(owner).parent?.field('name'))?.text ?? '';
}

/** `types` are the member's owner, and after it the types through which the member can be used. */
export function candidateUsesOf(definition: SyntaxNode, types: SyntaxNode[], set: SourceSet): SyntaxNode[] {
  const [{ file }, name, owner] = [definition, nameText(definition), types[0] as SyntaxNode];
  if (isOnlyForItsFile(definition, owner)) return occurrencesIn(file, name, TAKEN.possible);
  const sets: SourceSet[] = set === 'test' ? ['main', 'test'] : ['main'];
  const [homes, ownerName] = [unique(types.map((type) => type.file)), nameOfOwner(owner)];
  // Typed code can hold a value only if it imports the value's type, however indirectly.
  const canHold = (other: SourceFile): boolean =>
    !/\.[cm]?tsx?$/.test(other.path) ||
    other.isTest ||
    decorationsIn(file.codebase).size > 0 ||
    (ownerName.length > 3 && other.text.includes(ownerName.slice(1))) ||
    homes.some((home) => loads(other, home));
  const elsewhere = mayHaveHeirs(owner, sets) ? TAKEN : TAKEN_FROM_ANOTHER;
  const filesWith = (context: RegExp): SourceFile[] =>
    sets.flatMap((each) => scriptsWith(file.codebase, name, context, each));
  const takers = new Set(filesWith(elsewhere.sure));
  return filesWith(TAKEN.sure).flatMap((other) => {
    if (homes.includes(other)) return occurrencesIn(other, name, TAKEN.possible);
    return takers.has(other) && canHold(other) ? occurrencesIn(other, name, elsewhere.possible) : [];
  });
}
