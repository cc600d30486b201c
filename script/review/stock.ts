// Tells a judgement from a sentence that was written without reading the code.
import { CHINESE_FILLER, CHINESE_VERDICTS, FILLER_WORDS, VERDICT_WORDS } from '../../constants/stock-phrases.ts';
import { groupBy, unique } from '../base/collections.ts';

const CODE_SPAN = /`[^`]+`|[\w$]*(?:[a-z][A-Z]|_|\d)[\w$]*|[\w$]*(?:[./#][\w${}*]+)+|[\w$]+\(\)|\b[A-Z]{3,}\b/g;
const HAN = /\p{Script=Han}/gu;
/** Words of the language rather than names: they say what happens. */
const KEYWORDS = /^(null|nil|true|false|return|throw|throws|if|else|only|new|final|static|catch|empty|zero)$/;
const STEM_LETTERS = 5;
/** What a verdict that names no code needs besides, to count as giving a reason. */
const REASON_WORDS = 4;
const LOOSE_SHARE = 1 / 3;
const SHARED_DIRECTIONS = 3;
const SHARED_FILES = 4;
const LONG_SENTENCE = 8;

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[a-z]+/g) ?? [];
const isStock = (word: string): boolean => VERDICT_WORDS.has(word) || FILLER_WORDS.has(word);

/** Identifiers whole, the stems of their words, numbers, and pairs of Chinese characters. */
function termsOf(text: string): string[] {
  const parts = wordsOf(text.replace(/([a-z])([A-Z])/g, '$1 $2')).filter((word) => !isStock(word));
  const pairs = [...text.matchAll(/(?=(\p{Script=Han}{2}))/gu)].map((match) => match[1] as string);
  const named = text.match(CODE_SPAN)?.flatMap((span) => span.match(/[\w$]+/g) ?? []) ?? [];
  return [
    ...parts.map((word) => word.replace(/(?<=...)(e?s|ed|ing|e)$/, '').slice(0, STEM_LETTERS)),
    ...pairs,
    ...named,
  ];
}

export interface Sentence {
  text: string;
  /** Where it stands in the result, such as `F1 risks.data`. */
  label: string;
  /** `slices`, `impact`, or a direction. */
  role: string;
  vocabulary: Vocabulary;
}

/** The words of the code that a sentence should be about. */
export class Vocabulary {
  private readonly terms: Set<string>;
  private readonly names: Set<string>;

  constructor(code: string) {
    this.terms = new Set([...termsOf(code), ...(code.match(/[\w$]+/g) ?? [])]);
    this.names = new Set(wordsOf(code).filter((word) => !KEYWORDS.test(word)));
  }

  knows(name: string): boolean {
    return this.terms.has(name);
  }

  isNamedIn(text: string): boolean {
    return termsOf(text).some((term) => this.terms.has(term));
  }

  /** The sentence without the code that it names. */
  split(text: string): { frame: string[]; mentions: string[] } {
    const prose = text.replace(CODE_SPAN, ' ');
    const isName = (word: string): boolean => this.names.has(word) && !isStock(word);
    return {
      frame: [...wordsOf(prose).filter((word) => !isName(word)), ...(prose.match(HAN) ?? [])],
      mentions: [...(text.match(CODE_SPAN) ?? []), ...wordsOf(prose).filter(isName)],
    };
  }
}

function isEmpty({ text, vocabulary }: Sentence): boolean {
  const { frame, mentions } = vocabulary.split(text);
  const chinese = frame.join('').replace(/[a-z]/g, '');
  const isVerdict = frame.some((word) => VERDICT_WORDS.has(word)) || chinese.search(CHINESE_VERDICTS) >= 0;
  const ownChinese = chinese.replace(CHINESE_VERDICTS, '').replace(CHINESE_FILLER, '').length / 2;
  const ownWords = ownChinese + frame.filter((word) => /^[a-z]{2}/.test(word) && !isStock(word)).length;
  if (ownWords >= (isVerdict && !vocabulary.isNamedIn(text) ? REASON_WORDS : 1)) return false;
  return unique(mentions).length < (isVerdict ? 4 : 2);
}

/** An honest reviewer now and then puts things in other words than the code does, but not as a rule. */
function ungrounded(sentences: Sentence[]): Sentence[] {
  const loose = sentences.filter(({ text, vocabulary }) => !vocabulary.isNamedIn(text));
  if (loose.length > sentences.length * LOOSE_SHARE) return loose;
  const files = [...groupBy(sentences, (sentence) => sentence.vocabulary).values()];
  return files.filter((own) => own.length > 1 && own.every((sentence) => loose.includes(sentence))).flat();
}

/** One frame, filled with different names, for questions that cannot all have the same answer. */
function repeated(sentences: Sentence[]): Sentence[] {
  const countOf = (some: Sentence[], key: keyof Sentence): number => unique(some, (one) => one[key]).length;
  const frameOf = ({ text, vocabulary }: Sentence): string[] =>
    vocabulary.split(text).frame.filter((word) => !isStock(word));
  return [...groupBy(sentences, (sentence) => frameOf(sentence).join(' '))].flatMap(([frame, same]) => {
    const words = frame.split(' ').length;
    const mentions = same.map(({ text, vocabulary }) => vocabulary.split(text).mentions);
    const sharesName = mentions[0]?.some((name) => mentions.every((names) => names.includes(name)));
    const spansFiles = countOf(same, 'vocabulary') >= SHARED_FILES && countOf(same, 'text') > 1 && !sharesName;
    if (words >= LONG_SENTENCE && spansFiles) return same;
    // Short sentences about different files are often alike by chance.
    const scopes = words >= REASON_WORDS ? [same] : [...groupBy(same, (sentence) => sentence.vocabulary).values()];
    return scopes.filter((scope) => words > 1 && countOf(scope, 'role') >= SHARED_DIRECTIONS).flat();
  });
}

export function stockFaults(sentences: Sentence[]): string[] {
  const kinds: [Sentence[], string][] = [
    [sentences.filter(isEmpty), 'is a stock sentence. Say what the code does, with which value or condition'],
    [ungrounded(sentences), 'names nothing in this code. Name the method, field or value concerned'],
    [repeated(sentences), 'repeats a sentence that answers other questions. Say what is particular here'],
  ];
  return sentences.flatMap((sentence) => {
    const [, fault] = kinds.find(([faulty]) => faulty.includes(sentence)) ?? [];
    return fault ? [`${sentence.label} ${fault}.`] : [];
  });
}
