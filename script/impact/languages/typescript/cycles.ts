/** Like `oncePer`, for a question whose answer may depend on itself: while it is open, it answers `meanwhile`. */
export function oncePerCycle<Key extends object, Answer>(
  meanwhile: NoInfer<Answer>,
  compute: (key: Key) => Answer,
): (key: Key) => Answer {
  const answers = new WeakMap<Key, Answer>();
  return (key) => {
    if (!answers.has(key)) answers.set(key, meanwhile).set(key, compute(key));
    return answers.get(key) as Answer;
  };
}
