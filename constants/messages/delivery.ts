const en = {
  noDelivery: (name?: string) =>
    `${name ? `There is no delivery "${name}"` : 'There is no delivery yet'}. Say what to build with /ripplegate:prd or /ripplegate:deliver.`,
  beginsBranch: (branch: string) =>
    `There is no commit yet. This begins ${branch} with an empty one, without your files.`,
  noTestCommand: 'No test command was found. Set delivery.commands.test in .ripplegate.yaml, and run again.',
  noBaseline: (command: string, log: string) =>
    `No test could be run before the change: "${command}" failed or ran out of time. See ${log}. Set delivery.commands or delivery.commandMinutes in .ripplegate.yaml, and run again.`,
  branchTaken: (branch: string) => `The branch ${branch} holds other work. Rename it, and run again.`,
  missing: {
    prd: 'The PRD is not finished. Run /ripplegate:prd.',
    design: 'There is no design yet. Run /ripplegate:system-design.',
    staleDesign: (ids: string) =>
      `The design is stale, since the PRD changed in ${ids}. Run /ripplegate:system-design.`,
    approval: (path: string) =>
      `${path} and its PRD are not approved as they now stand. Run /ripplegate:system-design.`,
    tasks: (ids: string) => `Not built yet: ${ids}. Run /ripplegate:dev.`,
    repair: 'Failures from testing are not mended yet. Run /ripplegate:dev.',
    test: 'The work branch is not tested and reviewed yet. Run /ripplegate:test.',
    signatures:
      'Not every criterion is verified. Run /ripplegate:test, which asks a person to sign those that no test can check.',
    review: (branch: string) =>
      `The risk review did not pass. Mend its findings on ${branch}, then run /ripplegate:test.`,
  },
  delivered: (branch: string) => `Delivered. Merge ${branch} when you are ready.`,
  delivery: (slug: string, documents: string[]) =>
    `Delivery ${slug}${documents.length > 0 ? `: ${documents.join(', ')}` : ''}`,
  built: (built: number, total: number, branch: string) => `Tasks built on ${branch}: ${built} of ${total}.`,
  verified: (verified: number, total: number, unsigned: number) =>
    `Criteria verified: ${verified} of ${total}${unsigned > 0 ? `; unverified until a person signs: ${unsigned}` : ''}.`,
  lastRejection: (fault: string) => `Last rejection: ${fault}`,
  writes: (path: string) => `This writes ${path}.`,
  runs: 'This may run, in a copy of the project:',
  commitsTo: (branch: string) => `This commits the sprint to ${branch}.`,
  clarification: { answer: 'the user answers', assume: 'let the planner choose, and list its assumptions' },
  approvePrd: (path: string, requirements: number, criteria: number) =>
    `Read ${path}, and edit it if you like. Requirements: ${requirements}. Criteria: ${criteria}. Approve it?`,
  approveDesign: (path: string, prd: string, tasks: number, change: string, keep: string) =>
    `Read ${path}, and edit it if you like. Tasks: ${tasks}. Entry points meant to change: ${change || 'none'}. Reached, but to behave as before: ${keep || 'none'}. Approve it, together with ${prd}?`,
  approval: {
    approve: 'go on with it as it now stands',
    revise: 'have it rewritten as the user says',
    stop: 'stop here',
  },
  agreeCommands: (base: string) =>
    `May these commands run? They run in a copy of commit ${base}, without your uncommitted work.`,
  agreement: {
    agree: 'run them',
    reread: 'ask again, after delivery.commands was set in .ripplegate.yaml',
    stop: 'stop here',
  },
  widen: (reason: string) => `The generator asks for more than the design allows. Its reason: ${reason}`,
  needs: { files: 'Files to edit', entryPoints: 'Entry points to reach', findings: 'Findings to dismiss' },
  widening: { allow: 'allow it', refuse: 'it must do without' },
  sign: (id: string, text: string, how: string, branch: string) =>
    `No test can check ${id}: ${text}\nCheck it on ${branch}: ${how}`,
  signing: { sign: 'the user checked it, and it holds', fails: 'it does not hold', skip: 'leave it unverified' },
  results: {
    planned: 'planned',
    built: 'built',
    passed: 'passed',
    failed: 'failed',
    unverified: 'unverified',
    signed: 'signed',
    stale: 'stale',
  },
  waivers: {
    edited: 'A frozen test was edited or deleted',
    dropped: 'Tests that passed before are skipped or no longer run',
    amended: 'An agreed check was changed',
    passesOnBase: 'A test need not fail on the base',
    untested: 'A criterion has no test',
    unproved: 'A test could not be run without the change',
    explained: 'A file looks unfinished',
    widened: 'A file outside the design was edited',
    unrepaired: 'A repair changed nothing',
  },
  byHand: (how: string) => `by hand: ${how}`,
  alsoOnBase: (test: string) => `${test} (need not fail on the base)`,
  usage: (phase: string, seconds: number, tokens?: number) =>
    `${phase}: ${seconds} s${tokens ? `, ${tokens} tokens` : ''}`,
  commits: (base: string, head: string, byUser: boolean) =>
    `From \`${base}\` to \`${head}\`. ${byUser ? 'A person approved the PRD and the design.' : 'No person approved the documents: the run was unattended.'}`,
  columns: ['Criterion', 'Task', 'Commit', 'Test', 'Result'],
  entryPointKeys:
    'Change: meant to behave differently. Keep: may be reached, and behaves as before. Avoid: must not be reached.',
  headings: {
    assumptions: 'Assumptions',
    outOfScope: 'Out of scope',
    entryPoints: 'Entry points',
    reached: 'Reached by the planned edits (computed)',
    tests: 'Tests',
    report: (slug: string) => `Delivery report: ${slug}`,
    waivers: "Passed with the evaluator's consent",
    granted: 'Allowed by the user beyond the design',
    failing: 'Tests that failed before the delivery',
    review: 'Risk review',
    usage: 'Time and tokens',
  },
};

