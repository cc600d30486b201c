/** Changed files that are listed, but neither analysed nor reviewed. `include:` in the settings overrides these. */
export interface FilterRule {
  reason: { en: string; zh: string };
  /** Matched against the path from the repository's root. */
  path: RegExp;
  /** Only people read or look at such a file, so the headless recipe lets it through unreviewed. */
  isDocumentation?: boolean;
}

// A package may well be called `build` or `vendor`, so folder rules never apply below `src/`.
const outsideSources = (pattern: string): RegExp => new RegExp(`^(?!(.*/)?src/)(.*/)?${pattern}`, 'i');

export const FILTER_RULES: FilterRule[] = [
  {
    reason: { en: 'lock file', zh: '锁文件' },
    path: /(^|\/)(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|go\.sum|[^/]+\.lock|gradle\.lockfile)$/,
  },
  { reason: { en: 'third-party code', zh: '第三方代码' }, path: /(^|\/)(node_modules|bower_components)\// },
  {
    reason: { en: 'build output', zh: '构建产物' },
    path: outsideSources('(target|build)/(classes|test-classes|generated[^/]*|libs|reports|surefire-reports|tmp)/'),
  },
  { reason: { en: 'minified or source map', zh: '压缩文件或源码映射' }, path: /\.(min\.(js|css)|(js|css)\.map)$/ },
  {
    reason: { en: 'editor or tool settings', zh: '编辑器或工具配置' },
    path: /(^|\/)(\.idea\/|\.vscode\/|\.settings\/|(\.DS_Store|\.editorconfig|\.gitignore|\.gitkeep|[^/]+\.iml)$)/,
  },
  {
    reason: { en: 'documentation', zh: '文档' },
    path: outsideSources('([^/]+\\.(md|markdown|rst|adoc|pdf|docx?)|LICEN[SC]E|NOTICE|AUTHORS)$'),
    isDocumentation: true,
  },
  {
    reason: { en: 'image, font or media', zh: '图片、字体或媒体' },
    path: /\.(png|jpe?g|gif|webp|bmp|ico|svg|woff2?|ttf|otf|eot|mp[34]|wav)$/i,
    isDocumentation: true,
  },
];

export const PROJECT_FILTER_REASON = { en: 'excluded by .ripplegate.yaml', zh: '被 .ripplegate.yaml 排除' };
