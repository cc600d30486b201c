import { readFileSync } from 'node:fs';
import stripJsonComments from 'strip-json-comments';
import type { ContractMessages } from '../../constants/messages/contract.ts';
import { InputError } from '../base/errors.ts';
import { type Fault, positionIn } from './fault.ts';
import { checkPlan, type Plan } from './plan.ts';

const FENCED = /^(`{3,}|~{3,})[\w ]*\n([\s\S]*?\n)\1\s*$/dm;

/** Reads JSON or YAML, bare or in a code fence. The path `-` is stdin. */
export async function readPlan(path: string, say: ContractMessages): Promise<{ plan: Plan } | { faults: Fault[] }> {
  const text = readText(path).replace(/\r\n?/g, '\n');
  const [start, end] = FENCED.exec(text)?.indices?.[2] ?? [0, text.length];
  // The fence and the prose around it give way to blank lines, so that line numbers hold.
  const source = text.slice(0, start).replace(/.+/g, '') + text.slice(start, end);
  const checked = checkPlan(await parse(source, path), say);
  if ('plan' in checked) return checked;
  const { isNode, parseDocument } = await import('yaml');
  const document = parseDocument(source);
  const offsetOf = (keys: PropertyKey[]): number => {
    const node = document.getIn(keys, true);
    return (isNode(node) ? node.range?.[0] : undefined) ?? (keys.length > 0 ? offsetOf(keys.slice(0, -1)) : 0);
  };
  const faults = checked.issues.map(
    ({ path: keys, ...issue }): Fault => ({
      check: 'plan',
      file: path,
      ...positionIn(source, offsetOf(keys)),
      ...issue,
    }),
  );
  return { faults };
}

function readText(path: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path === '-' ? 0 : path));
  } catch (error) {
    throw new InputError(
      `Cannot read the plan ${path}: ${(error as Error).message}. Name a JSON or YAML file in UTF-8.`,
    );
  }
}

async function parse(source: string, path: string): Promise<unknown> {
  try {
    return JSON.parse(stripJsonComments(source, { trailingCommas: true }));
  } catch {
    const yaml = await import('yaml');
    try {
      return yaml.parse(source, { schema: 'failsafe', merge: true, logLevel: 'error' });
    } catch (error) {
      const cause = (error as Error).message.split('\n', 1)[0]?.replace(/:$/, '');
      throw new InputError(`${path} is not valid JSON or YAML: ${cause}. Put code in quotes.`);
    }
  }
}
