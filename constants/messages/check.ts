const en = {
  unexpected: (entry: string, changed: string): string =>
    `${entry} is affected by the change to ${changed}, but --expect does not name it.`,
  protected: (entry: string, changed: string): string =>
    `${entry} is protected, and is affected by the change to ${changed}.`,
  formerly: (entry: string, before: string): string => `${entry}, formerly ${before},`,
  many: (count: number, first: string): string => `Each of ${count} entry points (${first}, …)`,
  afterMerge: (base: string, message: string): string => `Once merged with ${base}: ${message}`,
  notAnalysed: (reason: string): string => `This changed source file could not be analysed: ${reason}.`,
  conflict: (base: string): string => `conflicts with ${base}, so its merged version is not analysed; merge or rebase`,
  notMerged: (base: string, cause: string): string =>
    `the merge with ${base} is not analysed (it takes git 2.38 or later): ${cause}`,
  dangling: {
    deleted: (name: string): string => `${name} is gone, but is still used here.`,
    signature: (name: string): string => `The signature of ${name} changed, and this use no longer fits it.`,
    hidden: (name: string): string => `${name} is no longer accessible from here.`,
    unimplemented: (name: string): string => `${name} is not implemented here as it is now declared.`,
    setting: (name: string): string => `The setting ${name} is removed, but is still read here.`,
    bean: (name: string): string => `${name} no longer gives the bean that is needed here, and no other one fits.`,
    unset: (name: string): string => `${name} is no longer injected, and nothing else sets it.`,
  },
  routeRemoved: (route: string): string => `${route} is removed, so its clients will fail.`,
  routeMoved: (route: string, now: string): string => `${route} became ${now}, so clients of the old route will fail.`,
  likewise: (message: string, others: number): string => `${message} The same holds for ${others} more.`,
  parts: { parameters: 'The parameter', body: 'The request field', response: 'The response field' },
  wholes: { parameters: 'The parameters', body: 'The request body', response: 'The response' },
  valueIn: (value: string, part: string): string => `The value ${value} in ${part.replace('The', 'the')}`,
  partOf: (part: string, route: string, others: number): string =>
    `${part} of ${route}${others > 0 ? ` and ${others} more` : ''}`,
  breaks: {
    removed: (part: string): string => `${part} is removed.`,
    renamed: (part: string, now: string): string => `${part} is replaced by ${now}.`,
    required: (part: string): string => `${part} is now required.`,
    retyped: (part: string, change: string): string => `${part} changes its type: ${change}.`,
  },
  lost: {
    guard: (guard: string, name: string): string => `${name} is no longer guarded by ${guard}.`,
    transaction: (guard: string, name: string): string => `${name} no longer runs in the transaction of ${guard}.`,
  },
  replaced: (guard: string, name: string, now: string): string => `On ${name}, ${guard} became ${now}.`,
  commits: (exception: string, name: string): string =>
    `${name} no longer rolls back for ${exception}, so its writes are committed. Name it in rollbackFor.`,
  exempted: (guard: string, name: string): string => `${guard} now exempts ${name} from access checks.`,
  opened: (pattern: string): string => `The security configuration now lets everyone reach ${pattern}.`,
  ruleRemoved: (pattern: string, terms: string): string =>
    `The security configuration no longer demands ${terms} for ${pattern}.`,
  hazards: {
    'sql-injection': (subject: string, name: string): string =>
      `${name} now splices ${subject} into its SQL as text. Bind it as a parameter.`,
    'unbounded-write': (subject: string, name: string): string =>
      `${name} can now write every row of ${subject}: it has no WHERE that always holds.`,
  },
  unusedExpectation: (pattern: string): string => `--expect "${pattern}" names no entry point that the change reaches.`,
  unusedDismissal: (id: string): string => `--dismiss ${id} names no finding. An id lapses when its code changes.`,
};

const zh: typeof en = {
  unexpected: (entry, changed) => `${entry} 受 ${changed} 的改动影响，但不在 --expect 之列。`,
  protected: (entry, changed) => `${entry} 是受保护的入口，受 ${changed} 的改动影响。`,
  formerly: (entry, before) => `${entry}（原为 ${before}）`,
  many: (count, first) => `${count} 个入口（${first} 等）`,
  afterMerge: (base, message) => `与 ${base} 合并后：${message}`,
  notAnalysed: (reason) => `这个改动过的源文件未能分析：${reason}。`,
  conflict: (base) => `与 ${base} 冲突，未分析其合并后的版本；请先合并或变基`,
  notMerged: (base, cause) => `未分析与 ${base} 合并的结果（需要 git 2.38 及以上）：${cause}`,
  dangling: {
    deleted: (name) => `${name} 已不存在，但此处仍在使用。`,
    signature: (name) => `${name} 的签名已改变，此处的用法不再匹配。`,
    hidden: (name) => `此处已无法访问 ${name}。`,
    unimplemented: (name) => `此处没有按 ${name} 现在的声明实现它。`,
    setting: (name) => `配置项 ${name} 已删除，但此处仍在读取。`,
    bean: (name) => `${name} 不再提供此处需要的 Bean，也没有其他 Bean 可用。`,
    unset: (name) => `${name} 不再被注入，也没有其他代码为它赋值。`,
  },
  routeRemoved: (route) => `${route} 已删除，其调用方将会失败。`,
  routeMoved: (route, now) => `${route} 已改为 ${now}，旧路由的调用方将会失败。`,
  likewise: (message, others) => `${message}另有 ${others} 个路由同样如此。`,
  parts: { parameters: '参数', body: '请求字段', response: '响应字段' },
  wholes: { parameters: '参数', body: '请求体', response: '响应' },
  valueIn: (value, part) => `${part} 的取值 ${value}`,
  partOf: (part, route, others) => `${route}${others > 0 ? ` 及另外 ${others} 个路由` : ' '}的${part}`,
  breaks: {
    removed: (part) => `${part} 已删除。`,
    renamed: (part, now) => `${part} 已被 ${now} 取代。`,
    required: (part) => `${part} 现在是必填项。`,
    retyped: (part, change) => `${part} 的类型已改变：${change}。`,
  },
  lost: {
    guard: (guard, name) => `${name} 不再受 ${guard} 保护。`,
    transaction: (guard, name) => `${name} 不再在 ${guard} 的事务中执行。`,
  },
  replaced: (guard, name, now) => `${name} 上的 ${guard} 已改为 ${now}。`,
  commits: (exception, name) => `${name} 抛出 ${exception} 时不再回滚，已做的写入会被提交。请把它列入 rollbackFor。`,
  exempted: (guard, name) => `${guard} 使 ${name} 不再经过访问检查。`,
  opened: (pattern) => `安全配置现在允许任何人访问 ${pattern}。`,
  ruleRemoved: (pattern, terms) => `安全配置不再对 ${pattern} 要求 ${terms}。`,
  hazards: {
    'sql-injection': (subject, name) => `${name} 现在把 ${subject} 作为文本拼入 SQL。请改用参数绑定。`,
    'unbounded-write': (subject, name) => `${name} 现在可能改写 ${subject} 的所有行：它没有始终生效的 WHERE。`,
  },
  unusedExpectation: (pattern) => `--expect "${pattern}" 没有匹配到本次改动影响的任何入口。`,
  unusedDismissal: (id) => `--dismiss ${id} 没有对应的问题。代码改变后，原有的 id 即失效。`,
};

export type CheckMessages = typeof en;
export const CHECK_MESSAGES = { en, zh };
