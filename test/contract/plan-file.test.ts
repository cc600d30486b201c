import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CONTRACT_MESSAGES } from '../../constants/messages/contract.ts';
import { readPlan } from '../../script/contract/plan-file.ts';
import { ROOT, scratchFolder } from '../support/repository.ts';

const YAML = readFileSync(join(ROOT, 'docs/contracts/token-refresh/plan.yaml'), 'utf8');

function read(text) {
  const path = join(scratchFolder(), 'plan');
  writeFileSync(path, text);
  return readPlan(path, CONTRACT_MESSAGES.en);
}

test('a plan reads the same however it is saved', async () => {
  const { plan } = await read(YAML);
  for (const text of [YAML, JSON.stringify(plan, null, '\t')]) {
    for (const saved of [
      `\ufeff${text}`,
      text.replaceAll('\n', '\r\n'),
      `The plan:\n\n\`\`\`json\n${text.trimEnd()}\n\`\`\`\nDone.`,
    ]) {
      expect(await read(saved)).toEqual({ plan });
    }
  }
});

test('a fault in the form gives its place in the plan', async () => {
  const unknown = await read(YAML.replace('backward_compatible', 'backwards_compatible'));
  expect(unknown.faults).toMatchObject([{ check: 'plan', constraint: 'backwards_compatible', line: 6 }]);
  expect((await read(YAML.replace('constraints:', 'constraint:'))).faults).toHaveLength(1);
  expect((await read(YAML.replace('line: 2', 'line: 0'))).faults).toMatchObject([{ line: 19, column: 29 }]);
});

test.each(['{ "task_id": [', 'expect: *pointer'])('%s is no JSON or YAML, and so is bad input', async (text) => {
  await expect(read(text)).rejects.toThrow(/not valid JSON or YAML/);
});
