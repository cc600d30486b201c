import picomatch from 'picomatch';
import { FILTER_RULES, PROJECT_FILTER_REASON } from '../../constants/filters.ts';
import { remember } from '../base/collections.ts';
import type { ChangedFile } from '../base/results.ts';
import type { Settings } from '../base/settings.ts';

const matchers = new Map<string, (path: string) => boolean>();

/** As in .gitignore, a pattern without a slash matches at any depth, and a folder covers all that it holds. */
function matches(pattern: string, path: string): boolean {
  return remember(matchers, pattern, () => {
    const trimmed = pattern.replaceAll('\\', '/').replace(/\/$/, '');
    const glob = trimmed.includes('/') ? trimmed.replace(/^\.?\//, '') : `**/${trimmed}`;
    return picomatch([glob, `${glob}/**`], { dot: true, nonegate: true });
  })(path);
}

export function filterReason(path: string, settings: Settings): string | undefined {
  if (settings.list('include', path).some((pattern) => matches(pattern, path))) return undefined;
  const own = settings.list('exclude', path).find(({ pattern }) => matches(pattern, path));
  if (own) return own.reason ?? PROJECT_FILTER_REASON[settings.language];
  return FILTER_RULES.find((rule) => rule.path.test(path))?.reason[settings.language];
}

/** Moving a source file to a filtered path must not hide that it left, so both of its paths have to be filtered. */
export function withFilterReason(file: ChangedFile, settings: Settings): ChangedFile {
  const filtered = filterReason(file.oldPath ?? file.path, settings) && filterReason(file.path, settings);
  return filtered ? { ...file, filtered } : file;
}
