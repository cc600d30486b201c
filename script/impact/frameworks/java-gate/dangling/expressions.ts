// Expressions such as `@rights.allow(#id)` that name a lost bean or method. They compile, and fail at each call.
import type { Declaration } from '../../../analyser.ts';
import type { Codebase } from '../../../codebase.ts';
import type { DanglingUse } from '../../../gate-facts.ts';
import { filesMentioning } from '../../../languages/java/class-search.ts';
import { hierarchyOf } from '../../../languages/java/members.ts';
import { unitOf } from '../../../languages/java/unit.ts';
import type { SourceFile } from '../../../source-file.ts';
import { type Bean, beansOfType } from '../../spring-beans/beans.ts';
import { beansNamed } from './lost-beans.ts';
import { confidenceOfLoss, type Lost } from './lost-members.ts';

interface BeanCall {
  file: SourceFile;
  line: number;
  bean: string;
  method: string;
}

const BEAN_CALL = /(?<!\w)@([a-zA-Z]\w*)\??\.(\w+)\(/g;

function callsWith(word: string, codebase: Codebase): BeanCall[] {
  return filesMentioning(codebase, word).flatMap((file) =>
    [...file.text.matchAll(BEAN_CALL)].flatMap(({ 1: bean = '', 2: method = '', index }) =>
      [bean, method].includes(word) && unitOf(file).root.at(index).type.includes('string')
        ? { file, line: file.lineAt(index), bean, method }
        : [],
    ),
  );
}

/** One for each file, at its first use. */
function usesAmong(calls: BeanCall[], declaration: Declaration, cause: DanglingUse['cause']): DanglingUse[] {
  return calls
    .filter((call, at) => calls[at - 1]?.file !== call.file)
    .map(({ file, line }) => ({ declaration, cause, file, line }));
}

export function expressionsWithoutBean({ declaration, names }: Bean, head: Codebase): DanglingUse[] {
  const calls = names.flatMap((name) => callsWith(name, head).filter(({ bean }) => bean === name));
  return usesAmong(calls, declaration, 'bean').filter(({ file }) =>
    calls.some((call) => call.file === file && beansNamed(call.bean, file).length === 0),
  );
}

export function expressionsWithoutMethod(lost: Lost): DanglingUse[] {
  const { member, heir } = lost;
  const lacksIt = ({ type: { cls } }: Bean): boolean =>
    !!cls && hierarchyOf(cls).every((each) => each.methodsNamed(member.name).length === 0);
  const calls = (member.has('private') ? [] : callsWith(member.name, heir.file.codebase)).filter(
    (call) => call.method === member.name,
  );
  const broken = calls.filter((call) =>
    beansOfType(heir).some((bean) => bean.names.includes(call.bean) && lacksIt(bean)),
  );
  return usesAmong(broken, member, 'deleted').map((use) => ({ ...use, confidence: confidenceOfLoss(lost) }));
}
