import { expect, test } from 'vitest';
import { createRepository } from '../support/repository.ts';
import { begin, promptOf } from '../support/runs.ts';
import { PRICES, shopRepository } from '../support/shop.ts';

const scripts = (count, line) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`jobs/job${index}.rb`, `${line(index)}\n`]));

test('500 files: start asks, the riskiest go first, and no step is over 2 KB', async () => {
  const repo = shopRepository(scripts(499, (index) => `run_job(${index})`));
  const run = await begin(repo.write(scripts(499, (index) => `run_job(${index}, ${index * 7})`)));
  expect(run.step.question.text).toMatch(/500 files takes 21 subagents and roughly [\d,]+ tokens/);
  await run.answer('all');
  expect(run.prompt()).toContain(`## F1: ${PRICES}`);
  while (run.step.status === 'dispatch') {
    expect(Buffer.byteLength(JSON.stringify(run.step))).toBeLessThanOrEqual(2048);
    await run.submit();
  }
  expect(await run.finish()).toMatchObject({ verdict: 'pass', review: { reviewedFiles: 500 } });
});

test('reviewing only the riskiest is no pass, and the next run does the rest', async () => {
  const repo = shopRepository({ '.ripplegate.yaml': 'askAboveTokens: 40000' }).write(
    scripts(30, (index) => `run_job(${index})`),
  );
  const run = await begin(repo);
  await run.answer('riskiest');
  const { verdict, review } = await run.finish();
  expect([verdict, review.reviewedFiles, review.notReviewed.length]).toEqual(['incomplete', 24, 7]);
  expect(await (await begin(repo)).finish()).toMatchObject({ verdict: 'pass', review: { reusedFiles: 24 } });
});

test('a mechanical edit is reviewed once, and its finding holds for each file', async () => {
  const repo = createRepository(scripts(30, (index) => `old_log(${index})`));
  const run = await begin(repo.write(scripts(30, (index) => `new_log(${index})`)));
  expect(run.prompt()).toContain('also stands for 29 files');
  const told = {
    problem: 'new_log drops its argument.',
    scenario: 'A failed job calls new_log, which prints a blank.',
  };
  const lost = { direction: 'tests', severity: 'high', quote: 'new_log(0)', ...told };
  const { findings, review } = await run.finish({
    review: ({ F1 }) => F1.findings.push(lost),
  });
  expect([review.reviewedFiles, findings.length, run.step.tasks.DONE]).toEqual([30, 30, 2]);
});

test('the same change of an operator is not mechanical', async () => {
  const repo = createRepository(scripts(3, (index) => `stop if size > ${index}`));
  const run = await begin(repo.write(scripts(3, (index) => `stop if size < ${index}`)));
  expect(run.prompt()).toContain('## F3:');
});

test('a large file is reviewed in parts that hold every line', async () => {
  const lines = Array.from({ length: 4000 }, (_, index) => `setting_number_${index} = compute(${index})`);
  const run = await begin(createRepository({ 'a.txt': 'a' }).write({ 'big.rb': lines.join('\n') }));
  const prompts = [];
  await run.finish({ review: (_, prompt) => void prompts.push(prompt) });
  expect(prompts.join('').match(/^ *\d+ \+\| setting/gm)).toHaveLength(4000);
  expect(Math.max(...prompts.map((prompt) => prompt.split('\n').length))).toBeLessThan(2000);
  expect(run.step.verdict).toBe('pass');
});

test('deleted and renamed files, and edits at both ends of a file, are shown as they are', async () => {
  const repo = createRepository({
    'gone.rb': 'drop_table\n',
    'old.rb': 'keep_me\n',
    'ends.rb': 'first\nmiddle\nlast\n',
  });
  const run = await begin(
    repo.write({ 'gone.rb': null, 'old.rb': null, '新 名.rb': 'keep_me\n', 'ends.rb': 'middle\nfinal' }),
  );
  const prompt = promptOf(run.step.dispatch[0]);
  for (const text of [
    '  -| first\n1  | middle\n  -| last\n2 +| final',
    '  -| drop_table',
    '新 名.rb (renamed from old.rb)',
  ]) {
    expect(prompt).toContain(text);
  }
  expect((await run.finish()).review.reviewedFiles).toBe(3);
});
