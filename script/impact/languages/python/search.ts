import type { Codebase } from '../../codebase.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { moduleOf, PYTHON_FILES } from './module.ts';

/** Every `object.name` outside tests. */
export function attributesNamed(name: string, codebase: Codebase): SyntaxNode[] {
  return codebase.search(PYTHON_FILES, name).flatMap((file) => {
    const module = moduleOf(file);
    const offsets = module
      .offsetsOf(name)
      .filter((offset) => file.text[offset - 1] === '.' && !module.isImport(offset));
    return offsets
      .map((offset) => module.root.at(offset))
      .flatMap(({ role, parent }) => (role === 'attribute' && parent ? [parent] : []));
  });
}
