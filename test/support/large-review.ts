import { writeFileSync } from 'node:fs';
import { stringify } from 'yaml';
import { REVIEW_LIMITS } from '../../constants/review.ts';
import { createRepository } from './repository.ts';
import { honestAnswer } from './reviewer.ts';
import { promptOf } from './runs.ts';

export const START = ['start', 'analysis-diff-risk', '--base', 'main'];
const LINE_CHARACTERS = 300;
/** Over half a batch, so that no two files share a task. */
const LINES = Math.ceil(REVIEW_LIMITS.batchCharacters / 2 / LINE_CHARACTERS);

/** A file's own word, which keeps its edit and its review from looking like another's. */
const wordOf = (file) => `job${[...`${file}`].map((digit) => 'bcdfghjklm'[digit]).join('')}`;

function jobFile(file) {
  const line = (at) => `${wordOf(file)}_${at} = ${'1 + '.repeat(LINE_CHARACTERS / 4)}${wordOf(file)}\n`;
  return [`jobs/${wordOf(file)}.rb`, Array.from({ length: LINES }, (_, at) => line(at)).join('')];
}

/** An uncommitted change whose review has one task for each file. */
export function largeChange(tasks) {
  const files = Object.fromEntries(Array.from({ length: tasks }, (_, file) => jobFile(file)));
  return createRepository({ 'README.md': 'Jobs\n' }).write(files);
}

export function writeResult(task, edit = () => {}) {
  const answer = honestAnswer(promptOf(task));
  edit(answer, promptOf(task));
  writeFileSync(task.result, stringify(answer));
}
