import { readdirSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseSettings } from '../../../script/base/settings-schema.ts';
import { Repository } from '../../../script/change/repository.ts';
import { Snapshot } from '../../../script/change/snapshot.ts';
import { startApp } from '../../../script/runner/app/app.ts';
import { detectStart } from '../../../script/runner/app/detect.ts';
import { freePort, listen } from '../../../script/runner/app/ports.ts';
import { playIn, processesOf } from '../../support/browser.ts';
import { createRepository, scratchFolder } from '../../support/repository.ts';

const run = (start, options = {}, cwd = scratchFolder()) =>
  startApp({ start, cwd, logPrefix: join(cwd, 'log'), ...options });

test('a crash is told with its exit status and its log', async () => {
  await expect(run('echo No database; exit 3')).rejects.toThrow(/did not get ready.*exit status 3.*No database/s);
});

test('a hang is told, and the app is stopped', async () => {
  const folder = scratchFolder();
  await expect(run('sleep 100', { readySeconds: 1 }, folder)).rejects.toThrow(/after 1 s.*does not answer.*\$PORT/s);
  expect(processesOf(folder)).toEqual([]);
});

test('what already listens on the port is never taken for the app', async ({ onTestFinished }) => {
  const other = createServer((_, response) => response.end());
  const url = `http://127.0.0.1:${await listen(other)}/`;
  onTestFinished(() => void other.close());
  await expect(run('sleep 100', { url })).rejects.toThrow(`The port of ${url} is taken`);
});

test('a restart waits for a port that is released after the app has ended', async ({ onTestFinished }) => {
  // The test holds the socket in the app's place, so it decides when the port is free.
  const [folder, port] = [scratchFolder(), await freePort()];
  const socket = createServer((_, response) => response.setHeader('connection', 'close').end());
  onTestFinished(() => void socket.close());
  const starts = () => readdirSync(folder).filter((name) => name.startsWith('started-')).length;
  const serveStart = async (count) => {
    await expect.poll(starts, { timeout: 60_000 }).toBe(count);
    socket.listen(port, '127.0.0.1');
  };
  const starting = run('touch started-$$; exec sleep 600', { url: `http://127.0.0.1:${port}/` }, folder);
  const [app] = await Promise.all([starting, serveStart(1)]);

  const releaseOnceProbed = () => socket.once('connection', () => socket.close());
  releaseOnceProbed();
  await Promise.all([app.restart(), serveStart(2)]);
  expect(app.crash()).toBeUndefined();
  releaseOnceProbed();
  await app.stop();
});

test('an app that dies during a scenario fails it', async () => {
  const server = `import { createServer } from 'node:http';
createServer((request, response) => (request.url === '/' ? response.end() : missing())).listen(process.env.PORT, '127.0.0.1');`;
  const [{ failure }] = await playIn({ 'server.mjs': server }, 'die:\n  - call: GET /die\n');
  expect(failure).toEqual({
    expected: 'the app keeps running',
    seen: expect.stringContaining('missing is not defined'),
  });
});

test.for([
  ['app: {url: localhost:3000}', 'app.url: give an address'],
  ['app: {ready: health}', 'app.ready: give a path'],
  ['app: {rubric: {looks: {threshold: 5}}}', 'app.rubric'],
  ['design: {rubric: {craft: {threshold: 5}}}', 'design.rubric.craft'],
])('a wrong setting is named: %s', ([settings, message]) => {
  expect(() => parseSettings(settings, '.ripplegate.yaml')).toThrow(message);
});

test.for([
  [{ 'package.json': '{"scripts": {"start": "node server.js"}}' }, 'npm start'],
  [{ 'package.json': '{"scripts": {"start": "node cli.js"}}' }, undefined],
  [
    { 'package.json': '{"devDependencies": {"vite": "7"}}', 'index.html': '' },
    expect.stringContaining('vite --port $PORT'),
  ],
  [{ 'pom.xml': 'spring-boot-starter-webmvc', mvnw: '' }, 'sh mvnw -B spring-boot:run'],
  [{ 'pom.xml': 'junit' }, undefined],
])('detects how %j is started', async ([files, command]) => {
  const repository = await Repository.open(createRepository(files).root);
  expect(detectStart(await Snapshot.of(repository, 'HEAD'))).toEqual(command);
});
