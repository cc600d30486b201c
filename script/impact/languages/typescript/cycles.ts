// Questions about values and uses can lead back to themselves. The inner one then gets a stand-in answer, and
// whatever rests on that is forgotten as soon as the outer one is answered.
import { LIMITS } from '../../../../constants/limits.ts';

interface Entry<Answer> {
  answer: Answer;
  /** The depth of the outermost open question that the answer rests on. */
  restsOn: number;
}

export type Answers<Key extends object, Answer> = WeakMap<Key, Entry<Answer>>;

let depth = 0;
let restsOn = Infinity;
/** A recursion that is not seen as a cycle may branch at every level, so after an overrun it is left at once. */
let isUnwinding = false;
const provisional: { entry: Entry<unknown>; forget: () => void }[] = [];

export function answerOnce<Key extends object, Answer>(
  answers: Answers<Key, Answer>,
  key: Key,
  standIn: Answer,
  compute: (key: Key) => Answer,
): Answer {
  const known = answers.get(key);
  if (known) {
    restsOn = Math.min(restsOn, known.restsOn);
    return known.answer;
  }
  isUnwinding = depth > (isUnwinding ? LIMITS.scriptDepthAfterOverrun : LIMITS.scriptDepth);
  if (isUnwinding) return standIn;
  const entry = { answer: standIn, restsOn: depth };
  const [outer, first] = [restsOn, provisional.length];
  answers.set(key, entry);
  restsOn = Infinity;
  depth++;
  try {
    entry.answer = compute(key);
    return entry.answer;
  } finally {
    depth--;
    entry.restsOn = restsOn < depth ? restsOn : Infinity;
    restsOn = Math.min(outer, entry.restsOn);
    if (entry.restsOn === Infinity) for (const { forget } of provisional.splice(first)) forget();
    else {
      for (const inner of provisional.slice(first)) inner.entry.restsOn = entry.restsOn;
      provisional.push({ entry, forget: () => answers.delete(key) });
    }
  }
}

/** Like `oncePer`, for a question that may lead back to itself. */
export function oncePerCycle<Key extends object, Answer>(
  standIn: NoInfer<Answer>,
  compute: (key: Key) => Answer,
): (key: Key) => Answer {
  const answers: Answers<Key, Answer> = new WeakMap();
  return (key) => answerOnce(answers, key, standIn, compute);
}

const entered: Answers<object, unknown[]> = new WeakMap();

/** For work on `key` whose result differs from one time to the next. Entering it again gives nothing. */
export function unlessWithin<Item>(key: object, compute: () => Item[]): Item[] {
  const isWithin = entered.has(key);
  const items = answerOnce(entered, key, [], compute) as Item[];
  if (!isWithin) entered.delete(key);
  return items;
}
