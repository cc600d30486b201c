// Files are given as in reach.ts.
import { checkChange } from '../../script/check/check.ts';
import { changeOf } from './reach.ts';

export async function checkOf(files, request = {}) {
  return checkChange(await changeOf(files), request);
}

/** Each finding as `high dangling-caller Orders.java:7`. */
export function summaryOf({ findings }) {
  return findings.map(({ severity, rule, file, line }) => `${severity} ${rule} ${file.split('/').at(-1)}:${line}`);
}

export async function findingsOf(files, request = {}) {
  return summaryOf(await checkOf(files, request));
}
