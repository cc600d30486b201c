import { IMPACT_MESSAGES } from '../../../../constants/messages/impact.ts';
import type { BlindSpot } from '../../../base/results.ts';
import { UNKNOWN_PART } from '../../requests.ts';
import type { SourceFile } from '../../source-file.ts';

type Missing = 'missingServer' | 'missingCaller' | 'missingConsumer' | 'envelope';

/** The blind spot for a remote call or a message whose other side cannot be found. */
export function missingSide(side: Missing, address: string, file: SourceFile, line: number): BlindSpot {
  const reason = IMPACT_MESSAGES[file.codebase.settings.language][side](address.replaceAll(UNKNOWN_PART, '…'));
  return file.blindSpot('remote', reason, line);
}
