/** Bad usage or input. The message names the cause and the cure; the exit status is 2. */
export class InputError extends Error {}
