import { REVIEW_MESSAGES } from '../../constants/messages/review.ts';
import { REVIEW_LIMITS } from '../../constants/review.ts';
import { groupBy, remember, unique } from '../base/collections.ts';
import { splitLines } from '../base/lines.ts';
import type { Assessment, ChangedFile, PathStep } from '../base/results.ts';
import { checkChange } from '../check/check.ts';
import { type Analysis, analyseChange } from '../impact/analysis.ts';
import type { Reach } from '../impact/walk.ts';
import { masked } from '../report/masked.ts';
import { digest } from '../workflow/state-file.ts';
import { callersOf, excerptOf } from './callers.ts';
import { type Code, hunkAt } from './context.ts';
import { cutIntoParts, flaggedDirections, showHunks } from './hunks.ts';
import { groupWays, waysTo } from './routes.ts';
import { diffRows, type Row } from './rows.ts';
import { type Diff, groupTwins } from './twins.ts';
import type { Plan, ReviewRequest, Unit } from './types.ts';

export async function checkAndCut(
  code: Code,
  request: ReviewRequest,
): Promise<Pick<Plan, 'assessment' | 'units' | 'unreviewable'>> {
  const analysis = await analyseChange(code.change);
  const assessment = masked(await checkChange(code.change, request, analysis));
  return { assessment, ...new UnitCutter(code, assessment, analysis).cut() };
}

/** Cuts a change into the pieces that reviewers judge. */
class UnitCutter {
  private readonly seeds: Map<string, Reach[]>;
  /** For each file, the changed declarations elsewhere that it uses. */
  private readonly callees: Map<string, { seed: Reach }[]>;
  private readonly changed: Map<string, PathStep[]>;
  private readonly texts = new Map<string, string[]>();

  constructor(
    private readonly code: Code,
    private readonly assessment: Assessment,
    private readonly analysis: Analysis,
  ) {
    const pathOf = (reach: Reach): string => analysis.sides.listedPath(reach.declaration.file);
    const seeds = analysis.reached.filter((reach) => reach.seed);
    this.changed = groupBy(assessment.changed, (step) => step.file);
    this.seeds = groupBy(seeds, pathOf);
    const uses = seeds.flatMap((seed) => seed.affects.map(({ reach }) => ({ seed, user: pathOf(reach) })));
    this.callees = groupBy(uses, (use) => use.user);
  }

  cut(): Pick<Plan, 'units' | 'unreviewable'> {
    const [diffs, unreviewable] = [[] as Diff[], [] as Plan['unreviewable']];
    for (const file of this.code.change.files) {
      const reason = this.obstacle(file);
      if (reason) unreviewable.push({ file: file.path, reason });
      else diffs.push({ file, rows: diffRows(file, this.code.source) });
    }
    return { units: groupTwins(diffs).flatMap((group) => this.unitsOf(group)), unreviewable };
  }

  private obstacle({ path, oldPath = path, filtered, content, status, slices }: ChangedFile): string | undefined {
    const say = REVIEW_MESSAGES[this.code.change.settings.language];
    if (filtered) return filtered;
    if (content !== 'text') return say.notText(content);
    const sizes = [this.code.change.base.bytes(oldPath), this.code.change.head.bytes(path)].map(
      (bytes) => bytes?.length ?? 0,
    );
    if (Math.max(...sizes) > REVIEW_LIMITS.fileBytes) return say.tooLarge(REVIEW_LIMITS.fileBytes / 2 ** 20);
    if (this.code.source(status === 'deleted' ? 'base' : 'head', path) === undefined) return say.secret;
    return slices.length === 0 && status !== 'renamed' ? say.noLines : undefined;
  }

  private unitsOf(group: Diff[]): Unit[] {
    const { file, rows } = group[0] as Diff;
    const paths = group.map((diff) => diff.file.path);
    const declarations = (this.changed.get(file.path) ?? []).filter((step) => !step.side);
    const parts = cutIntoParts(rows, declarations);
    const entries = this.assessment.entryPoints.filter((entry) => entry.changedFiles.some((at) => paths.includes(at)));
    const names = new Set(entries.flatMap((entry) => [...entry.labels, entry.handler]));
    const known = this.assessment.findings
      .filter((finding) => paths.includes(finding.file) || finding.entryPoints?.some((name) => names.has(name)))
      .slice(0, REVIEW_LIMITS.listedFindings);
    const allSeeds = paths.flatMap((path) => this.seeds.get(path) ?? []);
    const blobs = group.map((diff) => this.blobsOf(diff.file));
    const callees = paths
      .flatMap((path) => this.callees.get(path) ?? [])
      .map(({ seed }) => seed.declaration.fingerprint);
    return parts.map((part, index) => {
      const seeds = allSeeds.filter(
        (seed) => liesIn(seed, part, file) || !parts.some((any) => liesIn(seed, any, file)),
      );
      const ways = waysTo(seeds, entries, this.analysis);
      const callers = callersOf(seeds, ways);
      const groups = groupWays(ways);
      const steps = [...callers, ...ways.flatMap((way) => way.path)].map((step) => this.textOf(step));
      const reached = groups.flatMap(({ routes }) => routes.map((route) => route.entry));
      const grounds = [steps, callees, reached].map((list) => unique(list).sort());
      const hunks = showHunks(part);
      return {
        key: digest([blobs, index, parts.length, grounds, this.code.change.settings.language]),
        file,
        part: parts.length > 1 ? `${index + 1} of ${parts.length}` : undefined,
        twins: paths.slice(1),
        hunks,
        flagged: flaggedDirections(file.path, part.flat(), callers.length > 0),
        groups,
        callers: callers
          .filter((caller) => !hunkAt({ file, hunks }, { ...caller, line: caller.useLine }))
          .slice(0, REVIEW_LIMITS.callers)
          .map((caller) => excerptOf(caller, this.code.source)),
        known,
        earlier: [],
      };
    });
  }

  private blobsOf({ path, oldPath = path }: ChangedFile): unknown {
    const { base, head } = this.code.change;
    return [path, oldPath, base.blobs.get(oldPath), head.blobs.get(path)];
  }

  /** A declaration's code, so that a verdict outlives edits elsewhere in its file. */
  private textOf({ side, file, repo, startLine, endLine }: PathStep): string {
    const { change } = this.code;
    const snapshot = repo ? change.others.get(repo) : change[side ?? 'head'];
    const lines = remember(this.texts, [side, repo, file].join(), () => splitLines(snapshot?.text(file) ?? ''));
    return lines.slice(startLine - 1, endLine).join('\n');
  }
}

function liesIn({ declaration }: Reach, part: Row[][], file: ChangedFile): boolean {
  if (declaration.file.codebase.side === 'base' || declaration.file.path !== file.path) return false;
  return declaration.startLine <= (part.at(-1)?.at(-1)?.line ?? 0) && declaration.endLine >= (part[0]?.[0]?.line ?? 0);
}
