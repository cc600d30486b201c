export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) remember(groups, keyOf(item), () => []).push(item);
  return groups;
}

/** Keeps the first item of each key. */
export function unique<Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown = (item) => item): Item[] {
  const firsts = new Map<unknown, Item>();
  for (const item of items) remember(firsts, keyOf(item), () => item);
  return [...firsts.values()];
}

interface Cache<Key, Value> {
  has(key: Key): boolean;
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

export function remember<Key, Value>(cache: Cache<Key, Value>, key: Key, compute: () => NoInfer<Value>): Value {
  const known = cache.get(key);
  if (known !== undefined || cache.has(key)) return known as Value;
  const value = compute();
  cache.set(key, value);
  return value;
}

/** Computes once for each object, and forgets the answer along with the object. */
export function oncePer<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const cache = new WeakMap<Key, Value>();
  return (key) => remember(cache, key, () => compute(key));
}

export function isDefined<Value>(value: Value | undefined): value is Value {
  return value !== undefined;
}
