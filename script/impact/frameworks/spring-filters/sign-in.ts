// Code that a security library calls when the application asks it to sign a user in.
import type { Link } from '../../analyser.ts';
import { callsNamed } from '../../languages/java/mentions.ts';
import type { JavaMethod } from '../../languages/java/method.ts';
import { holderOf } from '../../languages/java/places.ts';
import { isVague } from '../../languages/java/types.ts';
import { shareContext } from '../spring-beans/applications.ts';
import { extendsLibrary } from './callbacks.ts';

const SIGN_INS = [
  {
    methods: /^(loadUserByUsername|authenticate|retrieveUser|additionalAuthenticationChecks)$/,
    of: /(UserDetailsService|AuthenticationProvider)$/,
    call: 'authenticate',
    receiver: /AuthenticationManager$/,
  },
  {
    methods: /^(doGetAuthenticationInfo|doCredentialsMatch)$/,
    of: /(Realm|CredentialsMatcher)$/,
    call: 'login',
    receiver: /Subject$/,
  },
];

export function signInLinks({ name, cls, file }: JavaMethod): Link[] {
  const signIn = SIGN_INS.find(({ methods, of }) => methods.test(name) && extendsLibrary(cls, of));
  if (!signIn) return [];
  return callsNamed(file.codebase, signIn.call)
    .filter(
      ({ receiver, targets }) => targets.length === 0 && (isVague(receiver) || signIn.receiver.test(receiver.name)),
    )
    .flatMap(({ node }) => {
      const to = shareContext(file, node.file) ? holderOf(node) : undefined;
      return to ? { to, link: 'config', confidence: 'likely', line: node.line } : [];
    });
}
