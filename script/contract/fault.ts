import { CONTRACT_MESSAGES, type ContractMessages } from '../../constants/messages/contract.ts';
import type { SourceFile } from '../impact/source-file.ts';

/** Lines count from 1, and columns from 0, in characters. */
export interface Position {
  line: number;
  column: number;
}

/** A `plan` fault lies in the plan, a `context` fault in the file as it is, and the later ones in the edited file. */
export interface Fault extends Position {
  check: 'plan' | 'template' | 'context' | 'compile' | 'structure' | 'constraint' | 'dependency';
  constraint?: string;
  file: string;
  error: string;
}

export type Violation = Omit<Fault, 'check'>;

export function positionIn(text: string, offset: number): Position {
  const lines = text.slice(0, offset).split('\n');
  return { line: lines.length, column: [...(lines.at(-1) as string)].length };
}

/** A syntax node will do as the place. */
export function violationAt({ file, start }: { file: SourceFile; start: number }, error: string): Violation {
  return { file: file.path, ...positionIn(file.text, start), error };
}

export function messagesFor(file: SourceFile): ContractMessages {
  return CONTRACT_MESSAGES[file.codebase.settings.language];
}
