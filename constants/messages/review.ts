const thousands = (tokens: number): string => (Math.round(tokens / 1000) * 1000).toLocaleString('en');

const en = {
  costly: (files: number, batches: number, tokens: number): string =>
    `Reviewing ${files} files takes ${batches} subagents and roughly ${thousands(tokens)} tokens. How much should be reviewed?`,
  choices: (files: number) => ({
    all: 'every file',
    riskiest: `the ${files} riskiest files; the rest are listed as not reviewed, and the run does not pass`,
    stop: 'nothing',
  }),
  notText: (content: string): string => `${content} content cannot be reviewed`,
  tooLarge: (megabytes: number): string => `larger than ${megabytes} MB, so it is not reviewed`,
  secret: 'a key or .env file, which is never quoted',
  noLines: 'no line differs: the file is empty, or only its mode or line ends changed',
  skipped: 'left out to save cost',
  gateFailed: 'no result passed the gate',
  verdicts: { pass: 'PASS', block: 'BLOCKED', incomplete: 'NOT REVIEWED IN FULL, which is no pass' },
  range: (base: string, commits: number): string => `Base: ${base}. Commits: ${commits}.`,
  empty: 'The change is empty, so there is nothing to review.',
  otherBase: (base: string): string => `You may have meant --base ${base}.`,
  files: (reviewed: number, reused: number, left: number): string =>
    `Files: ${reviewed} reviewed (${reused} of them in an earlier run), ${left} not reviewed.`,
  entryPoints: (reached: number, unintended: number): string =>
    `Entry points: ${reached} reached, ${unintended} not intended.`,
  findings: (open: number, blocking: number): string => `Findings: ${open} open, ${blocking} blocking.`,
  stale: 'The code has been edited since the review began. Start it again to review the edits.',
  unknownDismissal: (id: string): string => `--dismiss ${id} names no finding.`,
  report: (path: string): string => `Report: ${path}`,
};

const zh: typeof en = {
  costly: (files, batches, tokens) =>
    `评审 ${files} 个文件需要 ${batches} 个子代理，约 ${thousands(tokens)} 个 token。要评审多少？`,
  choices: (files) => ({
    all: '全部文件',
    riskiest: `风险最高的 ${files} 个文件；其余列为未评审，本次运行不算通过`,
    stop: '不评审',
  }),
  notText: (content) => `无法评审 ${content} 类型的内容`,
  tooLarge: (megabytes) => `超过 ${megabytes} MB，未评审`,
  secret: '密钥或 .env 文件，不会被引用',
  noLines: '没有行差异：文件为空，或只改了权限、换行符',
  skipped: '为节省成本而跳过',
  gateFailed: '没有结果通过校验',
  verdicts: { pass: '通过', block: '阻止合并', incomplete: '未完成评审，不算通过' },
  range: (base, commits) => `基准：${base}。提交数：${commits}。`,
  empty: '变更为空，没有需要评审的内容。',
  otherBase: (base) => `也许应使用 --base ${base}。`,
  files: (reviewed, reused, left) =>
    `文件：已评审 ${reviewed} 个（其中 ${reused} 个沿用之前的结论），未评审 ${left} 个。`,
  entryPoints: (reached, unintended) => `入口：波及 ${reached} 个，其中 ${unintended} 个不在预期内。`,
  findings: (open, blocking) => `发现：${open} 项待处理，其中 ${blocking} 项阻止合并。`,
  stale: '评审开始后代码又有修改。请重新运行以评审这些修改。',
  unknownDismissal: (id) => `--dismiss ${id} 没有对应的发现。`,
  report: (path) => `报告：${path}`,
};

export const REVIEW_MESSAGES = { en, zh };
