interface RiskDirection {
  title: { en: string; zh: string };
  /** What the reviewer looks for. */
  hint: string;
  /** A changed line that matches makes the direction one that only a quote can clear. */
  trigger: RegExp;
}

export const RISK_DIRECTIONS = {
  logic: {
    title: { en: 'logic and edge cases', zh: '逻辑与边界' },
    hint: 'null, empty, zero, negative, off by one, inverted condition, rounding, units, a lost branch',
    trigger: /\b(if|elif|switch|case|while)\b|\s(&&|\|\||[<>]=?|[=!]==?|\?|[-+*/%]=?)\s|^\s*return\b/,
  },
  callers: {
    title: { en: 'callers and contracts', zh: '调用方与契约' },
    hint: 'a caller or client that relies on the old result, exception, default, field or route',
    trigger: /@(\w+Mapping|RequestParam|PathVariable|RequestBody|Json\w+)\b|\breturn null\b/,
  },
  data: {
    title: { en: 'data and transactions', zh: '数据与事务' },
    hint: 'a write that hits too many rows, is half done on failure, or does not fit the schema or existing rows',
    trigger:
      /@Transactional|\b(select\b.+\bfrom|insert into|delete from|update \w+ set|(alter|drop|create) table)\b|^\s*where\b|<\/?(select|insert|update|delete)\b|(mapper|dao|repository|repo)\.(insert|update|delete|save)/i,
  },
  concurrency: {
    title: { en: 'concurrency and idempotency', zh: '并发与幂等' },
    hint: 'check then act, shared mutable state, lock order, the same request or message arriving twice',
    trigger:
      /\b(synchronized|volatile|ThreadLocal|Atomic[A-Z]\w+|CompletableFuture|Mutex)\b|@Async|\.(un|try)?[lL]ock\(/,
  },
  errors: {
    title: { en: 'errors and resources', zh: '异常与资源' },
    hint: 'a swallowed or new exception, a stream, lock or connection that is not released',
    trigger: /\b(catch|finally|throw|except|raise|defer)\b|\.close\(/,
  },
  security: {
    title: { en: 'security and permissions', zh: '安全与权限' },
    hint: "a lost or missing check, another user's id, injection, a secret or personal data in output",
    trigger:
      /@(PreAuthorize|Secured|RolesAllowed|Requires\w+)|permitAll|has(Role|Permission|Authority)|password|authenticat|authoriz|\b(eval|exec)\(/i,
  },
  performance: {
    title: { en: 'performance', zh: '性能' },
    hint: 'a query or remote call in a loop, an unbounded result, a lost index or limit',
    trigger: /\b(findAll|selectAll|sleep)\(|\blike\s+(concat\()?'%/i,
  },
  rollout: {
    title: { en: 'settings and rollout', zh: '配置与发布' },
    hint: 'a setting that some environment lacks, old and new versions running side by side, a needed migration',
    trigger:
      /@(Value|ConfigurationProperties|ConditionalOn\w+|Profile)\b|getenv|process\.env|<version>|\balter table\b/i,
  },
  messaging: {
    title: { en: 'messages, caches and remote calls', zh: '消息、缓存与远程调用' },
    hint: 'a stale cache, a changed key or payload, a send before commit, no timeout',
    trigger:
      /@(Cache\w+|\w+Listener|FeignClient|Dubbo\w+)|(redis|kafka|rabbit|amqp|rest|mq)\w*\.\w+\(|publishEvent|\bfetch\(/i,
  },
  tests: {
    title: { en: 'tests and observability', zh: '测试与可观测性' },
    hint: 'a weakened or disabled test, a failure that no log or metric would show',
    trigger: /@(Disabled|Ignore)\b|\.skip\b/,
  },
} satisfies Record<string, RiskDirection>;

export type Direction = keyof typeof RISK_DIRECTIONS;

export const DIRECTIONS = Object.keys(RISK_DIRECTIONS) as Direction[];

export const SETTINGS_PATH = /\.(properties|ya?ml|toml|ini|conf)$/;
export const ASSERTION = /\b(assert\w*|expect|verify)\b/;
export const COMMENT_LINE = /^\s*($|\/\/|#( |$)|-- |(\/\*|\*( |$)|<!--)(?!.*(\*\/|-->)\s*\S)|\*\/\s*$)/;
export const IMPORT_LINE = /^\s*(import|from \S+ import)\s/;
export const LICENCE = /\bcopyright\b|\blicensed under\b/i;
