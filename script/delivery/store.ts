import { join } from 'node:path';
import { DELIVERY_MESSAGES, type DeliveryMessages } from '../../constants/messages/delivery.ts';
import { InputError } from '../base/errors.ts';
import type { Run } from '../workflow/run.ts';
import { readState, writeState } from '../workflow/state-file.ts';
import { namesIn } from '../workflow/store.ts';
import type { Delivery, DeliveryRequest } from './types.ts';

const FOLDER = 'deliveries';

export function requestOf(run: Run): DeliveryRequest {
  return run.summary.request as DeliveryRequest;
}

export function sayIn(run: Run): DeliveryMessages {
  return DELIVERY_MESSAGES[requestOf(run).language];
}

function load(store: string, slug: string): Delivery {
  const file = join(store, FOLDER, `${slug}.yaml`);
  const delivery = readState<Delivery>(file);
  if (!delivery)
    throw new InputError(`${file} is damaged or was edited. Delete it, and start again with --name ${slug}.`);
  return delivery;
}

/** The one that was last worked on comes last. */
export function listDeliveries(store: string): Delivery[] {
  const slugs = namesIn(join(store, FOLDER)).flatMap((name) => name.match(/^(.+)\.yaml$/)?.[1] ?? []);
  return slugs.map((slug) => load(store, slug)).sort((one, other) => one.touchedAt - other.touchedAt);
}

export function saveDelivery(store: string, delivery: Delivery): void {
  writeState(join(store, FOLDER, `${delivery.slug}.yaml`), { ...delivery, touchedAt: Date.now() }, 'packed');
}

/** Read anew each time, since an exec step holds no lock. */
export function deliveryOf(run: Run): Delivery {
  return load(run.store, requestOf(run).slug);
}

export function update(run: Run, fields: Partial<Delivery>): void {
  saveDelivery(run.store, { ...deliveryOf(run), ...fields });
}
