// The commands of the test runners that are known. Each writes JUnit XML and goes on after a failing test.
import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { JUNIT_FILE, MAVEN_STYLE_CHECKS, type TEST_RUNNERS } from '../../constants/runner.ts';
import { unique } from '../base/collections.ts';
import { shellWord } from '../base/shell.ts';
import type { Snapshot } from '../change/snapshot.ts';

export type TestRunner = (typeof TEST_RUNNERS)[number];

/** Shell lines, run from the root of a fresh copy of the project. */
export interface Commands {
  setup?: string;
  build?: string;
  test: string;
  /** Serves the product on `$PORT`, if it runs as an app. */
  start?: string;
  /** Globs for JUnit files that lie in an unusual place. */
  reports?: string[];
}

const GOTESTSUM = 'gotest.tools/gotestsum@v1.13.0';

export function detectRunner(project: Snapshot): TestRunner | undefined {
  const has = (...paths: string[]): boolean => paths.some((path) => project.blobs.has(path));
  if (has('pom.xml')) return 'maven';
  if (has('build.gradle', 'build.gradle.kts', 'settings.gradle', 'settings.gradle.kts')) return 'gradle';
  if (has('go.mod')) return 'go';
  const named = (['vitest', 'jest'] as const).find((name) => project.text('package.json')?.includes(`"${name}`));
  return (
    named ?? (has('pyproject.toml', 'pytest.ini', 'setup.py', 'setup.cfg', 'requirements.txt') ? 'pytest' : undefined)
  );
}

export function wrapperOr(project: Snapshot, script: string, program: string): string {
  return project.blobs.has(script) ? `sh ${script}` : program;
}

export function commandsFor(runner: TestRunner, project: Snapshot): Commands {
  switch (runner) {
    case 'maven':
      return { test: `${wrapperOr(project, 'mvnw', 'mvn')} -B test -Dmaven.test.failure.ignore=true` };
    case 'gradle':
      return { test: `${wrapperOr(project, 'gradlew', 'gradle')} test --continue --no-daemon` };
    case 'go':
      return { build: 'go build ./...', test: `go run ${GOTESTSUM} --junitfile ${JUNIT_FILE} -- -count=1 ./...` };
    case 'vitest':
      return nodeCommands(project, `vitest run --reporter=default --reporter=junit --outputFile.junit=${JUNIT_FILE}`);
    case 'jest':
      return nodeCommands(project, 'jest --ci --reporters=default --reporters=jest-junit', 'jest-junit');
    case 'pytest':
      return pythonCommands(project);
  }
}

function nodeCommands(project: Snapshot, test: string, reporter?: string): Commands {
  const installers = {
    'package-lock.json': ['npm ci --no-audit --no-fund', 'npm install --no-save --no-audit --no-fund'],
    'pnpm-lock.yaml': ['pnpm install --frozen-lockfile', 'pnpm add --save-dev --ignore-workspace-root-check'],
    'yarn.lock': ['yarn install --frozen-lockfile', 'yarn add --dev'],
  };
  // Without the prefix, npm would install into the user's work tree as long as the copy has no manifest.
  const unlocked = 'npm install --prefix . --no-save --no-audit --no-fund';
  const [install, add] = Object.entries(installers).find(([lock]) => project.blobs.has(lock))?.[1] ?? [
    unlocked,
    unlocked,
  ];
  const manifest = project.text('package.json');
  const setup = reporter && !manifest?.includes(`"${reporter}"`) ? `${install} && ${add} ${reporter}` : install;
  const mayBuild = manifest === undefined || /"build"\s*:/.test(manifest);
  return { setup, build: mayBuild ? 'npm run build --if-present' : undefined, test: `npx --no-install ${test}` };
}

function pythonCommands(project: Snapshot): Commands {
  const paths = [...project.blobs.keys()].filter((path) => path.endsWith('.py'));
  const pytest = `-m pytest --continue-on-collection-errors --junitxml=${JUNIT_FILE}`;
  if (project.blobs.has('uv.lock')) return { setup: 'uv sync --frozen', test: `uv run --frozen python ${pytest}` };
  if (paths.length === 0) {
    const setup = 'python3 -m venv .venv && .venv/bin/pip install pytest -r requirements.txt';
    return { setup, test: `.venv/bin/python ${pytest}` };
  }
  const own = join(project.repository.root, '.venv/bin/python');
  // An editable install would otherwise lead to the user's work tree, and not to the copy under test.
  const source = paths.some((path) => path.startsWith('src/')) ? 'PYTHONPATH=src ' : '';
  return { test: `${source}${existsSync(own) ? shellWord(own) : 'python3'} ${pytest}` };
}

/** The test command for just these files, where the runner is slow and its command can be extended safely. */
export function narrowed(test: string, files: string[]): string {
  if (!/^(sh |\.\/)?mvnw? [^;&|<>]*$/.test(test) || /\bverify\b/.test(test)) return test;
  const classes = unique(files.map((file) => `${basename(file).replace(/\.\w+$/, '')}*`));
  const flags = [
    `test=${classes}`,
    'surefire.failIfNoSpecifiedTests=false',
    'failIfNoTests=false',
    ...MAVEN_STYLE_CHECKS,
  ];
  return [test, ...flags.map((flag) => `-D${shellWord(flag)}`)].join(' ');
}
