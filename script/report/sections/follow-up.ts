import type { ReportMessages } from '../../../constants/messages/report.ts';
import type { ChangedFile } from '../../base/results.ts';
import { type Block, code, type Item, list, paragraph, present, type Section } from '../document.ts';
import { splitWide } from '../groups.ts';
import { entryName, type Location, locationOf } from '../names.ts';
import { type Result, rankedEntryPoints } from '../result.ts';

/** What to test, what was not seen, and what was looked at. */
export function followUpSections(result: Result, say: ReportMessages): Section[] {
  const { blindSpots, review, dependencies, files } = result;
  const section = (title: string, items: Item[]): Section | false =>
    items.length > 0 && { title: say.counted(title, items.length), blocks: [list(items)] };
  const explained = (place: Location & { reason: string }): Item => ({
    text: [code(locationOf(place, say)), say.labelled(''), place.reason],
  });
  const failed = (review?.failedTasks ?? []).map(({ task, files: paths, problems }) => ({
    text: [code(task), say.labelled(''), code(paths.join(', '))],
    details: [list(problems.map((problem) => ({ text: [problem] })))],
  }));
  const versions = dependencies.map(({ file, name, from = say.absent, to = say.absent }) => ({
    text: [code(name), ` ${from} → ${to} · `, code(file)],
  }));
  const analysed = files.filter(({ filtered }) => !filtered).map((file) => fileItem(file, say));
  const filtered = files.flatMap(({ path, filtered: reason }) => (reason ? [explained({ file: path, reason })] : []));
  return present([
    testSection(result, say),
    section(say.blindSpots, blindSpots.map(explained)),
    section(say.failedTasks, failed),
    section(say.notReviewed, (review?.notReviewed ?? []).map(explained)),
    section(say.dependencies, versions),
    section(say.changedFiles, analysed),
    section(say.filteredFiles, filtered),
  ]);
}

function testSection(result: Result, say: ReportMessages): Section | false {
  const { tests = [], commands = [] } = result.tests ?? {};
  const titled = (title: string, items: Item[], total = items.length): Block[] =>
    total > 0 ? [paragraph(say.labelled(say.counted(title, total))), list(items)] : [];
  const untested = rankedEntryPoints(result).filter(({ tested }) => tested === false);
  const { wide, narrow } = splitWide(untested, result.wide);
  const untestedItems = [
    ...narrow.map((entry) => ({ text: [code(entryName(entry))] })),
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
    ...titled(say.untested, untestedItems, untested.length),
  ]);
  return blocks.length > 0 && { title: say.whatToTest, blocks };
}

export function filePath({ path, oldPath }: ChangedFile): string {
  return oldPath ? `${oldPath} → ${path}` : path;
}

export function fileState({ status, content, slices }: ChangedFile, say: ReportMessages): string {
  const total = (side: 'added' | 'removed'): number => slices.reduce((sum, slice) => sum + slice[side], 0);
  const lines = slices.length > 0 && `+${total('added')} −${total('removed')}`;
  return present([say.statuses[status], say.contents[content], lines]).join(' ');
}

function fileItem(file: ChangedFile, say: ReportMessages): Item {
  return { text: [code(filePath(file)), say.labelled(''), fileState(file, say)] };
}
