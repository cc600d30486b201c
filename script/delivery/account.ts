import { DELIVERY_LIMITS } from '../../constants/delivery.ts';
import { DELIVERY_MESSAGES } from '../../constants/messages/delivery.ts';
import { clip } from '../base/clip.ts';
import { InputError } from '../base/errors.ts';
import type { Language } from '../base/results.ts';
import { oneLine } from './documents/markdown.ts';
import { whyAppIsUnused } from './evaluation/report.ts';
import { PHASES, type Phase, type Standing } from './standing.ts';
import { isDelivered, isVerified, traceOf } from './trace.ts';

/** For the main conversation, which is to stay small. */
export function brief(text: string): string {
  return clip(oneLine(text), DELIVERY_LIMITS.lineCharacters);
}

/** What stands between the delivery and its end, and which skill goes on. */
export function whatIsMissing(standing: Standing, language: Language): string {
  const say = DELIVERY_MESSAGES[language];
  const { due, design, undesigned, pending, documents, delivery } = standing;
  if (due === 'prd') return say.missing.prd;
  if (due === 'dev')
    return pending.length > 0 ? say.missing.tasks(brief(pending.map(({ id }) => id).join(', '))) : say.missing.repair;
  if (due === 'system-design') {
    if (!design) return say.missing.design;
    return undesigned.length > 0
      ? say.missing.staleDesign(brief(undesigned.join(', ')))
      : say.missing.approval(documents.path('design'));
  }
  if (isDelivered(standing)) return say.delivered(standing.branch);
  if (delivery.review?.commit !== standing.head) return say.missing.test;
  return delivery.review.passed ? say.missing.signatures : say.missing.review(standing.branch);
}

/** Throws unless every phase before this one is finished. */
export function requirePhase(standing: Standing, phase: Phase, language: Language): void {
  if (PHASES.indexOf(standing.due) < PHASES.indexOf(phase)) throw new InputError(whatIsMissing(standing, language));
}

/** A few true lines on what is done and what is not. */
export function accountOf(standing: Standing, language: Language): string {
  const say = DELIVERY_MESSAGES[language];
  const { delivery, tasks, pending, documents, branch } = standing;
  const [rows, [fault]] = [traceOf(standing), delivery.draft?.faults ?? delivery.repair?.faults ?? []];
  const written = (['prd', 'design', 'report'] as const).filter((name) => documents.text(name) !== undefined);
  const unverified = rows.filter((row) => row.result === 'unverified').length;
  const lines = [
    say.delivery(
      delivery.slug,
      written.map((name) => documents.path(name)),
    ),
    tasks.length > 0 && say.built(tasks.length - pending.length, tasks.length, branch),
    delivery.sprints.length > 0 && say.verified(rows.filter(isVerified).length, rows.length, unverified),
    whyAppIsUnused(standing, language),
    fault && say.lastRejection(brief(fault)),
  ];
  return lines.filter(Boolean).join('\n');
}
