import { expect, test } from 'vitest';
import { assessment, finding, report } from './shop.ts';

const issuesOf = async (more) => JSON.parse(await report('gitlab', assessment(1, more)));

test('each open finding has the fields that GitLab requires', async () => {
  const findings = [finding({ id: 'b', severity: 'low' }), finding(), finding({ id: 'c', dismissal: { by: 'flag' } })];
  const issue = {
    description: expect.stringMatching(/^A refund now pays back less.*How it fails/),
    check_name: 'callers',
    location: { path: 'src/main/java/shop/price/PriceService.java', lines: { begin: 7 } },
  };
  expect(await issuesOf({ findings })).toEqual([
    { ...issue, fingerprint: 'c0ffee01', severity: 'critical' },
    { ...issue, fingerprint: 'b', severity: 'minor' },
  ]);
});

test('a file whose review failed does not look clean', async () => {
  const review = { ...assessment().review, failedTasks: [{ task: 't', files: ['A.java'], problems: ['no result'] }] };
  expect(await issuesOf({ findings: [], review })).toMatchObject([
    { check_name: 'not-reviewed', location: { path: 'A.java' } },
  ]);
});
