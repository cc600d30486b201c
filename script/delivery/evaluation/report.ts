import { EVALUATION_MESSAGES } from '../../../constants/messages/evaluation.ts';
import { maskProse } from '../../base/masking.ts';
import type { Language } from '../../base/results.ts';
import { stepText } from '../../runner/browser/scenario.ts';
import type { Standing } from '../standing.ts';
import { proofsOf } from './store.ts';

export function whyAppIsUnused({ delivery: { app, commands } }: Standing, language: Language): string | undefined {
  return app?.unusable && app.unusable === commands?.start
    ? EVALUATION_MESSAGES[language].notUsed(app.unusable)
    : undefined;
}

/** Empty unless the app was used at the tip of the work branch. */
export function appLines(standing: Standing, language: Language): string[] {
  const [{ app }, say] = [standing.delivery, EVALUATION_MESSAGES[language]];
  if (app?.commit !== standing.head) return [];
  return [
    ...proofsOf(standing).map(([id, { scenario, unreachable = '' }]) =>
      scenario
        ? say.replayed(id, maskProse(scenario.steps.map(stepText).join('; ')))
        : say.unreachable(id, unreachable),
    ),
    ...Object.entries(app.scores).map(([name, { score, reason }]) =>
      say.score(say.criteria[name] ?? name, score, reason),
    ),
  ];
}
