import { spawnSync } from 'node:child_process';
import { appendFileSync, cpSync, mkdirSync, readdirSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createRepository, ROOT, ripplegate, scratchFolder } from '../support/repository.ts';

const node = (...args) => spawnSync(process.execPath, args, { encoding: 'utf8' });
const outcome = ({ status, stdout, stderr }) => ({ status, stdout, stderr });

const controller = (answer) => `import org.springframework.web.bind.annotation.*;
@RestController class Ping { @GetMapping("/ping") int ping() { return ${answer}; } }`;
const repo = createRepository({ 'Ping.java': controller(1) }).commit({ 'Ping.java': controller(2) });

test.each([
  [['--format', 'json'], 0, '"path": "Ping.java"'],
  [['--format', 'html', '--lang', 'zh'], 0, '<html lang="zh-CN">'],
  [['--base', 'nope'], 2, ''],
])('tsx and the launcher give the same for impact %j', (flags, status, printed) => {
  const args = ['impact', '--repo', repo.root, ...flags];
  const launched = outcome(ripplegate(args));
  expect(launched).toMatchObject({ status, stdout: expect.stringContaining(printed) });
  expect(outcome(node(join(ROOT, 'node_modules/tsx/dist/cli.mjs'), join(ROOT, 'script/cli/main.ts'), ...args))).toEqual(
    launched,
  );
});

test('bad usage and bad input exit 2, with one line on stderr alone', () => {
  for (const args of [['--format', 'pdf'], ['--nope'], ['--repo', scratchFolder()]]) {
    expect(outcome(repo.run('impact', ...args))).toEqual({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(/^.+\n$/),
    });
  }
});

test('a command that is left waiting for nothing does not pass', () => {
  const stall = 'data:text/javascript,Promise.allSettled = () => new Promise(() => {})';
  const stalled = node('--import', stall, join(ROOT, 'script/ripplegate.mjs'), 'check', '--repo', repo.root);
  expect(outcome(stalled)).toEqual({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('before its work was done'),
  });
});

test('the bundle is built once, and again after an edit, in a path with a space', () => {
  const copy = scratchFolder('my plugin');
  for (const name of ['package.json', 'script', 'constants'])
    cpSync(join(ROOT, name), join(copy, name), { recursive: true });
  mkdirSync(join(copy, 'node_modules'));
  for (const name of readdirSync(join(ROOT, 'node_modules')).filter((entry) => !entry.startsWith('.'))) {
    symlinkSync(join(ROOT, 'node_modules', name), join(copy, 'node_modules', name));
  }
  const help = () => node(join(copy, 'script/ripplegate.mjs'), '--help').stdout;
  expect([help(), help()]).toEqual(Array(2).fill(expect.stringContaining('Usage: ripplegate')));
  expect(readdirSync(join(copy, 'node_modules/.cache/ripplegate'))).toHaveLength(1);
  const [bundle] = readdirSync(join(copy, 'node_modules/.cache/ripplegate'));
  const folder = join(copy, 'node_modules/.cache/ripplegate', bundle);
  const compiled = readdirSync(folder).filter((name) => !name.startsWith('main.'));
  expect(compiled).toHaveLength(1);
  truncateSync(join(folder, compiled[0]), 5000);
  expect(help(), 'with damaged compiled code').toContain('Usage: ripplegate');
  appendFileSync(join(copy, 'script/cli/main.ts'), "process.stdout.write('edited');\n");
  expect(help()).toContain('edited');
});
