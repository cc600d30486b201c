// Servlets, mapped by annotation, in web.xml or by a registration bean.

import type { Analyser, EntryFact } from '../../analyser.ts';
import { annotationsCalled } from '../../languages/java/annotations.ts';
import type { JavaClass } from '../../languages/java/class.ts';
import { constantOf } from '../../languages/java/constants.ts';
import type { JavaMethod } from '../../languages/java/method.ts';
import { argumentsOf, calledName } from '../../languages/java/nodes.ts';
import { mentionsOfClass } from '../../languages/java/uses.ts';
import { elementsAt, textAt, xmlOf } from '../../xml.ts';
import { entryMethods } from '../services/entry-methods.ts';
import { serviceOf } from '../services/identity.ts';
import { type Callback, classesCalledBack } from '../services/library-types.ts';
import { shareContext } from '../spring-beans/applications.ts';
import { joinPaths } from '../spring-web/routes.ts';
import { socketFacts } from './sockets.ts';

const SERVLET: Callback = {
  from: /servlet/,
  names: ['HttpServlet', 'GenericServlet', 'Servlet', 'HttpServletBean'],
  methods: ['service', 'doGet', 'doPost', 'doPut', 'doDelete', 'doPatch', 'doHead', 'doOptions', 'doTrace'],
};
const DESCRIPTOR = /(^|\/)web(-fragment)?\.xml$/;

function describedPatterns({ file, name, qualifiedName }: JavaClass): string[] {
  return file.codebase
    .search(DESCRIPTOR, name)
    .filter((descriptor) => shareContext(descriptor, file))
    .flatMap((descriptor) => {
      const { root } = xmlOf(descriptor);
      const names = elementsAt(root, 'servlet')
        .filter((servlet) => textAt(servlet, 'servlet-class')?.replaceAll('$', '.') === qualifiedName)
        .map((servlet) => textAt(servlet, 'servlet-name'));
      return elementsAt(root, 'servlet-mapping')
        .filter((mapping) => names.includes(textAt(mapping, 'servlet-name')))
        .flatMap((mapping) => elementsAt(mapping, 'url-pattern').map((pattern) => textAt(pattern) ?? ''));
    });
}

function registeredPatterns(cls: JavaClass): string[] {
  return mentionsOfClass(cls)
    .flatMap(({ holder }) =>
      holder.cls && /Servlet(RegistrationBean|Holder)|addServlet/.test(holder.node.text)
        ? holder.node.descendants()
        : [],
    )
    .filter(
      (node) =>
        /^(add(Url)?Mappings?|addServlet)$/.test(calledName(node)) ||
        node.field('type')?.text.startsWith('ServletRegistrationBean'),
    )
    .flatMap(argumentsOf)
    .flatMap((argument) => constantOf(argument)?.match(/^[/*].*/) ?? []);
}

function servletFacts(method: JavaMethod): EntryFact[] {
  const verb = method.name === 'service' ? 'ANY' : method.name.slice('do'.length).toUpperCase();
  return (method.arity === 2 ? classesCalledBack(method, SERVLET) : []).map((cls) => {
    const annotated = annotationsCalled(cls, 'WebServlet').flatMap((each) => each.strings('value', 'urlPatterns'));
    const patterns = [...annotated, ...describedPatterns(cls), ...registeredPatterns(cls)];
    const unmapped = mentionsOfClass(cls).length > 0 ? 'likely' : 'possible';
    const labels = patterns.map(
      (pattern) => `${verb} ${joinPaths(serviceOf(cls.file).contextPaths[0] ?? '', pattern)}`,
    );
    return { kind: 'http', labels, confidence: labels.length > 0 ? 'certain' : unmapped };
  });
}

export const servlets: Analyser = {
  entryPoints: entryMethods((method) => [...servletFacts(method), ...socketFacts(method)]),
};
