import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { BRANCH_PREFIX, DELIVERY_FOLDER, DELIVERY_LIMITS, HARNESS_PARTS } from '../../constants/delivery.ts';
import { DELIVERY_MESSAGES } from '../../constants/messages/delivery.ts';
import { InputError } from '../base/errors.ts';
import { maskProse } from '../base/masking.ts';
import type { Repository } from '../change/repository.ts';
import { requireCommit } from '../change/revisions.ts';
import { STORE_NAME } from '../workflow/store.ts';
import type { StartOptions } from '../workflow/types.ts';
import { requirePhase } from './account.ts';
import { Documents } from './documents/files.ts';
import { settingsOf } from './settings.ts';
import { PHASES, type Phase, Standing } from './standing.ts';
import { listDeliveries, saveDelivery } from './store.ts';
import type { Delivery, DeliveryRequest } from './types.ts';

export function slugOf(words: string): string {
  const parts = words.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['delivery'];
  return [...parts.slice(0, DELIVERY_LIMITS.slugWords).join('-')]
    .slice(0, DELIVERY_LIMITS.slugCharacters)
    .join('')
    .replace(/-$/, '');
}

function newDelivery(slug: string, words: string): Delivery {
  const [notes, granted] = [
    { prd: [], design: [] },
    { files: [], entryPoints: [], findings: [] },
  ];
  return { slug, words, touchedAt: 0, notes, approved: {}, designedFor: {}, granted, sprints: [], signed: {} };
}

async function freeSlug(repository: Repository, known: Delivery[], wanted: string): Promise<string> {
  for (let count = 1; ; count++) {
    const slug = count === 1 ? wanted : `${wanted}-${count}`;
    const isUsed = known.some((each) => each.slug === slug) || existsSync(join(repository.root, DELIVERY_FOLDER, slug));
    if (!isUsed && !(await repository.commitOf(`refs/heads/${BRANCH_PREFIX}${slug}`))) return slug;
  }
}

/** Words begin a delivery, unless they are those of an earlier one. Without words, the latest is meant. */
async function choose(
  repository: Repository,
  known: Delivery[],
  name?: string,
  words?: string,
): Promise<Delivery | undefined> {
  if (name === undefined) {
    if (!words) return known.at(-1);
    return (
      known.findLast((each) => each.words === words) ??
      newDelivery(await freeSlug(repository, known, slugOf(words)), words)
    );
  }
  if (!/^[\p{L}\p{N}][\p{L}\p{N}_-]*$/u.test(name))
    throw new InputError(`--name takes letters, digits and hyphens, such as ${slugOf(name)}.`);
  const isWritten = words || new Documents(repository.root, name).text('prd');
  return known.find((each) => each.slug === name) ?? (isWritten ? newDelivery(name, words ?? '') : undefined);
}

/** `phase` is the first that the workflow does. Those before it must be finished. */
export async function prepareRequest(
  phase: Phase,
  repository: Repository,
  options: StartOptions,
): Promise<DeliveryRequest> {
  const [store, settings, words] = [
    join(repository.root, STORE_NAME),
    settingsOf(repository),
    options.words && maskProse(options.words),
  ];
  const language = options.language ?? settings.language ?? 'en';
  const asked = options.without?.flatMap((parts) => parts.split(',')) ?? [];
  const unknown = asked.find((part) => !HARNESS_PARTS.some((known) => known === part));
  if (unknown !== undefined) throw new InputError(`--without takes ${HARNESS_PARTS.join(', ')}, and not "${unknown}".`);
  if (options.head !== undefined) throw new InputError('A delivery builds its own branch. Leave out --head.');

  const delivery = await choose(repository, listDeliveries(store), options.name, phase === 'prd' ? words : undefined);
  if (!delivery) throw new InputError(DELIVERY_MESSAGES[language].noDelivery(options.name));
  requirePhase(await Standing.of(repository, delivery), phase, language);
  if (words && PHASES.indexOf(phase) > 1)
    throw new InputError(`${phase} builds on the documents and takes no request. Edit them, or use --name SLUG.`);
  const notes = delivery.notes[phase === 'prd' ? 'prd' : 'design'];
  if (words && words !== delivery.words && !notes.includes(words)) notes.push(words);
  if (options.base !== undefined) {
    const { commit } = await requireCommit(repository, options.base);
    if (delivery.base && delivery.base !== commit)
      throw new InputError(`${delivery.slug} already builds on ${delivery.base}. Leave out --base.`);
    delivery.base = commit;
  }
  saveDelivery(store, delivery);

  const { rounds, minutes = DELIVERY_LIMITS.minutes, ...switches } = settings.delivery ?? {};
  const without = HARNESS_PARTS.filter((part) => asked.includes(part) || switches[part] === false);
  const { unattended = false, expect, dismiss } = options;
  return { language, slug: delivery.slug, unattended, without, expect, dismiss, rounds, minutes };
}
