// Java's facts for the rules of `check`.
import type { Analyser, Declaration } from '../../analyser.ts';
import { JavaDeclaration } from '../../languages/java/declaration.ts';
import { JavaMethod } from '../../languages/java/method.ts';
import { contractOf } from './contracts/contract.ts';
import { unfilledInjections, unfilledReferences } from './dangling/beans.ts';
import { danglingCalls } from './dangling/calls.ts';
import { danglingClassUses } from './dangling/classes.ts';
import { expressionsWithoutBean, expressionsWithoutMethod } from './dangling/expressions.ts';
import { danglingFieldUses } from './dangling/fields.ts';
import { brokenImplementations } from './dangling/implementations.ts';
import { lostBeans } from './dangling/lost-beans.ts';
import { lostMembers } from './dangling/lost-members.ts';
import { unsetFields } from './dangling/unset-fields.ts';
import { accessRulesIn } from './safeguards/access-rules.ts';
import { guardsOf } from './safeguards/guards.ts';
import { transactionsOf } from './safeguards/transactions.ts';
import { testCommands } from './tests/commands.ts';
import { isMockedIn } from './tests/mocks.ts';
import { isTest, testUsers } from './tests/users.ts';

const isMethod = (declaration: Declaration): declaration is JavaMethod => declaration instanceof JavaMethod;

export const javaGate: Analyser = {
  danglingUses: (seeds, sides) => {
    const [lost, beans] = [lostMembers(seeds, sides), lostBeans(seeds, sides)];
    return [
      ...lost.flatMap(danglingCalls),
      ...lost.flatMap(danglingFieldUses),
      ...brokenImplementations(seeds, lost),
      ...danglingClassUses(seeds, sides),
      ...unfilledInjections(beans, sides),
      ...unsetFields(seeds, sides),
      ...beans.flatMap((bean) => unfilledReferences(bean, sides)),
      ...beans.flatMap((bean) => expressionsWithoutBean(bean, sides.head)),
      ...lost.flatMap(expressionsWithoutMethod),
    ];
  },
  contractOf: (handler) => (isMethod(handler) ? contractOf(handler) : undefined),

  safeguardsOf: (method) =>
    isMethod(method) && !method.generated ? [...guardsOf(method), ...transactionsOf(method)] : [],
  accessRulesIn,
  testUsers: (declaration) => (declaration instanceof JavaDeclaration ? testUsers(declaration) : []),
  isMockedIn: (file, declaration) => isMethod(declaration) && isMockedIn(file, declaration),
  testName: (method) =>
    isMethod(method) && isTest(method) ? `${method.cls.nestedName.replaceAll('.', '$')}#${method.name}` : undefined,
  testCommands: (tests) => testCommands(tests.filter(isMethod)),
};
