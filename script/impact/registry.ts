import type { Analyser } from './analyser.ts';

/** A file is outlined by the first analyser that understands it. */
export const ANALYSERS: Analyser[] = [];
