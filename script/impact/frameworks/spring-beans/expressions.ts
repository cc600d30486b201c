// Expressions in annotations that call beans and classes: `@rights.allow(#id)`, `#{topics.name}`, `T(a.Keys).of()`.
import { groupBy, oncePer } from '../../../base/collections.ts';
import type { Link } from '../../analyser.ts';
import type { Codebase } from '../../codebase.ts';
import { filesMentioning } from '../../languages/java/class-search.ts';
import type { JavaMethod } from '../../languages/java/method.ts';
import { holderOf } from '../../languages/java/places.ts';
import { unitOf } from '../../languages/java/unit.ts';
import { shareContext } from './applications.ts';
import { beansOfType } from './beans.ts';
import { propertyOf } from './code.ts';

const GUARDS = ['PreAuthorize', 'PostAuthorize', 'PreFilter', 'PostFilter', 'HttpSecurity'];
const OTHER_HOSTS = [
  'Value',
  'Cacheable',
  'CachePut',
  'CacheEvict',
  'EventListener',
  'Scheduled',
  'KafkaListener',
  'RabbitListener',
];
const REFERENCE = /(?:(?:@|#\{\s*)([a-zA-Z]\w*)|\bT\(([\w.$]+)\))\??\.(\w+)/g;

const referencesByMember = oncePer((codebase: Codebase) => {
  const files = new Set([...GUARDS, ...OTHER_HOSTS].flatMap((word) => filesMentioning(codebase, word)));
  const references = [...files].flatMap((file) =>
    [...file.text.matchAll(REFERENCE)].map(({ 1: bean, 2: type, 3: member, index }) => ({
      file,
      bean,
      type,
      member,
      index,
    })),
  );
  return groupBy(references, ({ member }) => member);
});

export function expressionLinks(method: JavaMethod): Link[] {
  const { cls, name, file: own } = method;
  const known = referencesByMember(own.codebase);
  const spellings = new Set(method.arity === 0 ? [name, propertyOf(method)] : [name]);
  return [...spellings]
    .flatMap((spelling) => known.get(spelling) ?? [])
    .filter(({ bean, type }) =>
      bean
        ? beansOfType(cls).some(({ names }) => names.includes(bean))
        : type?.replaceAll('$', '.') === cls.qualifiedName,
    )
    .flatMap(({ file, index }): Link[] => {
      const node = unitOf(file).root.at(index);
      const to = node.type.includes('string') && shareContext(own, file) ? holderOf(node) : undefined;
      if (!to) return [];
      const isGuard = GUARDS.includes(node.above(({ type }) => type === 'annotation')?.field('name')?.text ?? '');
      const shared = { to, confidence: 'likely', line: node.line } as const;
      return [isGuard ? { ...shared, link: 'aspect', through: cls.name } : { ...shared, link: 'config' }];
    });
}
