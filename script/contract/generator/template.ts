// Templates are text: nothing in them is ever evaluated.

const NAME = /^[\p{L}_$][\p{L}\p{N}_$]*$/u;

/** `{name}` gives the dependency, `{{…}}` gives `{…}`, and any other brace stays. */
export function fillTemplate(template: string, dependencies: string[]): { code: string; undeclared: string[] } {
  const closers = matchBraces(template);
  const dropped = new Set<number>();
  const undeclared: string[] = [];
  for (const [open, close] of [...closers].sort(([one], [other]) => one - other)) {
    if (dropped.has(open)) continue;
    const inside = template.slice(open + 1, close);
    const isInterpolation = template[open - 1] === '$';
    if (closers.get(open + 1) === close - 1) dropped.add(open + 1).add(close - 1);
    else if (isInterpolation) continue;
    else if (dependencies.includes(inside)) dropped.add(open).add(close);
    else if (NAME.test(inside)) undeclared.push(inside);
  }
  return { code: template.replace(/[{}]/g, (brace, at: number) => (dropped.has(at) ? '' : brace)), undeclared };
}

function matchBraces(template: string): Map<number, number> {
  const [closers, open] = [new Map<number, number>(), [] as number[]];
  for (const { 0: brace, index } of template.matchAll(/[{}]/g)) {
    if (brace === '{') open.push(index);
    else if (open.length > 0) closers.set(open.pop() as number, index);
  }
  return closers;
}
