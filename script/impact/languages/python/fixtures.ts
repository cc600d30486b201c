import type { SourceFile } from '../../source-file.ts';
import type { Definition } from '../shared/definition.ts';
import { hasDecorator } from './classes.ts';
import { moduleOf, PYTHON_FILES } from './module.ts';

/** The pytest fixtures that a parameter of that name can ask for: the file's own, or else those that are shared. */
export function fixtureNamed(name: string, from: SourceFile): Definition[] {
  const definedIn = (file: SourceFile): Definition[] => {
    const offsets = [...file.text.matchAll(new RegExp(String.raw`\bdef (?=${name}\()`, 'g'))].map(({ index }) => index);
    const found = offsets.flatMap((offset) => moduleOf(file).definitionsAt(moduleOf(file).root.at(offset)));
    return found.filter((definition) => hasDecorator(definition, /fixture$/));
  };
  const own = definedIn(from);
  if (own.length > 0) return own;
  const isShared = ({ baseName, folder }: SourceFile): boolean =>
    baseName === 'conftest.py' ? from.path.startsWith(folder) : !baseName.startsWith('test_');
  return from.codebase.search(PYTHON_FILES, name, 'test').filter(isShared).flatMap(definedIn);
}
