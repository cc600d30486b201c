import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { ROOT, scratchFolder } from '../support/repository.ts';
import { startModel } from './model.ts';

const HOST = join(ROOT, 'test/host/node_modules/@anthropic-ai/claude-code/cli-wrapper.cjs');

export const hasHost = existsSync(HOST);
if (!hasHost && process.env.CI) throw new Error('The host is not installed. Run npm test, which installs it.');

/** Runs the npm copy of Claude Code, with none of the user's own settings or credentials. */
export async function claude(
  args,
  { cwd = ROOT, home = scratchFolder('home'), script = {}, env = {}, timeout = 100_000 } = {},
) {
  const model = await startModel(script);
  const running = promisify(execFile)(process.execPath, [HOST, ...args], {
    cwd,
    timeout,
    env: {
      PATH: process.env.PATH,
      HOME: home,
      ANTHROPIC_API_KEY: 'made-up-key',
      ANTHROPIC_BASE_URL: model.url,
      HTTPS_PROXY: model.url,
      NO_PROXY: '127.0.0.1',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      ...env,
    },
  });
  running.child.stdin.end();
  try {
    const { stdout } = await running;
    return { stdout, errors: model.errors, heard: model.heard.join('\n'), subagents: model.conversations.size - 1 };
  } finally {
    model.close();
  }
}
