import { squeezed } from '../../../base/lines.ts';
import type { Codebase } from '../../../impact/codebase.ts';
import { JAVA_FILE } from '../../../impact/languages/java/class-search.ts';
import { simpleName, unitOf } from '../../../impact/languages/java/unit.ts';
import type { SourceFile } from '../../../impact/source-file.ts';
import { type Dialect, type Import, literalsOf, SLASH_COMMENTS, wholeTrees } from '../dialect.ts';
import { isLibraryName, javaFilesOf, kindOf } from './names.ts';
import { accepts, offersOf } from './offers.ts';
import { referencesIn } from './references.ts';

const parse = wholeTrees('tree-sitter-java/tree-sitter-java.wasm');

/** A class that is named in full needs no import, and counts as one. */
const QUALIFIED_CLASS = /^(javax?|jakarta|com|org|io|net|cn|sun)(\.[a-z]\w*)+\.[A-Z]\w*$/;

function importsIn(file: SourceFile): Import[] {
  const declarations = parse(file).root.children.filter(({ type }) => type === 'import_declaration');
  const imports = declarations.map((node) => {
    const module = squeezed(node.text.replace(/^import\s+(static\s)?|;$/g, ''));
    return { node, module, names: [simpleName(module)] };
  });
  const qualified = parse(file)
    .root.descendants(({ type }) => !/^(import|package)_declaration$/.test(type))
    .filter(({ type, text }) => /^(field_access|scoped_\w+)$/.test(type) && QUALIFIED_CLASS.test(text));
  return [...imports, ...qualified.map((node) => ({ node, module: node.text, names: [] }))];
}

/** A package does not name its artifact, so the start of its name has to stand for the library. */
function newLibrary({ node, module }: Import, known: Codebase): string | undefined {
  if (!isLibraryName(module, node.file)) return undefined;
  const library = module
    .split('.')
    .slice(0, /^(org\.apache|com\.(google|github|alibaba)|io\.github)\./.test(module) ? 3 : 2)
    .join('.')
    .replace(/\.[A-Z*].*/, '');
  const isImported = javaFilesOf(known).some((file) =>
    unitOf(file).header.some((line) => line.includes(` ${library}.`)),
  );
  const group = library.replace('com.google.common', 'com.google.guava');
  const isDeclared = known
    .read(/(^|\/)(pom\.xml|[\w.-]+\.gradle(\.kts)?|libs\.versions\.toml)$/)
    .some(({ text }) => text.includes(group));
  return isImported || isDeclared ? undefined : library;
}

export const java: Dialect = {
  files: JAVA_FILE,
  literals: literalsOf(SLASH_COMMENTS, /"""(?:\\[\s\S]|[^\\])*?"""/),
  comments: SLASH_COMMENTS,
  parse,
  referencesIn,
  prints: ({ names }) =>
    names.some((name) => /^(java\.lang\.)?System\.out\.(print\w*|format|write\w*|append)$/.test(name)),
  importsIn,
  newLibrary,
  kindOf,
  offersOf,
  accepts,
};
