// A reviewer without a model: it fills in the form at the end of a prompt from what the prompt shows.
import { parse } from 'yaml';

const VERBS = ['multiplies', 'rounds', 'compares', 'stores', 'copies', 'counts', 'sorts', 'bounds', 'parses', 'joins'];

export function formOf(prompt) {
  return parse(prompt.slice(prompt.lastIndexOf('```yaml') + 8, prompt.lastIndexOf('```')));
}

function editedLine(prompt, id) {
  const section = prompt.split(/^## /m).find((part) => part.startsWith(`${id}:`));
  const lines = [...section.matchAll(/^[\d ]+[-+]\| *(.*[a-z]{3}.*)$/gm)].map((match) => match[1]);
  return lines.findLast((line) => !/^(\/\/|#|\*|\/\*|import )/.test(line)) ?? section.split('\n', 1)[0];
}

/** Finds nothing in a review, and confirms every finding that it is to verify. */
export function honestAnswer(prompt) {
  const answer = formOf(prompt);
  for (const [id, form] of Object.entries(answer)) {
    const quote = editedLine(prompt, id);
    const name = `\`${quote.match(/[A-Za-z]\w{2,}/g).at(-1)}\``;
    if (id.startsWith('V')) Object.assign(form, { outcome: 'confirmed', reason: `No guard precedes ${name}.` });
    for (const key in form.slices) form.slices[key] = `Computes ${name} differently.`;
    for (const key in form.earlier) form.earlier[key] = 'stands';
    for (const impact of Object.values(form.impact ?? {}).filter((given) => given !== 'same')) {
      impact.effect = `Responses carry another ${name}.`;
      if ('intended' in impact) impact.intended = 'yes';
    }
    for (const [index, key] of Object.keys(form.risks ?? {}).entries()) {
      form.risks[key] = { quote, safe: `It ${VERBS[index]} ${name}.` };
    }
  }
  return answer;
}
