import type { Link } from '../../analyser.ts';
import type { JavaFramework } from '../../languages/java/extension.ts';
import { CONSTRUCTOR, JavaMethod } from '../../languages/java/method.ts';
import { accessorsOf } from './accessors.ts';
import { builderMethodsOf, builderNameOf } from './builder.ts';
import { constructorsOf } from './constructors.ts';

/** `build()` calls the constructor that takes every field, or the one that carries `@Builder`. */
function builderLinks(method: JavaMethod): Link[] {
  const name = method.isConstructor && method.arity > 0 ? builderNameOf(method.cls) : undefined;
  const builder = name ? method.cls.nested.find((cls) => cls.name === name) : undefined;
  const widest = builder && Math.max(...method.cls.methodsNamed(CONSTRUCTOR).map(({ arity }) => arity));
  const builds = method.arity === widest && !method.generated ? (builder?.methodsNamed('build') ?? []) : [];
  return builds.map((to) => ({ to, link: 'call', confidence: 'certain' }));
}

export const lombok: JavaFramework = {
  java: {
    generatedMethods: (cls) =>
      cls.file.text.includes('lombok') ? [...accessorsOf(cls), ...constructorsOf(cls), ...builderMethodsOf(cls)] : [],
    generatedClasses: (cls) => [builderNameOf(cls) ?? []].flat(),
  },
  linksFrom: (declaration) => (declaration instanceof JavaMethod ? builderLinks(declaration) : []),
};
