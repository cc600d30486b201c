import { stripVTControlCharacters } from 'node:util';
import { CREDENTIAL_NAME, MASK } from '../../constants/credentials.ts';
import { RUNNER_LIMITS } from '../../constants/runner.ts';
import { maskProse } from '../base/masking.ts';

const CREDENTIAL_VARIABLE = new RegExp(`${CREDENTIAL_NAME}$`, 'i');
const FOLDER_VARIABLE = /^(OLD)?PWD$/;

/**
 * What a project's process printed, fit for a prompt or a report. It inherits the user's environment,
 * and may print a credential from there without its name. Clip only after this, or a cut value is not recognised.
 */
export function maskOutput(text: string): string {
  const secrets = Object.entries(process.env)
    .flatMap(([name, value = '']) => (CREDENTIAL_VARIABLE.test(name) && !FOLDER_VARIABLE.test(name) ? value : []))
    .filter((value) => value.length >= RUNNER_LIMITS.secretCharacters)
    .sort((one, other) => other.length - one.length);
  return maskProse(secrets.reduce((rest, secret) => rest.replaceAll(secret, MASK), stripVTControlCharacters(text)));
}
