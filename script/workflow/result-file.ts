import { lstatSync, readFileSync } from 'node:fs';
import { parseDocument } from 'yaml';
import { WORKFLOW_LIMITS } from '../../constants/workflow.ts';
import { digest } from './state-file.ts';

type ParsedResult = { data: unknown } | { fault: string };

const FENCED = /^(`{3,}|~{3,})[\w ]*\n([\s\S]*)\n\1\s*$/m;
const PAIR = /^(\s*(?:- +)?)([\w/][\w/.,-]*(?: [\w,.-]+){0,40}: +)(\S.*)$/;
const ITEM = /^(\s*- +)()(\S.*)$/;
const BLOCK_START = /^[|>][+\-\d]{0,2}\s*(# .*)?$/;
const COMMENT = /^# /;

/** Undefined until something has been written. `version` differs each time that the file is written. */
export function readResult(path: string): (ParsedResult & { version: string }) | undefined {
  const stat = lstatSync(path, { throwIfNoEntry: false });
  if (!stat || stat.size === 0) return undefined;
  const version = `${stat.mtimeMs}`;
  if (!stat.isFile()) return { version, fault: 'The result must be a plain file, not a link or a folder.' };
  if (stat.size > WORKFLOW_LIMITS.resultBytes)
    return { version, fault: 'The result is over 1 MB. Write a shorter one.' };
  const text = new TextDecoder().decode(readFileSync(path));
  return { version: digest([version, text]), ...parseResult(text) };
}

/** Reads YAML or JSON as models write it. Under `failsafe`, every scalar stays text. */
export function parseResult(text: string, schema: 'failsafe' | 'core' = 'failsafe'): ParsedResult {
  const unix = text.replace(/\r\n?/g, '\n');
  const source = FENCED.exec(unix)?.[2] ?? unix;
  const mended = parseYaml(quoteLooseText(source), schema);
  return 'data' in mended ? mended : parseYaml(source, schema);
}

function parseYaml(source: string, schema = 'failsafe'): ParsedResult {
  try {
    const document = parseDocument(source, { schema });
    if (document.errors[0]) throw document.errors[0];
    return { data: document.toJS() };
  } catch (error) {
    const cause = (error as Error).message.split('\n', 1)[0]?.replace(/:$/, '');
    return { fault: `The result is not valid YAML: ${cause}. Put text in a block, after "key: |".` };
  }
}

/** Code and prose often hold `: ` or ` #{id}`, or start with `@`, which YAML would refuse or cut short. */
function quoteLooseText(source: string): string {
  const [lines, mended] = [source.split('\n'), [] as string[]];
  for (let at = 0; at < lines.length; ) {
    const line = lines[at] as string;
    const [, lead = '', key = '', value = ''] = PAIR.exec(line) ?? ITEM.exec(line) ?? [];
    const indent = key ? lead.length : line.search(/\S/);
    const continues = (next?: string): boolean => next !== undefined && (!next.trim() || next.search(/\S/) > indent);
    const start = at++;
    if (value && !COMMENT.test(value)) while (continues(lines[at])) at++;
    const text = [value, ...lines.slice(start + 1, at)]
      .map((part) => part.trim())
      .join(' ')
      .trim();
    const needsQuotes = !BLOCK_START.test(value) && !COMMENT.test(value) && isLoose(text, Boolean(key));
    mended.push(...(needsQuotes ? [lead + key + JSON.stringify(text)] : lines.slice(start, at)));
  }
  return mended.join('\n');
}

function isLoose(value: string, followsKey: boolean): boolean {
  if (/^["'[{]/.test(value)) return 'fault' in parseYaml(value);
  return /^([`@*&!%|>,]|#\S|[-?] )| #\S|: /.test(value.replace(/ # .*/, '')) || (followsKey && /:\s*$/.test(value));
}
