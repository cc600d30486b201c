// Some builds import the exports of certain folders by themselves.
import { AUTO_IMPORTS } from '../../../../constants/scripts.ts';
import { oncePer } from '../../../base/collections.ts';
import type { SourceFile } from '../../source-file.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { exported } from './exports.ts';
import { dependsOn, manifestsAbove } from './projects.ts';
import { scriptsWith } from './tree.ts';

const importsByItself = oncePer((file: SourceFile) => AUTO_IMPORTS.packages.some((name) => dependsOn(file, name)));

export function isAutoImported(file: SourceFile): boolean {
  return AUTO_IMPORTS.folders.test(file.path) && importsByItself(file);
}

/** The definitions of a name that its file neither declares nor imports. */
export function autoImported(name: SyntaxNode): SyntaxNode[] {
  if (!importsByItself(name.file)) return [];
  const declares = new RegExp(`export\\s+(async\\s+)?\\w+\\s+${name.text.replaceAll('$', '\\$')}\\b`);
  return scriptsWith(name.file.codebase, name.text)
    .filter((file) => isAutoImported(file) && manifestsAbove(file)[0] === manifestsAbove(name.file)[0])
    .flatMap((file) => (declares.test(file.text) ? exported(file, name.text) : []));
}
