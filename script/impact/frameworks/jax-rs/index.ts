import { oncePer } from '../../../base/collections.ts';
import type { Analyser, EntryFact } from '../../analyser.ts';
import { annotationsCalled } from '../../languages/java/annotations.ts';
import type { JavaClass } from '../../languages/java/class.ts';
import { classesMentioning } from '../../languages/java/class-search.ts';
import { hierarchyOf } from '../../languages/java/members.ts';
import type { JavaMethod } from '../../languages/java/method.ts';
import type { SourceFile } from '../../source-file.ts';
import { entryMethods } from '../services/entry-methods.ts';
import { serviceOf } from '../services/identity.ts';
import { classesRunning } from '../services/library-types.ts';
import { shareContext } from '../spring-beans/applications.ts';
import { settingValues } from '../spring-settings/values.ts';
import { joinPaths } from '../spring-web/routes.ts';
import { resourceMethodOf, resourceRoutes } from './routes.ts';

const PATH_SETTINGS = ['spring.jersey.application-path', 'quarkus.rest.path', 'quarkus.resteasy.path'];

const applicationPathOf = oncePer((file: SourceFile): string => {
  const annotated = classesMentioning(file.codebase, 'ApplicationPath')
    .filter((cls) => shareContext(cls.file, file))
    .flatMap((cls) => annotationsCalled(cls, 'ApplicationPath').flatMap((each) => each.strings('value')));
  const [path = ''] = [...PATH_SETTINGS.flatMap((key) => settingValues(key, file)), ...annotated];
  return joinPaths(serviceOf(file).contextPaths[0] ?? '', path.replace(/\*$/, ''));
});

const mayBeResource = oncePer((cls: JavaClass) =>
  hierarchyOf(cls).some(({ file }) => /@(GET|POST|PUT|DELETE|PATCH|HEAD|OPTIONS)\b/.test(file.text)),
);

function resourceFacts(method: JavaMethod): EntryFact[] {
  if (!mayBeResource(method.cls) || !resourceMethodOf(method)) return [];
  return classesRunning(method).map((cls) => ({
    kind: 'http',
    labels: resourceRoutes(method, cls).map(
      ({ verb, path }) => `${verb} ${joinPaths(applicationPathOf(cls.file), path).replace(/(?<=.)\/$/, '')}`,
    ),
  }));
}

export const jaxRs: Analyser = { entryPoints: entryMethods(resourceFacts) };
