// What the scripted model does in the main conversation and as a subagent.
import { stringify } from 'yaml';
import { honestAnswer } from '../support/reviewer.ts';

export const commandIn = (text) => text.match(/node "[^"]+ripplegate\.mjs" (start|next|exec) [^\n]*/)[0];
export const bash = (command) => ({ tool: 'Bash', command });

export function subagentsFor(step, inBackground = false) {
  return [...step.matchAll(/^- (ripplegate:[\w-]+): (.+)$/gm)].map(([, type, prompt]) => ({
    tool: 'Agent',
    subagent_type: type,
    description: 'Ripplegate task',
    prompt: `Read ${prompt} and do it.`,
    run_in_background: inBackground,
  }));
}

/** Does what each step says, beginning with the command in `text`. */
export function* obey(text, { flags = '', inBackground = false } = {}) {
  let step = yield bash(commandIn(text) + flags);
  while (!/: (done|failed|ask)\. Tasks/.test(step)) {
    const subagents = subagentsFor(step, inBackground);
    const news = subagents.length > 0 ? yield subagents : '';
    if (inBackground && !news.includes('<task-notification>')) yield 'Waiting for the subagents.';
    step = yield bash(commandIn(step) + (step.includes(': wait. Tasks') ? ' --ended' : ''));
  }
  return step;
}

export function* readPrompt(instruction) {
  const numbered = yield { tool: 'Read', file_path: instruction.match(/Read (.+\.md) and do it/)[1] };
  const prompt = numbered.replace(/^ *\d+[\t→]/gm, '');
  const [, result] = prompt.match(/in this form to `(.+?)`/);
  const write = (answer) => ({ tool: 'Write', file_path: result, content: stringify(answer) });
  return {
    prompt,
    result,
    write,
    answer: () => honestAnswer(prompt),
    code: prompt.match(/`([^`]+\/code\/head)`/)?.[1],
  };
}

/** `edit` may change the honest answer of a review. */
export const reviewer = (edit = () => {}) =>
  function* (instruction) {
    const task = yield* readPrompt(instruction);
    const answer = task.answer();
    if (answer.F1) edit(answer);
    if (task.prompt.includes('An earlier result was refused')) yield { tool: 'Read', file_path: task.result };
    yield task.write(answer);
  };
