import { groupBy, unique } from '../../../base/collections.ts';
import { shellWord } from '../../../base/shell.ts';
import { dependenciesOf, manifestsAbove } from '../../languages/typescript/projects.ts';
import type { SourceFile } from '../../source-file.ts';

/** By the module that a test imports, or else the package that its project depends on. */
const RUNNERS: Record<string, string> = {
  vitest: 'npx vitest run',
  jest: 'npx jest --runTestsByPath',
  mocha: 'npx mocha',
  '@playwright/test': 'npx playwright test',
  'node:test': 'node --test',
};
const CONFIG = /(^|\/)(jest\.config\.\w+|jest-e2e\.json|vitest\.config\.\w+)$/;

function runnerOf(test: SourceFile): string | undefined {
  const names = Object.keys(RUNNERS);
  const imported = names.find((name) => test.text.includes(`'${name}'`) || test.text.includes(`"${name}"`));
  const installed = manifestsAbove(test).flatMap((manifest) =>
    names.filter((name) => name in dependenciesOf(manifest)),
  );
  return imported ?? installed[0];
}

/** The command without its files, and the folder to run it in. */
function launchOf(test: SourceFile): { folder: string; command: string } | undefined {
  const runner = runnerOf(test);
  if (!runner) return undefined;
  const home = manifestsAbove(test)[0]?.folder ?? '';
  const [config] = test.codebase
    .list(CONFIG)
    .concat(test.codebase.list(CONFIG, 'test'))
    .filter(
      ({ repo, folder, baseName }) =>
        !repo && baseName.startsWith(runner) && test.path.startsWith(folder) && folder.length > home.length,
    )
    .sort((one, other) => other.folder.length - one.folder.length);
  const command = RUNNERS[runner] as string;
  if (config && runner === 'vitest') return { folder: config.folder, command };
  const option = config ? ` --config ${shellWord(config.path.slice(home.length))}` : '';
  return { folder: home, command: command.replace(' --runTestsByPath', (flag) => option + flag) };
}

export function commandsFor(files: SourceFile[]): string[] {
  const launches = unique(files).flatMap((file) => {
    const launch = launchOf(file);
    return launch ? { ...launch, path: file.path.slice(launch.folder.length) } : [];
  });
  return [...groupBy(launches, ({ folder, command }) => `${folder} ${command}`).values()].map((same) => {
    const { folder, command } = same[0] as (typeof same)[number];
    const line = [command, ...same.map(({ path }) => shellWord(path.replace(/^-/, './-')))].join(' ');
    return folder ? `(cd ${shellWord(`./${folder.slice(0, -1)}`)} && ${line})` : line;
  });
}
