import { expect, test } from 'vitest';
import { commandsFor, detectRunner, narrowed } from '../../script/runner/commands.ts';
import { createRepository } from '../support/repository.ts';

async function detected(files) {
  const { head } = await createRepository(files).change();
  const runner = detectRunner(head);
  return runner && commandsFor(runner, head);
}

test('a wrapper, a lock file and a build script shape the commands', async () => {
  expect((await detected({ 'pom.xml': '', mvnw: '', 'build.gradle': '' })).test).toMatch(/^sh mvnw -B test/);
  expect((await detected({ 'build.gradle.kts': '', gradlew: '' })).test).toBe('sh gradlew test --continue --no-daemon');
  expect(
    await detected({ 'package.json': '{ "scripts": { "build": "tsc", "test": "jest" } }', 'yarn.lock': '' }),
  ).toMatchObject({
    setup: 'yarn install --frozen-lockfile && yarn add --dev jest-junit',
    build: 'npm run build --if-present',
  });
  expect(await detected({ 'package.json': '{ "scripts": { "test": "mocha" } }' })).toBeUndefined();
});

test('only a plain Maven command is narrowed to some tests', () => {
  expect(narrowed('sh mvnw -B test', ['src/test/java/a/ATest.java'])).toContain('sh mvnw -B test -D"test=ATest*"');
  for (const command of ['mvn test && ./report.sh', 'mvn verify', 'make test'])
    expect(narrowed(command, ['ATest.java'])).toBe(command);
});
