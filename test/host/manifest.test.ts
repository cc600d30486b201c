import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../support/repository.ts';

const read = (path) => readFileSync(join(ROOT, path), 'utf8');

test("the plugin has the package's version, since the host updates only when that changes", () => {
  expect(JSON.parse(read('.claude-plugin/plugin.json')).version).toBe(JSON.parse(read('package.json')).version);
});

test('the skill stays short, and pre-approves no command that could carry --dismiss', () => {
  const skill = read('skills/analysis-diff-risk/SKILL.md');
  expect(Buffer.byteLength(skill)).toBeLessThan(2200);
  expect(skill.match(/^allowed-tools: (.*)/m)[1]).not.toContain('Bash');
});
