// Methods that the framework calls around a request.
import type { Link } from '../../analyser.ts';
import { annotationsCalled } from '../../languages/java/annotations.ts';
import type { JavaClass } from '../../languages/java/class.ts';
import { implementationIn, subclassesOf } from '../../languages/java/members.ts';
import { CONSTRUCTOR, type JavaMethod } from '../../languages/java/method.ts';
import { isSubclass, libraryAncestors } from '../../languages/java/types.ts';
import { callersOf } from '../../languages/java/uses.ts';
import { isBean } from '../spring-beans/beans.ts';
import { handlersAround } from '../spring-web/handlers.ts';
import { registrationsOf } from './registrations.ts';
import { fromServletPattern, linksToHandlers, linksWithin, type Scope } from './scope.ts';

interface Callback {
  methods: RegExp;
  /** The library's supertype. */
  of: RegExp;
  /** Being a bean is not enough. */
  needsRegistration?: boolean;
}

const CALLBACKS: Callback[] = [
  {
    methods: /^(doFilter|doFilterInternal|shouldNotFilter|attemptAuthentication|(un)?successfulAuthentication)$/,
    of: /Filter(Bean)?$|SecurityInterceptor$/,
  },
  { methods: /^(preHandle|onPreHandle|isAccessAllowed|onAccessDenied|executeLogin|createToken)$/, of: /Filter$/ },
  { methods: /^filter$/, of: /\bWebFilter$/ },
  {
    methods: /^(preHandle|postHandle|afterCompletion)$/,
    of: /(Handler|WebRequest)Interceptor(Adapter)?$/,
    needsRegistration: true,
  },
  {
    methods: /^(resolveException|doResolveException|handle|getErrorAttributes)$/,
    of: /ExceptionResolver$|WebExceptionHandler$|ErrorAttributes$/,
  },
  { methods: /^(supportsReturnType|handleReturnValue)$/, of: /ReturnValueHandler$/ },
  {
    methods: /^(commence|handle|decide|vote|check|getAttributes)$/,
    of: /(AuthenticationEntryPoint|AccessDeniedHandler|AccessDecision(Manager|Voter)|AuthorizationManager|SecurityMetadataSource)$/,
  },
  { methods: /^doGetAuthorizationInfo$/, of: /Realm$/ },
];

export function extendsLibrary(cls: JavaClass, name: RegExp): boolean {
  return libraryAncestors(cls).some((type) => name.test(type.name));
}

function scopesOf(cls: JavaClass, { needsRegistration }: Callback): Scope[] {
  const registered = registrationsOf(cls.file.codebase).filter(
    (each) => each.cls && (each.cls === cls || (each.cls.isAbstract && isSubclass(cls, each.cls))),
  );
  const annotated = annotationsCalled(cls, 'WebFilter').map((annotation) => ({
    file: cls.file,
    include: annotation.strings('value', 'urlPatterns').map(fromServletPattern),
  }));
  const scopes = [...registered, ...annotated];
  return scopes.length === 0 && !needsRegistration && isBean(cls) ? [{ file: cls.file }] : scopes;
}

/** Handed to the framework in a way that is not followed, as in a list or a map. */
function isCreated(cls: JavaClass): boolean {
  return cls
    .methodsNamed(CONSTRUCTOR)
    .some((creation) => callersOf(creation).some(({ node }) => node.type === 'object_creation_expression'));
}

export function callbackLinks(method: JavaMethod): Link[] {
  const callback = CALLBACKS.find(({ methods, of }) => methods.test(method.name) && extendsLibrary(method.cls, of));
  if (!callback) return [];
  return [method.cls, ...subclassesOf(method.cls)]
    .filter((cls) => !cls.isAbstract && implementationIn(cls, method) === method)
    .flatMap((cls) => {
      const scopes = scopesOf(cls, callback);
      if (scopes.length > 0) return scopes.flatMap((scope) => linksWithin(scope, cls.name));
      return linksToHandlers(handlersAround(cls.file), cls.name, isCreated(cls) ? 'likely' : 'possible');
    });
}
