// Customs of JavaScript libraries that the resolution of names relies on.

/** Members that are written under one of these names are used without it, as in `store.login` for `actions.login`. */
export const MEMBER_GROUPS = ['prototype', 'actions', 'getters', 'methods', 'statics'];

/** Calls that give back the members of the object that they get, or that their callback returns, and run none of them. */
export const TRANSPARENT_CALLS = [
  'freeze',
  'seal',
  'defineStore',
  'storeToRefs',
  'reactive',
  'readonly',
  'toRefs',
  'useMemo',
];

export const AUTO_IMPORTS = {
  packages: ['nuxt', 'unplugin-auto-import'],
  folders: /(^|\/)(composables|hooks|stores|utils)\//,
};

/** Calls that wrap a callback without running it, so that only those who use the result are affected by it. */
export const LAZY_CALLS = ['useCallback', 'useMutation', 'computed', 'debounce', 'throttle'];

/** Decorators that only list the classes of a container. */
export const MODULE_DECORATORS = ['Module', 'NgModule'];

/** Calls that store their second argument as a member, under the name that the first gives. */
export const NAMING_CALLS = ['decorate', 'decorateRequest', 'decorateReply'];

export const GUARD_NAME =
  /auth(?!or(?!i[sz]))|guard|protect|permi(t|ssion)|role|admin|logged|login|signedin|jwt|token|scope|polic(y|ies)|acl\b|csrf|restrict/i;
export const NO_GUARD_NAME =
  /^api(bearer|basic|oauth|cookie)|limit|valid(at\w+)?$|validat(ion|or)|schema|optional|route[rs]?$|controller/i;
/** Decorators that exempt a handler from its application's guards. */
export const OPENING_NAME = /^(Is)?Public(Route)?$|^(Skip|No)(Jwt)?Auth|^AllowAnon|^Unprotected$/;
