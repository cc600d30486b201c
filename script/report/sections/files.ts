import type { ReportMessages } from '../../../constants/messages/report.ts';
import { groupBy, unique } from '../../base/collections.ts';
import type { ChangedFile, PathStep } from '../../base/results.ts';
import { code, type Item, listSection, present, type Section } from '../document.ts';
import { firstNames } from '../names.ts';
import type { Result } from '../result.ts';

export function changedFilesSection({ files, changed }: Result, say: ReportMessages): Section | undefined {
  const changedIn = groupBy(changed, ({ file }) => file);
  const items = files
    .filter(({ filtered }) => !filtered)
    .map((file) => fileItem(file, changedIn.get(file.path) ?? [], say));
  return listSection(say.changedFiles, items, say, true);
}

export function filePath({ path, oldPath }: ChangedFile): string {
  return oldPath ? `${oldPath} → ${path}` : path;
}

export function fileState({ status, content, slices }: ChangedFile, say: ReportMessages): string {
  const total = (side: 'added' | 'removed'): number => slices.reduce((sum, slice) => sum + slice[side], 0);
  const lines = slices.length > 0 && `+${total('added')} −${total('removed')}`;
  return present([say.statuses[status], say.contents[content], lines]).join(' ');
}

function fileItem(file: ChangedFile, declarations: PathStep[], say: ReportMessages): Item {
  const names =
    file.status === 'modified' || file.status === 'renamed' ? unique(declarations.map(({ name }) => name)) : [];
  const named = names.length > 0 ? [' · ', ...firstNames(names, say)] : [];
  return { text: [code(filePath(file)), say.labelled(''), fileState(file, say), ...named] };
}
