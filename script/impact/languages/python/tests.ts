// Tests as pytest and unittest know them.
import { groupBy, unique } from '../../../base/collections.ts';
import { shellWord } from '../../../base/shell.ts';
import type { Declaration } from '../../analyser.ts';
import type { SourceFile } from '../../source-file.ts';
import type { Definition } from '../shared/definition.ts';
import { commandIn, nearestFile, shortened } from '../shared/test-commands.ts';
import { parameterOf } from './bindings.ts';
import { hasDecorator } from './classes.ts';
import { fixtureNamed } from './fixtures.ts';
import { isPython, moduleOf, PYTHON_FILES } from './module.ts';
import { usesOf } from './uses.ts';

const PROJECT_FILES = ['pytest.ini', 'pyproject.toml', 'tox.ini', 'setup.cfg', 'setup.py', 'manage.py'];

export function testName(declaration: Declaration): string | undefined {
  if (!isPython(declaration) || !declaration.file.isTest) return undefined;
  const { kind, name, parent } = declaration;
  const isTest = name.startsWith('test') && (kind === 'method' || (kind === 'function' && !parent));
  return isTest && !hasDecorator(declaration, /fixture$/) ? [parent?.name, name].filter(Boolean).join('::') : undefined;
}

export function testUsers(declaration: Declaration): Declaration[] {
  if (!isPython(declaration)) return [];
  const { file, kind, name, parent } = declaration;
  const users = usesOf(declaration, 'test').flatMap(({ to, confidence }) =>
    confidence === 'possible' ? [] : [to.original],
  );
  if (!file.isTest) return users;
  if (kind === 'method' && /^(set|tear)_?(up|down)/i.test(name)) return parent?.inner ?? [];
  const isLocal = parent?.kind === 'function' || parent?.kind === 'method';
  return [...users, ...(isLocal ? [parent] : []), ...requestersOf(declaration)];
}

/** The functions that name a fixture as a parameter. */
function requestersOf(fixture: Definition): Definition[] {
  if (!hasDecorator(fixture, /fixture$/)) return [];
  return fixture.file.codebase.search(PYTHON_FILES, fixture.name, 'test').flatMap((file) => {
    if (!fixtureNamed(fixture.name, file).includes(fixture)) return [];
    const module = moduleOf(file);
    const offsets = module
      .offsetsOf(fixture.name)
      .filter((offset) => /^\s*[:,)]/.test(file.text.slice(offset + fixture.name.length)));
    return offsets
      .map((offset) => module.root.at(offset))
      .filter(parameterOf)
      .flatMap((node) => module.definitionsAt(node));
  });
}

export function testCommands(tests: Declaration[]): string[] {
  const byProject = groupBy(tests.filter(isPython), ({ file }) => nearestFile(file, PROJECT_FILES)?.folder ?? '');
  return [...byProject].map(([folder, own]) => {
    const { codebase } = (own[0] as Definition).file;
    const usesPytest = codebase.search(PYTHON_FILES, 'pytest', 'test').length > 0;
    const pathOf = ({ file }: { file: SourceFile }): string => file.path.slice(folder.length);
    const ids = shortened(
      own.map((test) => `${pathOf(test)}::${testName(test)}`),
      unique(own.map(pathOf)),
    );
    if (usesPytest || !codebase.file(`${folder}manage.py`))
      return commandIn(folder, `python -m pytest ${ids.map(shellWord).join(' ')}`);
    const labels = ids.map((id) => id.replace(/\.py\b/, '').replace(/\/|::/g, '.'));
    return commandIn(folder, `python manage.py test ${labels.map(shellWord).join(' ')}`);
  });
}
