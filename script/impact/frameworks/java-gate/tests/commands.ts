// The Maven and Gradle commands that run a set of tests and no others.

import { posix } from 'node:path';
import { TESTS } from '../../../../../constants/java-gate.ts';
import { groupBy, unique } from '../../../../base/collections.ts';
import { shellWord } from '../../../../base/shell.ts';
import { annotationsCalled } from '../../../languages/java/annotations.ts';
import type { JavaClass } from '../../../languages/java/class.ts';
import type { JavaMethod } from '../../../languages/java/method.ts';
import { moduleOf } from '../../../languages/java/modules.ts';
import { nearestFile } from '../../../languages/shared/test-commands.ts';
import type { SourceFile } from '../../../source-file.ts';
import { elementsAt, textAt, xmlOf } from '../../../xml.ts';
import { familyOf } from '../everywhere.ts';
import { testsOf } from './users.ts';

interface Suite {
  module: SourceFile;
  file: SourceFile;
  /** As the JVM names it. */
  name: string;
  /** None if the whole class is to run. */
  methods: string[];
}

export function testCommands(tests: JavaMethod[]): string[] {
  // A test of an abstract class runs in each class below it.
  const runs = tests.flatMap((test) =>
    (test.cls.isAbstract ? familyOf(test.cls) : [test.cls]).map((cls) => ({ cls, test })),
  );
  const suites = [...groupBy(runs, ({ cls }) => cls)].flatMap(([cls, same]) =>
    suiteOf(cls, unique(same.map(({ test }) => test.name))),
  );
  const isMaven = ({ module }: Suite): boolean => module.baseName === 'pom.xml';
  const reactors = groupBy(suites.filter(isMaven), ({ module }) => reactorOf(module));
  const tasks = groupBy(
    suites.filter((suite) => !isMaven(suite)),
    (suite) => gradleTask(suite).map(shellWord).join(' '),
  );
  return [
    ...[...reactors].map(([root, same]) => fitted(same, (some) => mavenCommand(root, same, some))),
    ...[...tasks].map(([task, same]) => fitted(same, (some) => [task, ...some.flatMap(gradleFilters)].join(' '))),
  ];
}

/** `commandFor` runs every test if it is given no suite. */
function fitted(suites: Suite[], commandFor: (suites: Suite[]) => string): string {
  const commands = [suites, suites.map((suite) => ({ ...suite, methods: [] }))].map(commandFor);
  return commands.find(({ length }) => length <= TESTS.commandLength) ?? commandFor([]);
}

function suiteOf(cls: JavaClass, methods: string[]): Suite[] {
  const module = moduleOf(cls.file);
  if (!module || cls.isAbstract || cls.isLocal) return [];
  // JUnit 4 renames each run of a parameterised class's methods.
  const isRenaming = annotationsCalled(cls, 'RunWith').some(({ node }) => /Param/.test(node.text));
  const isWhole = isRenaming || (cls.nested.length === 0 && testsOf(cls).every((test) => methods.includes(test.name)));
  const name = cls.qualifiedName.slice(0, -cls.nestedName.length) + cls.nestedName.replaceAll('.', '$');
  return [{ module, file: cls.file, name, methods: isWhole ? [] : methods }];
}

const folderFrom = (root: SourceFile, module: SourceFile): string =>
  posix.relative(`/${root.folder}`, `/${module.folder}`);

function launcher(root: SourceFile, wrapper: string, program: string): string {
  const script = nearestFile(root, [wrapper]);
  return script ? `./${script.path}` : program;
}

/** The outermost pom that builds the module. */
function reactorOf(module: SourceFile): SourceFile {
  const lists = (pom: SourceFile): boolean =>
    elementsAt(xmlOf(pom).root, 'modules', 'module').some(
      (entry) => posix.join(textAt(entry) ?? '', '.').replace(/\/pom\.xml$/, '') === folderFrom(pom, module),
    );
  const aggregator = module.codebase
    .list(/(^|\/)pom\.xml$/)
    .find((pom) => pom !== module && !pom.repo && module.folder.startsWith(pom.folder) && lists(pom));
  return aggregator ? reactorOf(aggregator) : module;
}

function mavenCommand(root: SourceFile, all: Suite[], suites: Suite[]): string {
  const modules = unique(all.map(({ module }) => folderFrom(root, module) || '.'));
  const tests = suites.map(({ name, methods }) => (methods.length > 0 ? `${name}#${methods.join('+')}` : name));
  return [
    shellWord(launcher(root, 'mvnw', 'mvn')),
    ...(root.folder ? ['-f', shellWord(`./${root.path}`)] : []),
    'test',
    // The modules that these depend on are built too, and hold none of the tests.
    ...(modules.join() === '.'
      ? []
      : ['-pl', shellWord(modules.join()), '-am', '-DfailIfNoTests=false', '-Dsurefire.failIfNoSpecifiedTests=false']),
    ...(tests.length > 0 ? [`-Dtest=${shellWord(tests.join())}`] : []),
  ].join(' ');
}

function gradleTask({ module, file }: Suite): string[] {
  const settings = nearestFile(module, ['settings.gradle', 'settings.gradle.kts']) ?? module;
  const task = file.path.slice(module.folder.length).match(/^src\/(\w+Test)\//)?.[1] ?? 'test';
  const project = folderFrom(settings, module).replaceAll('/', ':');
  const gradle = launcher(settings, 'gradlew', 'gradle');
  // A project may go by another name than its folder's.
  const isNamedByFolder =
    !project || [...settings.text.matchAll(/['"]:?([^'"]+)['"]/g)].some(([, name]) => name === project);
  if (!isNamedByFolder) return [gradle, '-p', `./${module.folder}`, task];
  return [gradle, ...(settings.folder ? ['-p', `./${settings.folder}`] : []), `${project && `:${project}`}:${task}`];
}

function gradleFilters({ name, methods }: Suite): string[] {
  const filters = methods.length > 0 ? methods.map((method) => `${name}.${method}`) : [name];
  return filters.map((filter) => `--tests ${shellWord(filter)}`);
}
