// guard-removed, for the security configuration.
import type { CheckMessages } from '../../../constants/messages/check.ts';
import { unique } from '../../base/collections.ts';
import type { Declaration } from '../../impact/analyser.ts';
import type { Analysis } from '../../impact/analysis.ts';
import type { AccessRule } from '../../impact/gate-facts.ts';
import { type Draft, locationOf, nameOf } from '../draft.ts';
import { redefinedIn, versionsOf } from '../versions.ts';
import { isWeaker } from './demands.ts';
import { routesOf } from './routes.ts';

interface HeldRule extends AccessRule {
  holder: Declaration;
}

function rulesIn(holder: Declaration | undefined): HeldRule[] {
  const rules = holder?.file.codebase.analysers.flatMap((analyser) => analyser.accessRulesIn?.(holder) ?? []) ?? [];
  return rules.map((rule) => ({ ...rule, holder: holder as Declaration }));
}

function isWider(rule: AccessRule, other: AccessRule): boolean {
  const prefix = rule.pattern.replace(/\*\*$/, '');
  return (
    prefix !== rule.pattern && rule.pattern !== other.pattern && other.pattern.replace(/^\w+ /, '').startsWith(prefix)
  );
}

export function loosenedAccess(analysis: Analysis, say: CheckMessages): Draft[] {
  const versions = redefinedIn(analysis);
  const old = versions.flatMap(({ before }) => rulesIn(before));
  const current = versions.flatMap(({ after }) => rulesIn(after));
  // A project's first configuration opens nothing that was closed.
  const addedFiles = analysis.impact.files.filter(({ status }) => status === 'added').map(({ path }) => path);
  if (old.length === 0 && current.every(({ holder }) => addedFiles.includes(holder.file.path))) return [];
  const isIn = (rules: HeldRule[], { pattern, terms }: HeldRule): boolean =>
    rules.some((rule) => rule.pattern === pattern && rule.terms === terms);
  const draft = (rule: HeldRule, handlers: Declaration[], isSure: boolean, message: string): Draft => {
    const { after } = versionsOf(rule.holder, analysis);
    return {
      rule: 'guard-removed',
      severity: handlers.length === 0 ? 'low' : isSure ? 'high' : 'medium',
      ...(after && after !== rule.holder ? locationOf(after) : locationOf(rule.holder, rule.line)),
      message,
      entryPoints: unique(handlers.map((handler) => routesOf(handler)?.[0] ?? nameOf(handler))),
      subject: `${rule.pattern} ${rule.terms}`,
      code: (after ?? rule.holder).fingerprint,
    };
  };

  const opened = current.filter((rule) => !rule.terms && !isIn(old, rule));
  const openings = opened.flatMap((rule) => {
    // An open catch-all did not hold where a narrower rule stood.
    const closed = old.find(({ pattern, terms }) => terms && pattern === rule.pattern);
    const applied = old.filter((each) => !each.terms && !(closed && isWider(each, closed)));
    const wereOpen = new Set(applied.flatMap((each) => each.handlers()));
    const covered = rule.handlers().map((handler) => ({ handler, before: versionsOf(handler, analysis).before }));
    const exposed = covered.filter(({ before }) => !before || !wereOpen.has(before));
    if (covered.length > 0 && exposed.length === 0) return [];
    // Opening a route that the same change adds is a choice to look at, and no loss.
    const hadGuard = exposed.some(({ before }) => before);
    return [
      draft(
        rule,
        exposed.map(({ handler }) => handler),
        hadGuard,
        say.opened(rule.pattern),
      ),
    ];
  });
  const removals = old.flatMap((rule) => {
    if (!rule.terms || isIn(current, rule) || opened.some(({ pattern }) => pattern === rule.pattern)) return [];
    const stillCovered = new Set(current.flatMap((other) => (other.terms === rule.terms ? other.handlers() : [])));
    const remaining = rule.handlers().flatMap((handler) => versionsOf(handler, analysis).after ?? []);
    const exposed = remaining.filter((handler) => !stillCovered.has(handler));
    if (exposed.length === 0 && rule.handlers().length > 0) return [];
    const successors = current.filter((other) => other.terms && !isIn(old, other) && !isWeaker(other, rule));
    const covers = successors.map((other) => other.handlers());
    // A rule that seems to cover nothing may have a path that is not understood.
    const isReplaced = exposed.every((handler) => covers.some((each) => each.length === 0 || each.includes(handler)));
    return [draft(rule, exposed, !isReplaced, say.ruleRemoved(rule.pattern, rule.terms))];
  });
  return [...openings, ...removals];
}
