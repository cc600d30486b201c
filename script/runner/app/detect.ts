import type { Snapshot } from '../../change/snapshot.ts';
import { wrapperOr } from '../commands.ts';

const NODE_SERVER = /"(express|fastify|koa|hono|next|nuxt|react-scripts|@nestjs\/core|@hapi\/hapi)"\s*:/;
const SPRING_WEB = /spring-boot-starter-web/;

/** The command that serves the project on `$PORT`, if it is plainly an app. */
export function detectStart(project: Snapshot): string | undefined {
  const text = (path: string): string => project.text(path) ?? '';
  const [manifest, pom] = [text('package.json'), text('pom.xml')];
  if (SPRING_WEB.test(pom) && !pom.includes('<modules>'))
    return `${wrapperOr(project, 'mvnw', 'mvn')} -B spring-boot:run`;
  if (SPRING_WEB.test(text('build.gradle') + text('build.gradle.kts')))
    return `${wrapperOr(project, 'gradlew', 'gradle')} bootRun --no-daemon`;
  if (project.blobs.has('manage.py'))
    return 'python3 manage.py migrate && python3 manage.py runserver --noreload $PORT';
  const startsServer = NODE_SERVER.test(manifest) || /"start"\s*:\s*"[^"]*\bserver?\b/.test(manifest);
  if (/"start"\s*:/.test(manifest) && startsServer) return 'npm start';
  const isVite = /"vite"\s*:/.test(manifest) && project.blobs.has('index.html');
  return isVite ? 'npx --no-install vite --port $PORT --strictPort' : undefined;
}
