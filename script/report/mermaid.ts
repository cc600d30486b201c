import type { ReportMessages } from '../../constants/messages/report.ts';
import { REPORT_LIMITS } from '../../constants/report-limits.ts';
import { clip } from '../base/clip.ts';
import { remember } from '../base/collections.ts';
import type { JudgedEntryPoint, PathStep } from '../base/results.ts';
import { paragraph, present, type Section } from './document.ts';
import { placeKey, splitWide } from './groups.ts';
import { oneLine } from './inert.ts';
import { entryName, stepName } from './names.ts';
import { isUnintended, type Result, rankedEntryPoints } from './result.ts';

/** One row of the picture: an entry point, or all those behind one filter or aspect. */
interface Route {
  label: string;
  members: JudgedEntryPoint[];
  steps: PathStep[];
}

const STYLES = [
  'classDef unintended stroke:#d1242f,stroke-width:3px',
  'classDef changed stroke:#bf8700,stroke-width:3px',
];

/** Whatever could be syntax, in Mermaid or in the Markdown of its labels, becomes a character reference. */
function quoted(text: string): string {
  const label = clip(oneLine(text), REPORT_LIMITS.diagramLabel);
  return `"${label.replace(/[^\p{L}\d ./]|(?<=^\d+|www)\./giu, (character) => `#${character.codePointAt(0)};`) || ' '}"`;
}

function routesOf(result: Result, say: ReportMessages): Route[] {
  const { wide, narrow } = splitWide(rankedEntryPoints(result), result.wide);
  return [
    ...wide.map(({ members }) => ({
      label: say.wideNode(members.length),
      members,
      steps: members[0]?.path.slice(1) ?? [],
    })),
    ...narrow.map((entry) => ({ label: entryName(entry), members: [entry], steps: entry.path })),
  ];
}

/** The paths of the entry points that matter most, as many as stay readable. */
export function pictureSection(result: Result, say: ReportMessages): Section | undefined {
  const [lines, ids] = [new Set<string>(), new Map<string, string>()];
  let [rows, shown] = [0, 0];
  for (const { label, members, steps } of routesOf(result, say)) {
    const added = steps.filter((step) => !ids.has(placeKey(step))).length + 1;
    if (ids.size + rows + added > REPORT_LIMITS.diagramNodes) continue;
    let previous = `e${rows++}`;
    lines.add(`${previous}([${quoted(label)}])`);
    if (members.some(isUnintended)) lines.add(`class ${previous} unintended`);
    for (const step of steps) {
      const id = remember(ids, placeKey(step), () => `n${ids.size}`);
      const link = step.link && step.link !== 'call' ? `|${quoted(say.links[step.link])}|` : '';
      lines.add(`${id}[${quoted(stepName(step))}]`).add(`${previous} -->${link} ${id}`);
      previous = id;
    }
    lines.add(`class ${previous} changed`);
    shown += members.length;
  }
  if (shown === 0) return undefined;
  const total = result.entryPoints.length;
  const mermaid = ['flowchart LR', ...lines, ...STYLES].join('\n  ');
  const note = shown < total && paragraph(say.pictured(shown, total));
  return { title: say.paths, blocks: present([{ kind: 'diagram', mermaid }, note]) };
}
