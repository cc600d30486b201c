import { expect, test } from 'vitest';
import { begin, faultsIn } from '../support/runs.ts';
import { FEE_FINDING, shopRepository } from '../support/shop.ts';

test.each([
  ['F1.finding', ({ F1 }) => Object.assign(F1, { finding: [FEE_FINDING] })],
  ['F1.issues', ({ F1 }) => Object.assign(F1, { issues: ['Refunds pay the fee too.'] })],
  ['F1.concerns.0.severity', ({ F1 }) => Object.assign(F1, { concerns: [FEE_FINDING] })],
  ['F2.findings', (answer) => Object.assign(answer, { F2: { findings: [FEE_FINDING] } })],
  ['findings', (answer) => Object.assign(answer, { findings: [FEE_FINDING] })],
])('a finding under %s is sent back rather than lost', async (place, edit) => {
  expect(await faultsIn(await begin(shopRepository()), edit)).toContain(`- ${place} is not in the form`);
});

test('a remark or an empty list beside the form costs no try', async () => {
  const edit = ({ F1 }) => Object.assign(F1, { summary: 'A fee is added.', issues: [], problems: 'none' });
  expect(await faultsIn(await begin(shopRepository()), edit)).toBeUndefined();
});
