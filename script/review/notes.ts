import type { Code } from './context.ts';
import { inventedCallers } from './invented.ts';
import { type Sentence, stockFaults, Vocabulary } from './stock.ts';

/** What a gate notes about the answer under one id. */
export interface Notes {
  fault(label: string, text: string): undefined;
  sentence(label: string, role: string, text: string): void;
}

/** The faults of one result. Its sentences are judged together, at the end. */
export class FaultList {
  private readonly faults: string[] = [];
  private readonly sentences: Sentence[] = [];

  add(fault: string): undefined {
    this.faults.push(fault);
  }

  /** `texts` is the code that the answer's sentences should be about. */
  about(id: string, texts: (string | undefined)[]): Notes {
    const vocabulary = new Vocabulary(texts.join('\n'));
    return {
      fault: (label, text) => this.add(`${id} ${label}: ${text}`),
      sentence: (label, role, text) => this.sentences.push({ label: `${id} ${label}`, role, text, vocabulary }),
    };
  }

  async all(code: Code): Promise<string[]> {
    return [...this.faults, ...stockFaults(this.sentences), ...(await inventedCallers(code, this.sentences))];
  }
}
