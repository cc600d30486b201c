import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { assessment, assessmentSaying, entryPoint, finding, impact, MARKUP, report } from './shop.ts';

const text = (result, language?) => report('text', result, language);
const withChange = (result, more) => ({ ...result, change: { ...result.change, ...more } });
const lastLine = async (result) => (await text(result)).trimEnd().split('\n').at(-1);

describe('the opening', () => {
  test('gives the base and the number of commits', async () => {
    expect(await text(impact())).toMatch(/^Base main: 1 commit and the work tree, 4 changed files\.\n/);
    expect(await text(withChange(impact(), { head: 'topic', commits: 7 }), 'zh')).toMatch(
      /^基准 main：7 个提交，截至 topic/,
    );
  });

  test('suggests a nearer base, and names settings that are not yet in force', async () => {
    const pendingSettings = [{ file: '.ripplegate.yaml', keys: ['protected'] }];
    const [opening] = (await text(withChange(impact(), { suggestedBase: 'develop', pendingSettings }))).split('\n\n');
    expect(opening).toMatch(/--base develop.*not yet in force.*\.ripplegate\.yaml: protected/s);
  });

  test('says that a change is empty, and suggests another base', async () => {
    const empty = withChange({ ...impact(0), files: [] }, { suggestedBase: 'HEAD~1' });
    expect(await text(empty)).toMatch(/The change is empty\..*--base HEAD~1/s);
  });

  test('says that nothing is affected only when that is known', async () => {
    const filtered = impact(0).files.filter((file) => file.filtered);
    expect(await text(impact(0))).toContain('nothing is affected');
    for (const more of [{ blindSpots: assessment().blindSpots }, { files: filtered }]) {
      expect(await text({ ...impact(0), ...more })).not.toContain('nothing is affected');
    }
  });

  test('never calls an unfinished or stale review current and passed', async () => {
    const failedTasks = [{ task: 'risk-1', files: ['A.java'], problems: ['a slice was missed'] }];
    const review = { ...assessment().review, stale: true, failedTasks };
    const printed = await text(assessment(1, { verdict: 'incomplete', findings: [], review }));
    expect(printed).toMatch(/is stale.*Incomplete: .*not a pass.*Failed tasks \(1\).*A\.java.*a slice was missed/s);
  });
});

describe('entry points', () => {
  test('that were not intended come first, each with its path', async () => {
    const [, , first, second] = (await text(assessment())).split('\n\n');
    expect(first.split('\n').slice(0, 5)).toEqual([
      'Reached but not intended (2)',
      '  - POST /refund/create [protected]',
      '      RefundController.create · src/main/java/shop/refund/RefundController.java:2',
      '      → calls RefundService.amount · src/main/java/shop/refund/RefundService.java:2',
      '      → calls PriceService.total [changed] · src/main/java/shop/price/PriceService.java:5',
    ]);
    expect(second).toMatch(/^Other affected entry points \(1\)\n {2}- POST \/order\/create \[intended\]/);
  });

  test('are grouped by their shared caller, and none is lost', async () => {
    const result = assessment(300);
    const printed = await text(result);
    expect(printed.match(/- 30 entry points through \w+Service\.amount\n/g)).toHaveLength(10);
    for (const { labels } of result.entryPoints) expect(printed).toContain(`- ${labels[0]} `);
    expect(printed).toMatch(/Findings \(271\).*269 findings, for the entry points listed above/s);
  });

  test('that all share one caller are grouped by the callers above it', async () => {
    const { entryPoints } = impact(100);
    const rounding = { ...entryPoints[0].path[2], name: 'round', line: 20 };
    for (const { path } of entryPoints) path.push(rounding);
    const printed = await text({ ...impact(), entryPoints });
    expect(printed.match(/- 10 entry points through \w+Service\.amount\n/g)).toHaveLength(10);
  });

  test('behind one filter take one line, with the reason', async () => {
    const entryPoints = impact(300).entryPoints.map((entry) => ({ ...entry, through: 'Auth.doFilter' }));
    const wide = [{ through: 'Auth.doFilter', file: 'Auth.java', line: 8, entryPoints: 300, everyRoute: true }];
    const [, , section] = (await text({ ...impact(), entryPoints, wide })).split('\n\n');
    expect(section).toBe(
      'Affected entry points (300)\n  - Every route is affected (300 here), because all pass through Auth.doFilter at Auth.java:8, which reaches the changed PriceService.total',
    );
  });

  test('in another repository carry its name', async () => {
    const entry = entryPoint(0, { repo: 'billing' });
    entry.path[0].repo = 'billing';
    expect(await text({ ...impact(), entryPoints: [entry] })).toMatch(
      /\[billing\] POST \/order\/create\n.*\[billing\] src/,
    );
  });
});

test('a long list is cut with its true total, and a shared reason is given once', async () => {
  const blindSpots = Array.from({ length: 130 }, (_, index) => ({ file: `${index}.rb`, reason: 'no analyser' }));
  const printed = await text({ ...impact(), blindSpots });
  expect(printed).toMatch(/Blind spots \(130\)\n {2}- no analyser \(130\).*… and 30 more.*--format markdown/s);
  expect(await report('markdown', { ...impact(), blindSpots })).toContain('129.rb');
});

test('no text from the code starts a line, where a CI runner would obey it', async () => {
  const printed = await text(assessmentSaying(`${MARKUP} ##[error]x`));
  expect(printed).not.toMatch(/^\s*::|##\[|^(# H|\/merge)/m);
});

describe('the last line', () => {
  test.each([
    [impact(), 'ripplegate check --expect "POST /order/create"'],
    [assessment(), '--expect "POST /refund/create"'],
    [assessment(1), '--dismiss c0ffee01'],
    [assessment(1, { verdict: 'pass', findings: [] }), 'check the blind spots'],
    [assessment(1, { verdict: 'pass', findings: [finding({ severity: 'low' })], blindSpots: [] }), 'read the findings'],
  ])('says what to do next (%#)', async (result, advice) => {
    expect(await lastLine(result)).toContain(advice);
  });

  test('offers a flag that a shell reads as text', async () => {
    const label = `GET /a/$(echo b)/\`echo c\`/it's "d"`;
    const [, flag] = /check (--expect .*)\.$/.exec(
      await lastLine({ ...impact(), entryPoints: [entryPoint(0, { labels: [label] })] }),
    );
    expect(execFileSync('sh', ['-c', `printf '%s\\n' ${flag}`], { encoding: 'utf8' })).toBe(`--expect\n${label}\n`);
  });
});
