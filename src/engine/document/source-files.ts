/** The tokenizer's name for each language, with its files' extensions or whole names. */
const LANGUAGES = {
  javascript: "js jsx mjs cjs",
  typescript: "ts tsx mts cts",
  python: "py pyi",
  go: "go",
  rust: "rs",
  java: "java",
  kotlin: "kt kts",
  scala: "scala",
  groovy: "groovy gradle",
  csharp: "cs",
  fsharp: "fs",
  c: "c h",
  cpp: "cc cpp cxx hh hpp",
  objectivec: "m mm",
  swift: "swift",
  dart: "dart",
  ruby: "rb rake Rakefile Gemfile",
  php: "php",
  perl: "pl pm",
  lua: "lua",
  r: "r",
  elixir: "ex exs",
  haskell: "hs",
  bash: "sh bash zsh",
  powershell: "ps1 psm1",
  sql: "sql",
  css: "css",
  scss: "scss",
  less: "less",
  makefile: "mk Makefile",
  dockerfile: "Dockerfile",
  yaml: "yml yaml",
  ini: "toml ini",
  xml: "html htm xml vue svelte",
} as const;
/** A language whose comments can be found. */
export type Language = keyof typeof LANGUAGES;

/** Their values or text nodes may be prose too, as in a translation file or a web page. */
const MAY_HOLD_PROSE: readonly Language[] = ["yaml", "ini", "xml"];

const LANGUAGE_OF = new Map(
  Object.entries(LANGUAGES).flatMap(([language, names]) =>
    names.split(" ").map((name) => [name, language as Language] as const),
  ),
);

export function languageOf(path: string): Language | undefined {
  const name = path.split(/[\\/]/).at(-1) ?? "";
  const extension = /\.(\w+)$/.exec(name)?.[1]?.toLowerCase();
  return LANGUAGE_OF.get(extension ?? (/^[A-Z]/.test(name) ? name : ""));
}

/** Whether all the prose of a file is in its comments. */
export function isCode(path: string): boolean {
  const language = languageOf(path);
  return language !== undefined && !MAY_HOLD_PROSE.includes(language);
}
