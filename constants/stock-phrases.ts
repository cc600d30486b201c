const words = (text: string): Set<string> => new Set(text.trim().split(/\s+/));

/** Words that give a verdict and no reason. */
export const VERDICT_WORDS = words(`
  acceptable adequate analysed analyzed appropriate appropriately benign carefully checked clean concern concerning
  concerns confirmed considered correct correctly defect defects examined expected fine good great handled harmless
  impact impacted inspected intended issue issues lgtm minimal minor negligible ok okay problem problematic problems
  proper properly reasonable regression regressions reviewed risk risks risky safe safely sound standard straightforward
  tbd thoroughly todo trivial unaffected unchanged valid verified wrong
`);

/** Words that would fit any change. */
export const FILLER_WORDS = words(`
  a about adjusted adjustment adjusts affect affected affects after all also an and any anything appear appears applicable
  apply are area around as aspect at be been behave behaves behavior behaviour being block but by call caller callers calls
  can cause causes change changed changes code concurrency consistent context continue continues could data detected diff
  direction do does edit edited edits effect effects endpoint endpoints entry error errors everything existing file files
  follows for found from function functionality further general had handling has have here hunk i identified implementation in
  introduce introduced introduces is it its line lines logic look looked looks low made may messaging method might
  modification modifications modified modifies n near need needed needs no none normal normally not note noted nothing
  observed obvious of on or overall part path performance perspective point points pose poses possible potential practice
  practices present reached regarding related relevant remain remains respect review rollout same section security see seem
  seems seen should show shows side significant slice small so some something still terms tests that the there these this those
  to touched touches update updated updates usual was we well were which will with within without work works would
`);

export const CHINESE_VERDICTS =
  /问题|风险|影响|正常|正确|安全|合理|预期|检查|审查|审阅|评审|确认|核实|核对|隐患|良好|无误|通过|不变/g;

export const CHINESE_FILLER =
  /代码|逻辑|修改|改动|变更|更新|调整|发现|明显|任何|存在|符合|看起来|相关|方面|文件|方法|接口|入口|功能|行为|整体|仔细|潜在|引入|进行|保持|[的了已经未无没有不该此这本处均都也是对在和与及会个中后]/g;

/** A class of the kind that a project writes itself, with one of its methods. */
export const OWN_METHOD =
  /\b([A-Z]\w+(?:Controller|Service|ServiceImpl|Facade|Job|Task|Listener|Consumer|Mapper|Dao|Handler|Resource))[.#]([a-z]\w+)/g;
