import { writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { begin, faultsIn } from '../support/runs.ts';
import { controller, FEE_FINDING, PRICES, prices, REFUNDS, shopRepository } from '../support/shop.ts';

const TOOL = 'tools/report.sh';
const raise = (answer, prompt) => void answer[prompt.match(/## (F\d): src.*Prices/)[1]].findings.push(FEE_FINDING);
const reviewedIn = (run) => [...run.prompt().matchAll(/^## F\d+: (\S+)/gm)].map((match) => match[1]);
const historyOf = ({ findings }) => findings.map(({ history, line }) => `${history} ${line}`);

async function reviewedOnce(options) {
  const repo = shopRepository().write({ [TOOL]: 'echo report\n' });
  const first = await (await begin(repo, options)).finish({ review: raise });
  return { repo, first, id: first.findings[0].id };
}

describe('a second run', () => {
  test('with nothing changed calls no model and gives the same report, also once committed', async () => {
    const { repo, first } = await reviewedOnce();
    for (const act of [() => {}, () => repo.commit({}, 'Add a fee')]) {
      act();
      const run = await begin(repo);
      expect(run.step).toMatchObject({ status: 'done', verdict: 'block', tasks: { DONE: 0 } });
      const { findings, entryPoints, review } = await run.finish();
      expect({ findings, entryPoints }).toEqual({ findings: first.findings, entryPoints: first.entryPoints });
      expect(review.reusedFiles).toBe(2);
    }
  });

  test('reviews only the file that changed since', async () => {
    const { repo } = await reviewedOnce();
    const run = await begin(repo.write({ [TOOL]: 'echo summary\n' }));
    expect(reviewedIn(run)).toEqual([TOOL]);
    expect(historyOf(await run.finish())).toEqual(['standing 5']);
    expect(run.step.tasks.DONE).toBe(1);
  });

  test('reviews a file again when a caller that its verdict rested on changed', async () => {
    const { repo } = await reviewedOnce();
    const run = await begin(
      repo.write({ [REFUNDS]: controller('Refund', '/refund', 'return prices.total(amount) - 5;') }),
    );
    expect(reviewedIn(run).sort()).toEqual([PRICES, REFUNDS]);
    const mended = { quote: 'return prices.total(amount) - 5;', safe: 'submit subtracts the fee again.' };
    const result = await run.finish({
      review: (answer) => Object.values(answer).map(({ earlier }) => Object.assign(earlier ?? {}, { P1: mended })),
    });
    expect(historyOf(result)).toEqual(['fixed 5']);
  });

  test('reviews a file again when one that its reviewer read changed', async () => {
    const repo = shopRepository({ 'rates.csv': 'fee,5\n' });
    await (await begin(repo)).finish({ review: ({ F1 }) => Object.assign(F1, { read: ['rates.csv'] }) });
    expect(reviewedIn(await begin(repo.write({ 'rates.csv': 'fee,6\n' })))).toContain(PRICES);
  });

  test('does not call a finding fixed because a reviewer forgot it', async () => {
    const { repo } = await reviewedOnce();
    const run = await begin(repo.write({ [PRICES]: `\n\n${prices('amount + 5')}` }));
    expect(await faultsIn(run, ({ F1 }) => delete F1.earlier)).toContain('earlier.P1: is missing');
    expect(historyOf(await run.finish())).toEqual(['standing 7']);
  });

  test('reports new and fixed findings, and a fixed one does not block', async () => {
    const { repo } = await reviewedOnce();
    const run = await begin(repo.write({ [PRICES]: prices('amount / 2') }));
    const halved = {
      ...FEE_FINDING,
      severity: 'medium',
      quote: 'amount / 2',
      problem: 'total rounds odd amounts down.',
    };
    const result = await run.finish({ review: ({ F1 }) => F1.findings.push(halved) });
    expect([result.verdict, ...historyOf(result)]).toEqual(['pass', 'new 5', 'fixed 5']);
    expect(historyOf(await (await begin(repo)).finish())).toEqual(['new 5', 'fixed 5']);
  });

  test('on another branch has no history', async () => {
    const { repo } = await reviewedOnce();
    repo.commit().git('checkout', '--quiet', '-b', 'other', 'main');
    expect((await (await begin(repo.write({ [TOOL]: 'echo other\n' }))).finish()).findings).toEqual([]);
  });

  test('judges intent again for new words, and everything for --fresh', async () => {
    const { repo } = await reviewedOnce({ words: 'A fee for orders' });
    const run = await begin(repo, { words: 'A fee for refunds' });
    expect(reviewedIn(run)).toEqual([PRICES]);
    expect((await run.finish()).verdict).toBe('block');
    expect(reviewedIn(await begin(repo, { fresh: true }))).toHaveLength(2);
  });

  test('takes over the accepted work of a run whose plan is damaged', async () => {
    const repo = shopRepository();
    const run = await begin(repo);
    await run.submit(raise);
    writeFileSync(run.path('plan.yaml'), '{');
    await expect(run.submit()).rejects.toThrow('Start the workflow again');
    expect((await begin(repo)).step).toMatchObject({ status: 'done', verdict: 'block', tasks: { DONE: 0 } });
  });

  test('resumes an unfinished run with its flags, unless the code differs', async () => {
    const repo = shopRepository();
    const { step } = await begin(repo, { dismiss: ['0123456789'] });
    expect((await begin(repo)).step).toEqual(step);
    expect((await begin(repo.write({ [TOOL]: 'echo\n' }))).step.run).not.toBe(step.run);
  });
});

describe('a dismissal', () => {
  test('by flag holds for that run alone, and is shown', async () => {
    const { repo, id } = await reviewedOnce();
    const run = await begin(repo, { dismiss: [id, 'mistyped'] });
    expect(run.step).toMatchObject({ verdict: 'pass', problems: ['--dismiss mistyped names no finding.'] });
    expect((await run.finish()).findings).toMatchObject([{ dismissal: { by: 'flag' } }]);
    expect((await begin(repo)).step.verdict).toBe('block');
  });

  test('in the settings counts only from the base branch, holds while lines move, and lapses with the code', async () => {
    const { repo, id } = await reviewedOnce();
    const settings = { '.ripplegate.yaml': `dismissed:\n  - id: "${id}"\n    reason: agreed\n` };
    expect((await (await begin(repo.commit(settings))).finish()).verdict).toBe('block');

    repo.git('checkout', '--quiet', 'main');
    repo.commit(settings).git('checkout', '--quiet', 'feature');
    const moved = await (await begin(repo.write({ [PRICES]: `\n${prices('amount + 5')}` }))).finish();
    expect(moved).toMatchObject({ verdict: 'pass', findings: [{ line: 6, dismissal: { reason: 'agreed' } }] });

    const run = await begin(repo.write({ [PRICES]: prices('amount + 50') }));
    const edited = await run.finish({ review: ({ F1 }) => F1.findings.push({ ...FEE_FINDING, quote: 'amount + 50' }) });
    expect(edited.verdict).toBe('block');
  });
});
