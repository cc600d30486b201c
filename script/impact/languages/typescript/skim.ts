// Finds, without a parser, what need not be parsed at once: long pairs of braces, and imports.

export interface Span {
  start: number;
  end: number;
}

/** A pair of braces: a body, a literal, a type or a pattern. */
export interface Block extends Span {
  inner: Block[];
}

interface Skim {
  blocks: Block[];
  imports: Span[];
}

/** A shorter block is parsed sooner along with what surrounds it than on its own. */
const LEAST_BLOCK = 60;

const COMMENT = /\/\/.*|\/\*[\s\S]*?\*\//;
/** In JSX, an apostrophe that follows a letter starts no string. */
const STRING = /"(?:\\[\s\S]|[^"\\\n])*"|'(?<!\w')(?:\\[\s\S]|[^'\\\n])*'/;
const REGEX = /\/(?<=(?:[(,=:[!&|?;]|=>|\breturn)\s*\/)(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\[\n])+\//;
const IMPORTED = /(?:type\s+)?(?:[\w$]+\s*,\s*)?(?:[\w$]+|\*\s*as\s+[\w$]+|\{[\w$\s,]*\})\s+from\s*/;
const IMPORT = new RegExp(`^import\\s+(?:${IMPORTED.source})?(?:'[^'\\\\\\n]+'|"[^"\\\\\\n]+");?$`);
const IN_CODE = new RegExp([/[{}`]/, COMMENT, STRING, REGEX, IMPORT].map(({ source }) => source).join('|'), 'gm');
const IN_TEMPLATE = /\\[\s\S]|`|\$\{/g;

/** Nothing if the braces do not pair, as after a syntax error or after text in JSX that reads like code. */
export function skim(text: string): Skim | undefined {
  const top: Block = { start: 0, end: text.length, inner: [] };
  const imports: Span[] = [];
  /** The open braces. Nothing stands for the `${` of a template. */
  const open: (Block | undefined)[] = [top];
  IN_CODE.lastIndex = 0;
  for (let match = IN_CODE.exec(text); match; match = IN_CODE.exec(text)) {
    const [start, end, first] = [match.index, IN_CODE.lastIndex, text[match.index]];
    if (first === '{') open.push({ start, end, inner: [] });
    if (first === 'i' && open.length === 1) imports.push({ start, end });
    if (first !== '}' && first !== '`') continue;
    const block = first === '}' ? open.pop() : undefined;
    if (block === top) return undefined;
    if (block) {
      block.end = end;
      if (end - block.start >= LEAST_BLOCK) open.findLast(Boolean)?.inner.push(block);
      continue;
    }
    IN_CODE.lastIndex = endOfTemplateText(text, end);
    if (text[IN_CODE.lastIndex - 1] === '{') open.push(undefined);
  }
  return open.length === 1 ? { blocks: top.inner, imports } : undefined;
}

/** The offset after the next backtick or `${`. */
function endOfTemplateText(text: string, from: number): number {
  IN_TEMPLATE.lastIndex = from;
  for (let match = IN_TEMPLATE.exec(text); match; match = IN_TEMPLATE.exec(text)) {
    if (!match[0].startsWith('\\')) return IN_TEMPLATE.lastIndex;
  }
  return text.length;
}
