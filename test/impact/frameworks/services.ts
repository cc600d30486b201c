import { javaFiles } from '../../support/java.ts';
import { impactOf } from '../../support/reach.ts';
import { createRepository } from '../../support/repository.ts';

/** A statement that the change edits. */
export const EDIT = 'int edited = «1→2»;';

/** A Maven module. With `settings` it is an application that goes by the module's name. */
export function service(name, classes, { settings, needs = [] }: { settings?; needs?: string[] } = {}) {
  const dependencies = needs.map((each) => `<dependency><artifactId>${each}</artifactId></dependency>`).join('');
  const application = settings !== undefined && {
    [`${name}/src/main/resources/application.properties`]: `spring.application.name=${name}\n${settings}`,
    ...javaFiles({ App: '@SpringBootApplication class App {}' }, `${name}/src/main/java/shop`),
  };
  return {
    [`${name}/pom.xml`]: `<project><artifactId>${name}</artifactId><dependencies>${dependencies}</dependencies></project>`,
    ...javaFiles(classes, `${name}/src/main/java/shop`),
    ...application,
  };
}

export const importing = (names, code) => `package shop; ${names.map((name) => `import ${name};`).join(' ')}\n${code}`;

export const withOther = (files) => ({ with: [createRepository(files).root] });

/** Each entry point as `kind handler labels`. */
export async function entriesOf(files, request?) {
  const { entryPoints } = await impactOf(files, request);
  const doubt = (confidence) => (confidence === 'certain' ? [] : [`(${confidence})`]);
  return entryPoints
    .map(({ kind, handler, labels, confidence }) => [kind, handler, ...labels, ...doubt(confidence)].join(' '))
    .sort();
}

export async function missingSides(files, request?) {
  const { blindSpots } = await impactOf(files, request);
  return blindSpots.filter(({ kind }) => kind === 'remote').map(({ reason }) => reason.replace(/, (to )?which.*/, ''));
}
