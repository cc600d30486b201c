import { join } from 'node:path';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { actOn, BRANCH, folderIn, shop } from '../support/delivery.ts';
import { ROOT } from '../support/repository.ts';
import { claude, hasHost } from './host.ts';
import { obey, readPrompt } from './scripts.ts';

test.skipIf(!hasHost)(
  'in Claude Code, /deliver takes a sentence to a tested commit',
  { timeout: 600_000 },
  async () => {
    const repo = shop({}, { contracts: false });
    function* main(skill) {
      const typed = skill.match(/The user typed: (.*) --unattended/)[1];
      yield { tool: 'Write', file_path: join(repo.root, '.ripplegate/input.txt'), content: typed };
      yield* obey(skill, { flags: ' --input .ripplegate/input.txt --unattended' });
    }
    function* subagent(instruction) {
      const { prompt, result: file } = yield* readPrompt(instruction);
      const { files = {}, result } = actOn(prompt);
      for (const [name, content] of Object.entries(files)) {
        const path = join(folderIn(prompt), name);
        if (name.startsWith('src/')) yield { tool: 'Read', file_path: path };
        yield { tool: 'Write', file_path: path, content };
      }
      yield { tool: 'Write', file_path: file, content: stringify(result) };
    }
    // What a user has to permit: the launcher's `exec` and `--unattended`, and edits in the generator's copy.
    const permissions = ['--allowedTools', 'Bash(node:*)', 'Edit(.ripplegate/work/**)', 'Edit(.ripplegate/input.txt)'];
    const args = ['-p', '/deliver Add a discount --unattended', '--plugin-dir', ROOT, ...permissions];
    const { errors, subagents } = await claude(args, { cwd: repo.root, script: { main, subagent }, timeout: 550_000 });
    expect(errors).toEqual([]);
    expect(subagents).toBe(5);
    const status = repo.run('status', '--format', 'json').json();
    expect(status).toMatchObject({ status: 'done', passed: true, trace: [{ result: 'passed' }] });
    expect(status.usage).toContainEqual({ phase: 'dev', seconds: expect.any(Number), tokens: expect.any(Number) });
    expect(repo.git('log', '--format=%s', `feature..${BRANCH}`)).toBe('Add the discount');
  },
);
