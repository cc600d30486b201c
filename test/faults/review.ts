// A review driven through the real CLI by scripted subagents. It checks every step that it is shown.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { START, writeResult } from '../support/large-review.ts';
import { LAUNCHER, scratchFolder } from '../support/repository.ts';
import { promptOf } from '../support/runs.ts';

/** These files get a high finding, so a review that passes has lost it. */
const FLAWED = /\bjob\w*[ch](?=_0 = )/;

function raiseFinding({ F1 }, prompt) {
  const word = prompt.match(FLAWED)?.[0];
  if (!F1 || !word) return;
  const finding = { direction: 'logic', severity: 'high', quote: `${word}_0 = 1 + 1` };
  F1.findings.push({ ...finding, problem: `${word} is read before it is set.`, scenario: `${word}_0 raises at load.` });
}

/** What a task is about, whichever run it belongs to. */
const subjectOf = (task) => `${task.agent} ${[...new Set(promptOf(task).match(/jobs\/\w+\.rb/g))]}`;

export class Review {
  step;
  /** Tasks that were handed out, and whose subagents are still at work. */
  running = [];
  /** The subjects whose results are written. None may be handed out again. */
  answered = new Set();
  /** One for each damaged file that a run cannot do without. */
  allowedRestarts = 0;
  restarts = 0;
  commands = 0;
  private readonly env;

  constructor(
    readonly repo,
    readonly files,
    readonly flags = [],
  ) {
    this.env = { ...process.env, TMPDIR: scratchFolder('tmp'), CLAUDE_CODE_SESSION_ID: crypto.randomUUID() };
  }

  get isOver() {
    return this.step?.passed !== undefined;
  }

  /** The command that the latest step asks for. */
  get due() {
    if (!this.step) return [...START, ...this.flags];
    if (this.step.status === 'ask') return ['answer', this.step.run, 'all'];
    const isStuck = this.step.status === 'wait' && this.running.length === 0;
    return ['next', this.step.run, ...(isStuck ? ['--ended'] : [])];
  }

  /** Ends with a step, a refusal or the kill. `wrapper` is a command that runs the rest of its line. */
  async call(args = this.due, { killAfter = undefined, wrapper = [] } = {}) {
    const [program, ...rest] = [...wrapper, process.execPath, LAUNCHER, ...args, '--format', 'json'];
    const child = spawn(program, rest, { cwd: this.repo.root, env: this.env, detached: true });
    const timer = killAfter && setTimeout(() => process.kill(-child.pid, 'SIGKILL'), killAfter);
    child.once('exit', () => clearTimeout(timer));
    const [[status, signal], stdout, stderr] = await Promise.all([
      once(child, 'exit'),
      text(child.stdout),
      text(child.stderr),
    ]);
    this.commands++;
    if (signal === 'SIGKILL') return { isKilled: true, pid: child.pid };
    if (status === 2) {
      assert.match(stderr, /^ripplegate: (?!.*\n +at )/s, `a refusal is a message, and no stack: ${stderr}`);
      return { refusal: stderr };
    }
    assert.equal(stderr, '');
    return { step: this.take(JSON.parse(stdout)) };
  }

  /** Like `call`, where nothing may go wrong but an allowed restart. */
  async advance(args = this.due) {
    const { step, refusal } = await this.call(args);
    if (step) return step;
    assert.ok(this.restarts < this.allowedRestarts && /Start the workflow again/.test(refusal), refusal);
    Object.assign(this, { step: undefined, running: [], answered: new Set() });
    this.restarts++;
    return this.advance();
  }

  /** Lets some of the running subagents finish. */
  reply(count = Infinity) {
    for (const task of this.running.splice(0, count)) {
      writeResult(task, raiseFinding);
      this.answered.add(subjectOf(task));
    }
  }

  async finish() {
    for (let steps = 0; !this.isOver; steps++) {
      assert.ok(steps < 20 + this.files, 'the run ends');
      this.reply();
      await this.advance();
    }
    const { restarts } = this;
    const { verdict, findings, review } = await this.advance(['status', this.step.run]);
    if (this.restarts > restarts) return this.finish();
    assert.ok(review, `a finished run has a report: ${JSON.stringify(this.step)}`);
    const flawed = countFlawed(this.files);
    assert.deepEqual(
      [verdict, review.reviewedFiles, review.failedTasks, findings.map((found) => found.verification?.outcome)],
      ['block', this.files, [], Array(flawed).fill('confirmed')],
    );
  }

  private take(step) {
    assert.notEqual(step.passed, true, 'a flawed change never passes');
    const counted = Object.values(step.tasks).reduce((sum, count) => sum + count);
    const verifiers = Math.ceil(countFlawed(this.files) / 5);
    assert.ok(counted <= this.files + verifiers, `no task is counted twice: ${JSON.stringify(step)}`);
    for (const task of step.dispatch) {
      assert.ok(!this.answered.has(subjectOf(task)), `no finished task is lost: ${JSON.stringify(step)}`);
      assert.ok(promptOf(task).endsWith('```\n'), `the prompt is whole: ${task.prompt}`);
    }
    const isNew = (task) => !step.dispatch.some(({ result }) => result === task.result);
    this.running = [...this.running.filter(isNew), ...step.dispatch];
    this.step = step;
    return step;
  }
}

const countFlawed = (files) => Array.from({ length: files }).filter((_, file) => /[15]$/.test(`${file}`)).length;
