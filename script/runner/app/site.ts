import { InputError } from '../../base/errors.ts';
import { maskOutput } from '../output.ts';

/** What a scenario runs against: a project's app, or a folder of pages. */
export interface Site {
  url: string;
  /** Stored data is kept. */
  restart(): Promise<void>;
  /** What the project's data command prints. */
  data(query: string): Promise<string>;
  /** Why the site no longer runs, if it has ended by itself. */
  crash(): string | undefined;
  stop(): Promise<void>;
}

/** The app's own fault, unlike a taken port or a missing browser. */
export class AppFailure extends InputError {
  constructor(message: string) {
    super(maskOutput(message));
  }
}

export async function withSite<Value>(starting: Promise<Site>, work: (site: Site) => Promise<Value>): Promise<Value> {
  const site = await starting;
  try {
    return await work(site);
  } finally {
    await site.stop();
  }
}
