import type { ReportMessages } from '../../../constants/messages/report.ts';
import { REPORT_LIMITS } from '../../../constants/report-limits.ts';
import { groupBy } from '../../base/collections.ts';
import {
  type Block,
  code,
  type Item,
  list,
  listSection,
  paragraph,
  present,
  type Section,
  weightOf,
} from '../document.ts';
import { groupBySharedCaller, splitWide } from '../groups.ts';
import { entryName, firstNames, type Location, locationOf, stepName } from '../names.ts';
import { type Result, rankedEntryPoints } from '../result.ts';

/** What to test, and what was not seen. */
export function followUpSections(result: Result, say: ReportMessages): Section[] {
  const { blindSpots, review, dependencies, files } = result;
  const failed = (review?.failedTasks ?? []).map(({ task, files: paths, problems }) => ({
    text: [code(task), say.labelled(''), code(paths.join(', '))],
    details: [list(problems.map((problem) => ({ text: [problem] })))],
  }));
  const versions = dependencies.map(({ file, name, from = say.absent, to = say.absent }) => ({
    text: [code(name), ` ${from} → ${to} · `, code(file)],
  }));
  const filtered = files.flatMap(({ path, filtered: reason }) => (reason ? [{ file: path, reason }] : []));
  return present([
    testSection(result, say),
    listSection(say.blindSpots, explained(blindSpots, say), say),
    listSection(say.failedTasks, failed, say),
    listSection(say.notReviewed, explained(review?.notReviewed ?? [], say), say),
    listSection(say.dependencies, versions, say),
    listSection(say.filteredFiles, explained(filtered, say), say, true),
  ]);
}

/** A reason that many places share is given once. */
function explained(places: (Location & { reason: string })[], say: ReportMessages): Item[] {
  return [...groupBy(places, ({ reason }) => reason)].flatMap(([reason, members]): Item[] => {
    const items = members.map((place) => ({ text: [code(locationOf(place, say))] }));
    if (items.length < REPORT_LIMITS.sharedReason)
      return items.map(({ text }) => ({ text: [...text, say.labelled(''), reason] }));
    return [{ text: [say.counted(reason, items.length)], details: [list(items)], weight: items.length }];
  });
}

function testSection(result: Result, say: ReportMessages): Section | false {
  const { tests = [], commands = [] } = result.tests ?? {};
  const titled = (title: string, items: Item[]): Block[] =>
    items.length > 0 ? [paragraph(say.labelled(say.counted(title, weightOf(items)))), list(items)] : [];
  const untested = rankedEntryPoints(result).filter(({ tested }) => tested === false);
  const { wide, narrow } = splitWide(untested, result.wide);
  const untestedItems = [
    ...groupBySharedCaller(narrow).flatMap(({ shared: [caller], members }): Item[] => {
      const names = members.map(entryName);
      if (!caller || names.length <= REPORT_LIMITS.names) return names.map((name) => ({ text: [code(name)] }));
      const text = [
        ...say.sharedCaller(names.length, code(stepName(caller))),
        say.labelled(''),
        ...firstNames(names, say),
      ];
      return [{ text, weight: names.length }];
    }),
    ...wide.map(({ reach, members: { length } }) => ({
      text: say.sharedCaller(length, code(reach.through)),
      weight: length,
    })),
  ];
  const advice = (result.review?.retest ?? []).map((text) => ({ text: [text] }));
  const blocks = present<Block>([
    tests.length > 0 && paragraph(say.reachingTests(tests.length)),
    commands.length > 0 && { kind: 'code', text: commands.join('\n') },
    ...titled(say.retest, advice),
    ...titled(say.untested, untestedItems),
  ]);
  return blocks.length > 0 && { title: say.whatToTest, blocks };
}
