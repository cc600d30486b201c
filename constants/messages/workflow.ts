const en = {
  roundsSpent: (step: string, outcome: string, taken: number, rounds: number) => ({
    text: `The step "${step}" has ended with "${outcome}" ${taken} times, which spends its rounds. Go on?`,
    choices: { continue: `allow ${rounds} more`, stop: 'end the run as failed' },
  }),
  timeSpent: (spent: number, minutes: number) => ({
    text: `This part of the run has worked for ${spent} minutes, which spends its time. Go on?`,
    choices: { continue: `allow ${minutes} minutes more`, stop: 'end the run as failed' },
  }),
};

const zh: typeof en = {
  roundsSpent: (step, outcome, taken, rounds) => ({
    text: `步骤“${step}”已 ${taken} 次以“${outcome}”结束，轮次已用完。是否继续？`,
    choices: { continue: `再允许 ${rounds} 轮`, stop: '以失败结束本次运行' },
  }),
  timeSpent: (spent, minutes) => ({
    text: `本阶段已工作 ${spent} 分钟，时间预算已用完。是否继续？`,
    choices: { continue: `再允许 ${minutes} 分钟`, stop: '以失败结束本次运行' },
  }),
};

export const WORKFLOW_MESSAGES = { en, zh };
