const en = {
  invalidJson: 'is not valid JSON, so the imports that depend on it are not followed',
  unsupported: 'no analyser understands this kind of file',
  unknownStatement: (keyword: string): string => `the effect of this ${keyword} on the database is not followed`,
  unusedTable: (name: string): string => `no statement or entity in the source uses ${name}, but other code may`,
  buildSetting: 'changes the build beyond its dependencies, and that is not followed',
  managedVersion: 'managed',
  notImported: (name: string): string => `no import of ${name} was found, but it may act at run time`,
  notText: (content: string): string => `${content} content is not analysed`,
  tooLarge: (megabytes: number): string => `larger than ${megabytes} MB, so it is not parsed`,
  syntaxError: (line: number): string =>
    `does not parse at line ${line}; correct the syntax, or set encoding: in .ripplegate.yaml if it is not UTF-8`,
  missingServer: (address: string): string =>
    `calls ${address}, which no analysed code serves; add its repository with --with`,
  envelope: (address: string): string =>
    `${address} carries many kinds of request, so its callers are not traced; check those that send the affected kind`,
  missingCaller: (address: string): string =>
    `serves ${address}, which no analysed code calls; add the callers' repositories with --with`,
  missingConsumer: (address: string): string =>
    `sends to ${address}, to which no analysed code listens; add the consumers' repositories with --with`,
  nestedTooDeeply: 'nested too deeply to analyse; split the expression',
  tooDeep: (name: string): string => `an expression that uses ${name} is nested too deeply to follow; split it`,
  reflection: (name: string): string => `may call ${name} through reflection`,
  readByLibrary: (key: string): string =>
    `a library or the framework may read ${key}, with effects that are not followed`,
  usedByFramework: (name: string): string => `nothing in the source uses ${name}, but a library or the framework may`,
  unreadPointcut: (aspect: string): string => `a pointcut of ${aspect} cannot be read, so what it advises is unknown`,
  calledFromOutside: (name: string): string =>
    `${name} has no caller in the source, but a library or framework may call it`,
  runsOnLoad: 'runs when the module is loaded, and what it sets up is not followed',
};

const zh: typeof en = {
  invalidJson: '不是有效的 JSON，依赖它的导入未被追踪',
  unsupported: '没有分析器支持这类文件',
  unknownStatement: (keyword) => `未追踪此 ${keyword} 对数据库的影响`,
  unusedTable: (name) => `源码中没有语句或实体使用 ${name}，但其他代码可能使用`,
  buildSetting: '改动了依赖之外的构建配置，其影响未被追踪',
  managedVersion: '由上级管理',
  notImported: (name) => `未找到对 ${name} 的导入，但它可能在运行时起作用`,
  notText: (content) => `不分析 ${content} 类型的内容`,
  tooLarge: (megabytes) => `超过 ${megabytes} MB，未解析`,
  syntaxError: (line) => `第 ${line} 行无法解析；请修正语法，若文件不是 UTF-8，请在 .ripplegate.yaml 中设置 encoding:`,
  missingServer: (address) => `调用了 ${address}，但已分析的代码中没有提供方；请用 --with 加入其仓库`,
  envelope: (address) => `${address} 承载多种请求，未追踪其调用方；请检查发送受影响请求的调用方`,
  missingCaller: (address) => `提供了 ${address}，但已分析的代码中没有调用方；请用 --with 加入调用方的仓库`,
  missingConsumer: (address) => `向 ${address} 发送消息，但已分析的代码中没有消费方；请用 --with 加入消费方的仓库`,
  nestedTooDeeply: '嵌套过深，无法分析；请拆分表达式',
  tooDeep: (name) => `使用 ${name} 的表达式嵌套过深，无法跟踪；请拆分`,
  reflection: (name) => `可能通过反射调用 ${name}`,
  readByLibrary: (key) => `${key} 可能由库或框架读取，其影响未被追踪`,
  usedByFramework: (name) => `源码中没有用到 ${name}，但库或框架可能会用到`,
  unreadPointcut: (aspect) => `无法解析 ${aspect} 的切点，因此不知道它作用于哪些方法`,
  calledFromOutside: (name) => `${name} 在源码中没有调用方，但可能被库或框架调用`,
  runsOnLoad: '在模块加载时执行，其产生的影响未被追踪',
};

export const IMPACT_MESSAGES = { en, zh };
