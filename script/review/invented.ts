import { OWN_METHOD } from '../../constants/stock-phrases.ts';
import type { Code } from './context.ts';
import type { Sentence } from './stock.ts';

/** Sentences that name a caller such as `RefundService.settle`, which neither side of the change has. */
export async function inventedCallers({ change }: Code, sentences: Sentence[]): Promise<string[]> {
  const snapshots = [change.head, change.base, ...change.others.values()];
  const exists = async (word: string): Promise<boolean> => {
    for (const { repository, revision } of snapshots) {
      const search = ['grep', '--files-with-matches', '--fixed-strings', '--word-regexp', '-e', word, revision, '--'];
      if (await repository.git(search, { accept: [1] })) return true;
    }
    return false;
  };
  const faults: string[] = [];
  for (const { text, label, vocabulary } of sentences) {
    for (const [name, ...words] of text.matchAll(OWN_METHOD)) {
      const found = await Promise.all(words.map((word) => vocabulary.knows(word) || exists(word)));
      if (found.includes(false)) faults.push(`${label} names ${name}, which is not in the code. Name a real caller.`);
    }
  }
  return faults;
}
