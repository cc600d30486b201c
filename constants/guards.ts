// How much a guard demands, told from its text in any language.

const SIGN_IN = [
  '(?:is)?(?:Fully)?Authenticated(?:OrReadOnly)?',
  'Requires(?:Authentication|User)|SaCheckLogin|authc|user',
  '(?:login|jwt)_required|LoginRequiredMixin|(?:get_)?current_?(?:active_)?user',
  'permitAll|true',
];

export const DEMANDS = {
  /** The whole text of a guard that every user who has signed in passes. */
  signIn: new RegExp(`^[@(\\s]*(?:${SIGN_IN.join('|')})[()\\s]*$`, 'i'),
  /** In the text of one that not every user passes. */
  privilege: /role|authorit|permi(?!tAll)|perms|admin|superuser|staff|Secured|PreAuthorize|denyAll|^access\(/i,
  /** A word in code that may make up for a weaker guard. */
  checkInCode: /role|authorit|permi(?!tAll)|admin|superuser|staff|owner|forbidden|denied|^40[13]$/i,
};

/** A line that puts a router into an application or another router. A comment is none. */
export const MOUNTING_LINE =
  /^\s*(?!#|\/\/|\*)\S*\b(include_router|register_blueprint|add_namespace|mount|use|register\w*|\w*route[rs]{0,2})\s*\(/i;

/** The controllers that a NestJS module serves, or the expression that gives them. */
export const MOUNTED_LIST = /\bcontrollers\s*:\s*\[?((?<=\[)[^\]]*|\w+)/g;
