import { join } from 'node:path';
import { expect, test } from 'vitest';
import { project } from '../support/contract.ts';
import { ROOT } from '../support/repository.ts';
import { claude, hasHost } from './host.ts';
import { obey, readPrompt } from './scripts.ts';

test.skipIf(!hasHost)('in Claude Code, /contract-edit writes only the plan that keeps its constraints', async () => {
  const shop = project({ 'price.js': 'export function total(net) {\n  return net;\n}\n' });
  const words = 'Give total in price.js:1-3 a fee of $(5), "compatibly"';
  const seen = [];
  function* main(skill) {
    const typed = skill.match(/The user typed: (.*)/)[1];
    yield { tool: 'Write', file_path: join(shop.root, '.ripplegate/input.txt'), content: typed };
    yield* obey(skill, { flags: ' --input .ripplegate/input.txt' });
  }
  function* subagent(instruction) {
    const { prompt, write } = yield* readPrompt(instruction);
    seen.push({ prompt, code: shop.read('price.js') });
    const parameters = prompt.includes('[backward_compatible]') ? '(net, fee = 5)' : '(net, fee)';
    const steps = [shop.replace('price.js', '(net)', parameters), shop.replace('price.js', 'net;', 'net + fee;')];
    yield write(shop.plan(steps, { constraints: { backward_compatible: true } }));
  }
  // What a user has to permit: the launcher's `exec`, and the file for their words.
  const permissions = ['--allowedTools', 'Bash(node:*)', 'Edit(.ripplegate/input.txt)'];
  const args = ['-p', `/contract-edit ${words}`, '--plugin-dir', ROOT, ...permissions];
  const { errors, subagents } = await claude(args, { cwd: shop.root, script: { main, subagent } });

  expect(errors).toEqual([]);
  expect(subagents).toBe(2);
  expect(seen[0].prompt).toContain(words);
  expect(seen[1].code).toBe(seen[0].code);
  expect(shop.read('price.js')).toBe('export function total(net, fee = 5) {\n  return net + fee;\n}\n');
  expect(shop.run('status', '--format', 'json').json()).toMatchObject({ status: 'done', passed: true });
});
