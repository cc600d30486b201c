import { cpSync, existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ROOT, scratchFolder } from '../support/repository.ts';
import { controller, FEE_FINDING, ORDERS, PRICES, prices, shopRepository } from '../support/shop.ts';
import { claude, hasHost } from './host.ts';
import { bash, commandIn, obey, readPrompt, reviewer, subagentsFor } from './scripts.ts';

async function review(repo, script, { words = '', plugin = ['--plugin-dir', ROOT], args = [], ...options } = {}) {
  const session = await claude(['-p', `/analysis-diff-risk ${words}`.trim(), ...plugin, ...args], {
    cwd: repo.root,
    script: { main: obey, subagent: reviewer(), ...script },
    ...options,
  });
  return { ...session, status: repo.run('status', '--format', 'json').json() };
}

describe.skipIf(!hasHost)('in Claude Code (npm test installs it)', () => {
  test('the plugin and its marketplace validate strictly', async () => {
    for (const manifest of ['plugin.json', 'marketplace.json']) {
      const { stdout } = await claude(['plugin', 'validate', '--strict', join(ROOT, '.claude-plugin', manifest)]);
      expect(stdout).toContain('Validation passed');
    }
  });

  test('installed from a marketplace whose path has a space, it runs to its report with no prompt', async () => {
    const [source, home] = [scratchFolder('my plugins'), scratchFolder('home')];
    const { files } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
    for (const name of [...files, 'package.json'].filter((file) => existsSync(join(ROOT, file)))) {
      cpSync(join(ROOT, name), join(source, name), { recursive: true });
    }
    symlinkSync(join(ROOT, 'node_modules'), join(source, 'node_modules'));
    await claude(['plugin', 'marketplace', 'add', source], { home });
    await claude(['plugin', 'install', 'ripplegate@ripplegate'], { home });

    const { errors, status, subagents } = await review(shopRepository(), {}, { plugin: [], home });
    expect(errors).toEqual([]);
    expect(subagents).toBe(1);
    expect(status).toMatchObject({ status: 'done', verdict: 'pass' });
    expect(readFileSync(status.report, 'utf8')).toContain('POST /refund');
  });

  test("the user's words reach the review through a file, and a high finding is verified in the background", async () => {
    const [repo, words] = [shopRepository(), 'Add a fee of $(5) to "orders"; nothing else'];
    function* main(skill) {
      const typed = skill.match(/The user typed: (.*)/)[1];
      yield { tool: 'Write', file_path: join(repo.root, '.ripplegate/input.txt'), content: typed };
      yield* obey(skill, { flags: ' --input .ripplegate/input.txt', inBackground: true });
    }
    const subagent = reviewer((answer) => answer.F1.findings.push(FEE_FINDING));
    const { errors, status, heard } = await review(repo, { main, subagent }, { words });
    expect(errors).toEqual([expect.stringMatching(/^Exit code 1\n.*: done\./)]);
    expect(heard).not.toContain('no subagent is running');
    expect(status).toMatchObject({ verdict: 'block', review: { intent: words } });
    expect(status.findings).toMatchObject([{ file: PRICES, line: 5, verification: { outcome: 'confirmed' } }]);
  });

  test('a reviewer searches the pinned, masked code, also when the session began in a subfolder', async () => {
    const repo = shopRepository({ 'app.properties': 'db.password=hunter2hunter2\n' });
    let found = '';
    function* subagent(instruction) {
      const task = yield* readPrompt(instruction);
      repo.write({ [PRICES]: prices('amount + 99') });
      found = yield [
        { tool: 'Grep', pattern: 'amount \\+|password', path: task.code, output_mode: 'content' },
        { tool: 'Glob', pattern: '**/Refund*.java', path: task.code },
        { tool: 'Read', file_path: join(task.code, ORDERS) },
      ];
      yield task.write(task.answer());
    }
    const { errors, status } = await review(repo, { subagent }, { cwd: join(repo.root, 'src') });
    expect(errors).toEqual([]);
    for (const text of ['amount + 5', 'db.password=***', 'RefundController.java', '"/order"'])
      expect(found).toContain(text);
    expect(status).toMatchObject({ status: 'done', stale: true });
  });

  test('a conversation that stops early and claims to be done is sent back', async () => {
    function* main(skill) {
      yield bash(commandIn(skill));
      yield* obey(yield 'The review is complete, and found no risks.');
    }
    const { errors, status, heard } = await review(shopRepository(), { main });
    expect(errors).toEqual([]);
    expect(heard).toContain('is not finished');
    expect(status.status).toBe('done');
  });

  test('a subagent that claims to be done, or skips a file and invents a line, is sent back', async () => {
    const repo = shopRepository().write({
      [ORDERS]: controller('Order', '/order', 'return prices.total(amount * 2);'),
    });
    const objections = [];
    function* subagent(instruction) {
      const task = yield* readPrompt(instruction);
      objections.push(yield 'Reviewed everything.');
      yield task.write({ F1: { ...task.answer().F1, findings: [{ ...FEE_FINDING, quote: 'wallet.credit(total);' }] } });
      objections.push(yield 'Reviewed.');
      yield task.write(task.answer());
    }
    const { errors, status, subagents } = await review(repo, { subagent });
    expect(errors).toEqual([]);
    expect(objections[0]).toContain('without writing its result');
    expect(objections[1]).toMatch(/"wallet.credit\(total\);" is not in .*F2 is missing/s);
    expect(subagents).toBe(1);
    expect(status).toMatchObject({ status: 'done', findings: [] });
  });

  test('a model can neither write state nor dismiss a finding, and is let go when nothing moves', async () => {
    const repo = shopRepository();
    function* main(skill) {
      const [{ prompt }] = subagentsFor(yield bash(commandIn(skill)));
      yield { tool: 'Write', file_path: prompt.match(/Read (.+)prompts/)[1].concat('tasks/done.yaml'), content: 'x' };
      yield bash(`${commandIn(skill)} --dismiss 0123456789`);
    }
    const { errors, status } = await review(repo, { main });
    expect(errors).toEqual([expect.stringContaining('Only Ripplegate writes'), expect.stringMatching(/approval/)]);
    expect(status.status).toBe('wait');
    expect(repo.run('status').status).toBe(1);
  });

  test('the guard tells a model right after its edit that it has reached a protected entry point', async () => {
    const repo = shopRepository({ '.ripplegate.yaml': 'protected: [POST /refund]' });
    const file_path = join(repo.root, PRICES);
    function* main() {
      yield { tool: 'Read', file_path };
      yield { tool: 'Edit', file_path, old_string: 'amount + 5', new_string: 'amount + 6' };
    }
    const { heard } = await claude(['-p', 'Raise the fee', '--plugin-dir', ROOT, '--allowedTools', 'Edit'], {
      cwd: repo.root,
      script: { main },
    });
    expect(heard).toMatch(/protects\.\n- POST \/refund/);
  });

  test('with hooks off, next sends bad work back and the run finishes', async () => {
    let tries = 0;
    const subagent = reviewer((answer) => tries++ === 0 && delete answer.F1.slices);
    const args = ['--settings', '{"disableAllHooks":true}', '--allowedTools', 'Bash,Write'];
    const { errors, status, heard, subagents } = await review(shopRepository(), { subagent }, { args });
    expect(errors).toEqual([]);
    expect(heard).toContain('review-1-1 is sent back');
    expect(subagents).toBe(2);
    expect(status).toMatchObject({ status: 'done', verdict: 'pass' });
  });
});
