// No jar is read, so the packages of a dependency are guessed from its name.

/** Words that say how a library is shipped, not what it is. */
const PACKAGING =
  /^(spring|boot\d*|cloud|starter|core|api|all|java|client|sdk|impl|bom|dependencies|parent|lib|jakarta|j|v?\d+)$/;
/** Groups that publish many unrelated libraries. */
const UMBRELLA =
  /^(com\.(alibaba|aliyun|google|github)|org\.apache(\.commons)?|org\.springframework(\.boot|\.cloud)?)$/;
const UNLIKE_THEIR_NAME: Record<string, string[]> = {
  'com.google.guava:guava': ['com.google.common'],
  'com.alibaba:easyexcel': ['com.alibaba.excel'],
  'org.apache.httpcomponents:httpclient': ['org.apache.http'],
  'org.apache.httpcomponents.client5:httpclient5': ['org.apache.hc'],
  'org.springdoc:springdoc-openapi-starter-webmvc-ui': ['org.springdoc', 'io.swagger'],
  'org.mybatis:mybatis': ['org.apache.ibatis'],
  'org.mybatis.spring.boot:mybatis-spring-boot-starter': ['org.apache.ibatis', 'org.mybatis'],
  'org.springframework.boot:spring-boot-starter-validation': ['javax.validation', 'jakarta.validation'],
  'org.springframework.boot:spring-boot-starter-aop': ['org.aspectj', 'org.springframework.aop'],
  'org.springframework.cloud:spring-cloud-dependencies': ['org.springframework.cloud'],
};

/** Of the imported packages, those that the dependency probably supplies. */
export function packagesOf(name: string, isPlatform: boolean, imported: string[]): string[] {
  const [group = '', artifact = ''] = name.split(':');
  const below = (...prefixes: string[]): string[] =>
    imported.filter((each) => prefixes.some((prefix) => `${each}.`.startsWith(`${prefix}.`)));
  const known = UNLIKE_THEIR_NAME[name];
  if (known) return below(...known);
  if (isPlatform) return below(group.replace(/^(org\.springframework)\.boot$/, '$1'));
  const words = artifact.split(/[-.]/).filter((word) => !PACKAGING.test(word));
  const groupWords = group.split(/[-.]/);
  const telling = words.filter((word) => !groupWords.includes(word));
  const holding = (packages: string[], wanted: string[]): string[] =>
    wanted.length === 0 ? [] : packages.filter((each) => wanted.every((word) => each.split('.').includes(word)));
  const vendor = group.split('.').slice(0, 2).join('.');
  const guesses = [
    [...holding(below(vendor), words), ...(UMBRELLA.test(group) ? [] : below(group))],
    holding(imported, words).filter(
      (each) =>
        telling.length === 0 ||
        !UMBRELLA.test(group) ||
        each
          .split('.')
          .slice(0, 3)
          .includes(words[0] as string),
    ),
    UMBRELLA.test(vendor) ? [] : holding(below(vendor), telling.slice(0, 1)),
    // As `io.springfox` for `springfox.documentation`, and `com.squareup.okhttp3` for `okhttp3`.
    UMBRELLA.test(group) ? [] : below(groupWords.at(-1) as string),
  ];
  return guesses.find((packages) => packages.length > 0) ?? [];
}
