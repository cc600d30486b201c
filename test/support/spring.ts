/** A Maven module that starts as a Spring Boot application. */
export function application(name, dependencies = [], settings = 'server.port: 8080') {
  const required = dependencies.map((each) => `<dependency><artifactId>${each}</artifactId></dependency>`).join('');
  return {
    [`${name}/pom.xml`]: `<project><artifactId>${name}</artifactId><dependencies>${required}</dependencies></project>`,
    [`${name}/src/main/java/${name}/App.java`]: `package ${name}; @SpringBootApplication class App {}`,
    [`${name}/src/main/resources/application.yml`]: settings,
  };
}

export function xmlContext(content) {
  const text = `<beans xmlns="http://www.springframework.org/schema/beans">\n${content}\n</beans>`;
  return { 'src/main/resources/context.xml': text };
}
