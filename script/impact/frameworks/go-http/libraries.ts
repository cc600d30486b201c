// How each router library spells the same few things.

/** A method that registers a handler. Without `verb`, the verb is the first argument. */
interface Registration {
  verb?: string;
  /** A router that is passed as the handler sees paths without the pattern. */
  stripsPath?: boolean;
  /** It takes no path, and serves whatever no route does. */
  isFallback?: boolean;
}

export interface Library {
  /** Matches the start of its qualified names. */
  path: RegExp;
  /** The functions that make a router, and the types of routers. */
  routers: RegExp;
  registrations: Record<string, Registration>;
  /** The methods that give a router within another, and whether their first argument is a prefix. */
  groups: Record<string, { hasPrefix: boolean }>;
  /** `Use` affects only what is registered after it. */
  isOrdered?: boolean;
  /** A group's route `/` is served without the slash too. */
  isSlashOptional?: boolean;
  /** The handler comes before a route's middleware, not after it. */
  isHandlerFirst?: boolean;
}

const VERBS = ['Get', 'Post', 'Put', 'Patch', 'Delete', 'Head', 'Options'];
const CAPITALISED = Object.fromEntries(VERBS.map((name) => [name, { verb: name.toUpperCase() }]));
const UPPER_CASE = Object.fromEntries(VERBS.map((name) => [name.toUpperCase(), { verb: name.toUpperCase() }]));
const ANY = { verb: 'ANY' };
const FALLBACK = { ...ANY, isFallback: true };
const [PREFIXED, PLAIN] = [{ hasPrefix: true }, { hasPrefix: false }];

export const NET_HTTP: Library = {
  path: /^net\/http\b/,
  routers: /\.(New)?ServeMux$|\.DefaultServeMux$/,
  registrations: { Handle: ANY, HandleFunc: ANY },
  groups: {},
};

export const LIBRARIES: Library[] = [
  NET_HTTP,
  {
    path: /^github\.com\/gin-gonic\/gin\b/,
    routers: /\.(New|Default|Engine|RouterGroup|IRouter|IRoutes)$/,
    registrations: { ...UPPER_CASE, Any: ANY, Handle: {}, Match: {}, NoRoute: FALLBACK, NoMethod: FALLBACK },
    groups: { Group: PREFIXED },
    isOrdered: true,
  },
  {
    path: /^github\.com\/(go-chi|pressly)\/chi\b/,
    routers: /\.(New)?(Router|Mux)$/,
    registrations: {
      ...CAPITALISED,
      Handle: ANY,
      HandleFunc: ANY,
      Method: {},
      MethodFunc: {},
      Mount: { ...ANY, stripsPath: true },
    },
    groups: { Route: PREFIXED, Group: PLAIN, With: PLAIN },
    isSlashOptional: true,
  },
  {
    path: /^github\.com\/labstack\/echo\b/,
    routers: /\.(New|Echo|Group)$/,
    registrations: { ...UPPER_CASE, Any: ANY, Add: {}, Match: {} },
    groups: { Group: PREFIXED },
    isHandlerFirst: true,
  },
  {
    path: /^github\.com\/gorilla\/mux\b/,
    routers: /\.(New)?Router$/,
    registrations: { Handle: ANY, HandleFunc: ANY },
    groups: { PathPrefix: PREFIXED, Subrouter: PLAIN, StrictSlash: PLAIN },
  },
];
