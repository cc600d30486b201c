// AspectJ's pointcut expressions, as far as Spring supports them.

export type Pointcut =
  | { kind: 'and' | 'or'; operands: Pointcut[] }
  | { kind: 'not'; operand: Pointcut }
  /** A designator such as `execution`, or the name of another pointcut. */
  | { kind: 'term'; name: string; argument: string };

/** Nothing if the text is no pointcut. */
export function parsePointcut(text: string): Pointcut | undefined {
  let at = 0;
  const take = (pattern: RegExp): string | undefined => {
    const match = text.slice(at).match(pattern);
    at += match?.[0].length ?? 0;
    return match?.[1];
  };
  const joined = (kind: 'and' | 'or', operator: RegExp, operand: () => Pointcut | undefined): Pointcut | undefined => {
    const operands: Pointcut[] = [];
    do {
      const next = operand();
      if (!next) return undefined;
      operands.push(next);
    } while (take(operator));
    return operands.length > 1 ? { kind, operands } : operands[0];
  };
  const any = (): Pointcut | undefined =>
    joined('or', /^\s*(\|\||or\b)/i, () => joined('and', /^\s*(&&|and\b)/i, single));
  const single = (): Pointcut | undefined => {
    if (take(/^\s*(!|not\b(?!\.))/i)) {
      const operand = single();
      return operand && { kind: 'not', operand };
    }
    if (take(/^\s*(\()/)) {
      const inner = any();
      return take(/^\s*(\))/) ? inner : undefined;
    }
    const name = take(/^\s*(@?[\p{L}\w$.]+)\s*\(/u);
    const start = at;
    for (let depth = 1; name && depth > 0; depth += text[at++] === '(' ? 1 : text[at - 1] === ')' ? -1 : 0) {
      if (at >= text.length) return undefined;
    }
    return name ? { kind: 'term', name, argument: text.slice(start, at - 1).trim() } : undefined;
  };
  const pointcut = any();
  return text.slice(at).trim() ? undefined : pointcut;
}

export interface Signature {
  annotations: string[];
  /** Each may start with `!`. */
  modifiers: string[];
  returns: string;
  /** Absent for any type. */
  owner?: string;
  name: string;
  parameters: string[];
}

/** The pattern inside `execution(…)`, or nothing for a form that is not understood. */
export function parseSignature(text: string): Signature | undefined {
  const [, head = '', list] = text.match(/^(.*?)\(([^()]*)\)\s*(?:throws\s.*)?$/s) ?? [];
  const words = withoutGenerics(head).trim().split(/\s+/);
  const [qualified, returns] = [words.pop(), words.pop()];
  if (list === undefined || !qualified || !returns || /[(|&]/.test(head)) return undefined;
  const dot = qualified.lastIndexOf('.');
  // In `shop..find*`, the two dots belong to the type: any type in those packages.
  const owner =
    dot < 0 ? undefined : qualified[dot - 1] === '.' ? `${qualified.slice(0, dot)}.*` : qualified.slice(0, dot);
  return {
    annotations: words.filter((word) => word.includes('@')),
    modifiers: words.filter((word) => !word.includes('@')),
    returns,
    owner,
    name: qualified.slice(dot + 1),
    parameters: listed(list),
  };
}

function withoutGenerics(text: string): string {
  const shorter = text.replace(/<[^<>]*>/g, '');
  return shorter === text ? text : withoutGenerics(shorter);
}

export function listed(text: string): string[] {
  return withoutGenerics(text)
    .split(',')
    .map((part) => part.trim())
    .filter(Boolean);
}

/** A regular expression's source for a name in which `*` stands for part of a word, and `..` for any packages. */
export function namePattern(pattern: string): string {
  const signs: Record<string, string> = { '..': '\\.(?:.*\\.)?', '*': '[^.]*', $: '[.$]' };
  return pattern.replace(/\.\.|[^\p{L}\w]/gu, (sign) => signs[sign] ?? `\\${sign}`);
}

export function matchesName(pattern: string, name: string): boolean {
  return new RegExp(`^${namePattern(pattern)}$`).test(name);
}
