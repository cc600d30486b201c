import { REVIEW_LIMITS } from '../../constants/review.ts';
import { unique } from '../base/collections.ts';
import { withDismissals } from '../check/verdict.ts';
import type { AgentStep, Gated } from '../workflow/types.ts';
import { pack } from './batches.ts';
import { type Code, codeOf, groundsOf, hunkAt, requestOf, unitsOf } from './context.ts';
import { FaultList } from './notes.ts';
import { isOnlyComment, keepable, locate } from './quotes.ts';
import { commonView } from './review-prompt.ts';
import { oneLine, showLines } from './rows.ts';
import { keepVerification } from './settled.ts';
import type { Raised, Unit, Verification } from './types.ts';
import { verdictsOf } from './verdicts.ts';

type Claim = Raised & { unit: string };

/** The hunk that holds the finding. For one that lies elsewhere, its surroundings and the start of the change. */
function codeAround({ source }: Code, claim: Claim, unit: Unit): object[] {
  const { file, line, side } = claim;
  const title = oneLine(unit.file.path);
  const own = hunkAt(unit, claim);
  if (own) return [{ title, text: own.text }];
  const { callerLines } = REVIEW_LIMITS;
  const text = showLines(source(side ?? 'head', file) ?? '', line - callerLines, line + callerLines);
  const edit = unit.hunks.find((hunk) => hunk.id);
  return [{ title: oneLine(file), text }, ...(edit ? [{ title, text: edit.text }] : [])];
}

function routesTo({ entryPoints = [] }: Claim, { groups }: Unit): string[] {
  const listed = groups.flatMap((group) => group.routes).filter((route) => route.id);
  const named = listed.filter((route) => route.names.some((name) => entryPoints.includes(name)));
  return (named.length > 0 ? named : listed).slice(0, REVIEW_LIMITS.callers).map((route) => route.text);
}

export const verifyStep: AgentStep<Claim[], Verification[]> = {
  async inputs(run): Promise<Claim[][]> {
    const raised = verdictsOf(run).flatMap(({ unit, findings }) => findings.map((finding) => ({ ...finding, unit })));
    const high = withDismissals(raised, (await codeOf(run)).change.settings, requestOf(run).dismiss).filter(
      ({ severity, dismissal }) => severity === 'high' && !dismissal,
    );
    const isVerified = ({ id }: Claim): boolean => high.some((other) => other.id === id && other.verification);
    const claims = unique(high, (claim) => claim.id).filter((claim) => !isVerified(claim));
    return pack(claims, () => 1, REVIEW_LIMITS.findingsPerVerifier);
  },

  async view(run, task): Promise<object> {
    const code = await codeOf(run);
    const claims = task.input.map((claim, index) => {
      const [unit] = unitsOf(run, [claim.unit]) as [Unit];
      return {
        id: `V${index + 1}`,
        place: oneLine(`${claim.file}:${claim.line}${claim.side ? ', removed code' : ''}`),
        problem: oneLine(claim.message),
        scenario: oneLine(claim.scenario ?? ''),
        excerpts: codeAround(code, claim, unit),
        routes: routesTo(claim, unit),
      };
    });
    return { ...(await commonView(run)), claims };
  },

  async gate(run, task, result): Promise<Gated<Verification[]>> {
    const { readAnswer, VERIFIER_ANSWER } = await import('./answer-schema.ts');
    const [code, list] = [await codeOf(run), new FaultList()];
    const [answers, value] = [{} as Record<string, object>, [] as Verification[]];
    for (const [index, claim] of task.input.entries()) {
      const id = `V${index + 1}`;
      const answer = readAnswer(result, id, VERIFIER_ANSWER, list);
      if (!answer) continue;
      const { outcome, reason, quote } = answer;
      const files = [claim.file, claim.origin];
      const notes = list.about(id, [
        ...files.map((file) => code.source('head', file)),
        claim.quote,
        claim.scenario,
        quote,
      ]);
      notes.sentence('reason', 'reason', reason);
      const located = quote === undefined ? undefined : locate(code, { ...answer, quote }, files);
      const place = typeof located === 'string' ? notes.fault('quote', located) : located;
      if (outcome === 'refuted' && (!place || place.side || isOnlyComment(place))) {
        notes.fault(
          'quote',
          'a refutation needs "quote": code that stops the failure now, not a comment or removed code.',
        );
      }
      const verification = { outcome, reason, file: place?.file, line: place?.line, quote: place?.quote };
      answers[id] = { ...answer, quote: quote && place && keepable(quote, place) };
      value.push({
        unit: claim.unit,
        finding: claim.id,
        verification,
        grounds: groundsOf(code, place ? [place.file] : []),
      });
    }
    const faults = await list.all(code);
    return faults.length > 0 ? { retry: faults } : { outcome: 'verified', result: answers, value };
  },

  async keep(run, verifications): Promise<void> {
    for (const verified of verifications) keepVerification(run, verified);
  },
};
