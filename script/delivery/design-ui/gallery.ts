import { readFileSync } from 'node:fs';
import mustache from 'mustache';
import { EVALUATION_MESSAGES } from '../../../constants/messages/evaluation.ts';
import { pluginFile } from '../../base/paths.ts';
import type { DesignRequest, Round } from './rounds.ts';
import { bestOf } from './trend.ts';

/** A page without scripts that lies beside the rounds' folders. */
export function galleryOf(rounds: Round[], chosen: number, { words, language }: DesignRequest): string {
  const { gallery: say, criteria } = EVALUATION_MESSAGES[language];
  const cards = rounds.map((round) => ({
    ...round,
    total: round.total.toFixed(1),
    move: [say[round.kind], round.from].join(' ').trim(),
    isChosen: round.round === chosen,
    isBest: round === bestOf(rounds),
    scores: Object.entries(round.scores).map(([name, score]) => ({
      ...score,
      label: criteria[name],
      isCapped: round.capped.includes(name),
    })),
  }));
  const template = readFileSync(pluginFile('template/design-ui/gallery.html'), 'utf8');
  return mustache.render(template, { language, words, say, cards });
}
