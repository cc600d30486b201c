// `RouterModule.register([{ path: 'admin', module: AdminModule }])` puts a path before a module's controllers.
import { mentionsOf } from '../../languages/typescript/classes.ts';
import { stringsOf } from '../../languages/typescript/evaluate.ts';
import { isClass, propertyIn } from '../../languages/typescript/nodes.ts';
import { scriptsWith } from '../../languages/typescript/tree.ts';
import type { SyntaxNode } from '../../syntax.ts';

const isUnder = (key: string) => (node: SyntaxNode) =>
  node.above(({ type }) => type === 'pair')?.field('key')?.text === key;

function pathsAbove(node: SyntaxNode): string[] {
  const record = node.above(({ type }) => type === 'object');
  return record ? [...pathsAbove(record), ...stringsOf(propertyIn(record, 'path')).slice(0, 1)] : [];
}

export function modulePathOf(controller: SyntaxNode): string {
  if (scriptsWith(controller.file.codebase, 'RouterModule', /@nestjs\//).length === 0) return '';
  const [listing] = mentionsOf(controller).filter(isUnder('controllers'));
  const holder = listing?.above(({ type }) => type === 'decorator')?.parent;
  const owner = isClass(holder) ? holder : holder?.field('declaration');
  const record = owner && mentionsOf(owner).find((node) => isUnder('module')(node) || isUnder('children')(node));
  return record ? pathsAbove(record).join('/') : '';
}