export type DeliveryMessages = typeof en;

const zh: DeliveryMessages = {
  noDelivery: (name) =>
    `${name ? `没有名为“${name}”的交付` : '还没有任何交付'}。请用 /ripplegate:prd 或 /ripplegate:deliver 说明要做什么。`,
  beginsBranch: (branch) => `仓库还没有提交。此步骤会以一个空提交创建 ${branch}，不含你的文件。`,
  noTestCommand: '未找到测试命令。请在 .ripplegate.yaml 中设置 delivery.commands.test 后重试。',
  noBaseline: (command, log) =>
    `变更之前就无法运行测试：“${command}”失败或超时，详见 ${log}。请在 .ripplegate.yaml 中设置 delivery.commands 或 delivery.commandMinutes 后重试。`,
  branchTaken: (branch) => `分支 ${branch} 上已有其他工作。请将其改名后重试。`,
  missing: {
    prd: 'PRD 尚未完成。请运行 /ripplegate:prd。',
    design: '还没有设计。请运行 /ripplegate:system-design。',
    staleDesign: (ids) => `PRD 的 ${ids} 有改动，设计已过期。请运行 /ripplegate:system-design。`,
    approval: (path) => `${path} 及其 PRD 的当前版本尚未批准。请运行 /ripplegate:system-design。`,
    tasks: (ids) => `尚未实现：${ids}。请运行 /ripplegate:dev。`,
    repair: '测试发现的问题尚未修复。请运行 /ripplegate:dev。',
    test: '工作分支尚未测试和评审。请运行 /ripplegate:test。',
    signatures: '仍有验收标准未验证。请运行 /ripplegate:test，由人签署测试无法检查的标准。',
    review: (branch) => `风险评审未通过。请在 ${branch} 上修复其发现，再运行 /ripplegate:test。`,
  },
  delivered: (branch) => `已交付。可以合并 ${branch}。`,
  delivery: (slug, documents) => `交付 ${slug}${documents.length > 0 ? `：${documents.join('、')}` : ''}`,
  built: (built, total, branch) => `${branch} 上已实现的任务：${built}/${total}。`,
  verified: (verified, total, unsigned) =>
    `已验证的验收标准：${verified}/${total}${unsigned > 0 ? `；待人工签署：${unsigned}` : ''}。`,
  lastRejection: (fault) => `最近一次退回：${fault}`,
  writes: (path) => `此步骤会写入 ${path}。`,
  runs: '此步骤可能在项目副本中运行：',
  commitsTo: (branch) => `此步骤会把本次迭代提交到 ${branch}。`,
  clarification: { answer: '由用户回答', assume: '由规划者决定，并列出假设' },
  approvePrd: (path, requirements, criteria) =>
    `请阅读 ${path}，可直接修改。共 ${requirements} 项需求、${criteria} 条验收标准。是否批准？`,
  approveDesign: (path, prd, tasks, change, keep) =>
    `请阅读 ${path}，可直接修改。共 ${tasks} 个任务。预期改变的入口：${change || '无'}。会被触达但行为不变的入口：${keep || '无'}。是否连同 ${prd} 一起批准？`,
  approval: { approve: '按当前内容继续', revise: '按用户的意见重写', stop: '到此为止' },
  agreeCommands: (base) => `是否允许运行以下命令？它们在提交 ${base} 的副本中运行，不含未提交的改动。`,
  agreement: { agree: '运行', reread: '在 .ripplegate.yaml 中设置 delivery.commands 后重新询问', stop: '到此为止' },
  widen: (reason) => `生成者请求超出设计的范围，理由：${reason}`,
  needs: { files: '要修改的文件', entryPoints: '要触达的入口', findings: '要忽略的发现' },
  widening: { allow: '允许', refuse: '不允许' },
  sign: (id, text, how, branch) => `${id} 无法用测试检查：${text}\n请在 ${branch} 上检查：${how}`,
  signing: { sign: '用户已检查，符合', fails: '不符合', skip: '保持未验证' },
  results: {
    planned: '已计划',
    built: '已实现',
    passed: '通过',
    failed: '失败',
    unverified: '未验证',
    signed: '已签署',
    stale: '已过期',
  },
  waivers: {
    edited: '已冻结的测试被修改或删除',
    dropped: '原先通过的测试被跳过或不再运行',
    amended: '约定的验证方式被更改',
    passesOnBase: '测试无需在基线上失败',
    untested: '验收标准没有对应的测试',
    unproved: '去掉变更后测试无法运行',
    explained: '文件看起来未完成',
    widened: '修改了设计之外的文件',
    unrepaired: '修复没有做任何改动',
  },
  byHand: (how) => `人工检查：${how}`,
  alsoOnBase: (test) => `${test}（无需在基线上失败）`,
  usage: (phase, seconds, tokens) => `${phase}：${seconds} 秒${tokens ? `，${tokens} 个 token` : ''}`,
  commits: (base, head, byUser) =>
    `从 \`${base}\` 到 \`${head}\`。${byUser ? 'PRD 和设计已由人批准。' : '无人值守运行，文档未经人批准。'}`,
  columns: ['验收标准', '任务', '提交', '测试', '结果'],
  entryPointKeys: 'Change：预期改变行为。Keep：可以触达，但行为不变。Avoid：不得触达。',
  headings: {
    assumptions: '假设',
    outOfScope: '不在范围内',
    entryPoints: '入口',
    reached: '计划中的修改会触达的入口（计算所得）',
    tests: '测试',
    report: (slug) => `交付报告：${slug}`,
    waivers: '经评估者同意而通过',
    granted: '用户在设计之外额外允许',
    failing: '交付之前就已失败的测试',
    review: '风险评审',
    usage: '耗时与 token',
  },
};

export const DELIVERY_MESSAGES = { en, zh };
