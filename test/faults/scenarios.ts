// Each scenario throws when an invariant breaks, and returns what it counted.
import assert from 'node:assert/strict';
import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { largeChange } from '../support/large-review.ts';
import { Review } from './review.ts';

const FILES = 6;

/** Each call gives a whole number below its bound. */
export function seeded(seed) {
  const numbers = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 20_000 });
  return (bound) => numbers.pop() % bound;
}

const storeOf = (review) => join(review.repo.root, '.ripplegate');
const storedFiles = (review) =>
  readdirSync(review.repo.root, { recursive: true })
    .map((name) => join(review.repo.root, name))
    .filter((path) => path.startsWith(storeOf(review)) && statSync(path).isFile());

/** Disturbs one review after another, `times` in all, and finishes each. */
async function disturbed(times, random, disturb, create = largeChange) {
  const reviews = [];
  for (let left = times; left > 0; ) {
    const review = new Review(create(FILES), FILES);
    reviews.push(review);
    for (; left > 0 && !review.isOver; left--) {
      review.reply(1 + random(2));
      await disturb(review);
    }
    await review.finish();
    assert.doesNotMatch(review.repo.git('status', '--porcelain'), /ripplegate/, 'the store ignores itself');
  }
  return reviews;
}

/** Goes on until `wanted` kills have hit a running command. */
export async function kills(wanted, random) {
  const counts = { kills: 0, holdingTheLock: 0, tooLate: 0, reviews: 0 };
  const lasted = { start: 1000, next: 300 };
  const disturb = async (review) => {
    const [[command], began] = [review.due, Date.now()];
    const { isKilled, pid, refusal } = await review.call(review.due, { killAfter: 1 + random(lasted[command]) });
    assert.equal(refusal, undefined);
    if (!isKilled) {
      lasted[command] = Date.now() - began;
      return counts.tooLate++;
    }
    counts.kills++;
    const held = storedFiles(review).some((path) => path.includes(`claims/${pid}-`));
    counts.holdingTheLock += Number(held);
    const resumed = Date.now();
    await review.advance();
    if (!held) lasted[command] = Date.now() - resumed;
  };
  while (counts.kills < wanted) counts.reviews += (await disturbed(wanted - counts.kills, random, disturb)).length;
  return counts;
}

/** Each writer runs `next`, and lets a subagent finish. They begin at the lock of a killed process. */
export async function concurrentWriters(writers, files) {
  const review = new Review(largeChange(files), files);
  while (review.running.length === 0) await review.advance();
  const { run } = review.step;
  const prompts = review.running.map((task) => task.prompt);
  writeFileSync(join(storeOf(review), 'runs', run, 'claims', `${2 ** 22 + 1}-0`), '');
  const write = async () => {
    review.reply(1);
    const step = await review.advance(['next', run]);
    prompts.push(...step.dispatch.map((task) => task.prompt));
    return step.passed === undefined ? write() : step.tasks;
  };
  const ends = await Promise.all(Array.from({ length: writers }, write));
  assert.equal(new Set(prompts).size, prompts.length, 'no task is handed out twice');
  for (const tasks of ends) assert.equal(tasks.DONE, prompts.length);
  await review.finish();
  return { writers, tasks: prompts.length, commands: review.commands };
}

/** `squeeze` runs the due command with little room. */
export async function fullDisk(times, random, squeeze, create?) {
  let refused = 0;
  const disturb = async (review) => {
    const { refusal } = await squeeze(review);
    refused += Number(Boolean(refusal));
    if (refusal && random(2)) assert.deepEqual((await review.advance()).problems, [], 'nothing was damaged');
  };
  const reviews = await disturbed(times, random, disturb, create);
  return { commands: times, refused, reviews: reviews.length };
}

const DAMAGES = [
  (path) => rmSync(path),
  (path) => writeFileSync(path, ''),
  (path, random) => writeFileSync(path, readFileSync(path).subarray(0, random(1 + (statSync(path).size >> 1)))),
  (path) => writeFileSync(path, Buffer.alloc(statSync(path).size)),
  (path, random) => writeFileSync(path, Buffer.from(Array.from({ length: 200 }, () => random(256)))),
];
const KINDS = ['run.yaml', 'run.spare.yaml', 'plan.yaml', 'files.yaml', '/tasks/', '/batches/', '/results/'].concat([
  '/settled/',
  '/owners/',
  '/objects/',
  '.gitignore',
]);

/** Work may be done again only if its own result was hit, or the run has to be started again. */
export async function damage(times, random) {
  const disturb = async (review) => {
    if (!review.step) await review.advance();
    const groups = KINDS.map((kind) => storedFiles(review).filter((path) => path.includes(kind)));
    const kinds = groups.filter((group) => group.length > 0);
    const paths = kinds[random(kinds.length)];
    const path = paths[random(paths.length)];
    chmodSync(path, 0o644);
    DAMAGES[random(DAMAGES.length)](path, random);
    if (path.includes('/results/')) review.answered.clear();
    if (/plan\.yaml|run\.|\/objects\//.test(path)) review.allowedRestarts++;
    await review.advance();
  };
  const reviews = await disturbed(times, random, disturb);
  return { damaged: times, reviews: reviews.length, startedAgain: reviews.reduce((sum, one) => sum + one.restarts, 0) };
}

/** Two conversations review two branches at once. One then removes its run, while the other's goes on. */
export async function twoRuns(files) {
  const repo = largeChange(files).commit();
  repo.git('checkout', '--quiet', '-b', 'other');
  mkdirSync(join(repo.root, 'moved'));
  repo.git('mv', 'jobs', 'moved');
  const [one, other] = [['--head', 'feature'], []].map((flags) => new Review(repo, files, flags));
  await Promise.all([one.advance(), other.advance()]);
  assert.notEqual(one.step.run, other.step.run);
  other.reply(1);
  await Promise.all([one.finish(), other.advance(['next'])]);
  assert.notEqual(one.step.run, other.step.run);
  assert.equal(repo.run('clean').status, 0);
  await other.finish();
  return { runs: 2, commands: one.commands + other.commands };
}
