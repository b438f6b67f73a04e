import { escapeRegex } from "../../foreign-regex";
import { codeIn, whole } from "../grammar/phrases";
import { globsOf } from "./files";

const TS = ["*.{ts,tsx,mts,cts}"];
const JS = ["*.{js,jsx,mjs,cjs,ts,tsx,mts,cts,vue,svelte}"];
const [PYTHON, GO, RUST] = [["*.py"], ["*.go"], ["*.rs"]];
export const SOURCE_FILES = [
  "*.{js,jsx,mjs,cjs,ts,tsx,mts,cts,vue,svelte,py,go,rs,java,kt,swift,rb,php,c,h,cpp,cs,dart,sh}",
];

/** A construct, with the files that can hold it and a line that does. */
export interface Construct {
  readonly pattern: string;
  readonly paths: readonly string[];
  readonly sample: string;
  /** It is written in a comment. */
  readonly isComment?: boolean;
}
const construct = (
  source: RegExp,
  paths: readonly string[],
  sample: string,
  isComment?: boolean,
): Construct => ({ pattern: source.source, paths, sample, isComment });

export const CONSTRUCTS: readonly (readonly [RegExp, Construct])[] = [
  [
    whole`(?:typescript |explicit )?(?:types? )?any(?: types?)?`,
    construct(/(?::|\bas|[<,|]) ?any\b(?=\s*(?:[,;=)>[\]|{}]|$))/, TS, "let a: any;"),
  ],
  [whole`as any`, construct(/\bas any\b/, TS, "const a = b as any;")],
  [whole`console\.logs?(?:\(\))?`, construct(/\bconsole\.log\(/, JS, "console.log(a);")],
  [whole`var`, construct(/(?<!declare )\bvar +[\w$[{]+ *[=;,]/, JS, "var a = 1;")],
  [whole`interface`, construct(/^(?:export )?interface \w+/, [...TS, "!*.d.ts"], "interface Shape {}")],
  [whole`debugger`, construct(/\bdebugger;?$/, JS, "debugger;")],
  [whole`eval(?:\(\))?`, construct(/(?<![.\w])eval\(/, [...JS, ...PYTHON], "eval(a);")],
  [whole`(?:typescript )?enums?`, construct(/\benum +\w+ *\{/, TS, "enum Color {}")],
  [
    whole`default exports?|export default`,
    construct(
      /\bexport default\b/,
      [...JS, "!*.{config,stories,d}.*", "!*.{vue,svelte}", "!**/{app,pages}/**"],
      "export default a;",
    ),
  ],
  [
    whole`require(?:\(\))?|commonjs(?: require)?`,
    construct(/(?<![.\w])require\(/, ["*.{js,jsx,mjs,ts,tsx,mts}"], 'require("a");'),
  ],
  [
    whole`inline styles?`,
    construct(/\bstyle=(?:\{\{|")/, ["*.{jsx,tsx,vue,svelte,html}"], '<p style="color: red" />'),
  ],
  [
    whole`!important`,
    construct(/!important\b/, ["*.{css,scss,sass,less,vue,svelte}"], "a { color: red !important; }"),
  ],
  [whole`print(?:\(\))?`, construct(/(?<![.\w])print\(/, PYTHON, "print(a)")],
  [whole`bare except:?|except:`, construct(/\bexcept *:/, PYTHON, "except:")],
  [
    whole`(?:wildcard|star) imports?|(?:from \S+ )?import \*`,
    construct(/\bfrom \S+ import \*/, PYTHON, "from a import *"),
  ],
  [whole`\.?unwrap(?:\(\))?`, construct(/\.unwrap\(\)/, RUST, "a.unwrap();")],
  [whole`unsafe(?: code)?`, construct(/\bunsafe (?:\{|fn|impl)/, RUST, "unsafe {}")],
  [whole`panic(?:\(\))?`, construct(/(?<![.\w])panic\(/, GO, "panic(err)")],
  [whole`(?:// ?)?@?ts-ignore`, construct(/@ts-ignore\b/, JS, "// @ts-ignore", true)],
  [whole`(?:// ?)?@?ts-nocheck`, construct(/@ts-nocheck\b/, JS, "// @ts-nocheck", true)],
  [whole`(?:// ?)?@?ts-expect-error`, construct(/@ts-expect-error\b/, JS, "// @ts-expect-error", true)],
  [
    whole`(?:// ?)?eslint-disable(?:-next-line)?`,
    construct(/[/*] *eslint-disable/, JS, "// eslint-disable-line", true),
  ],
  [whole`(?:# ?)?type: ?ignore`, construct(/# *type: *ignore/, PYTHON, "a = 1  # type: ignore", true)],
  [whole`(?:# ?)?noqa`, construct(/# *noqa\b/, PYTHON, "a = 1  # noqa", true)],
];
const LIBRARY =
  /^(?:lodash|underscore|moment|axios|jquery|styled-components|enzyme|node:[a-z_/]+|@[\w-]+\/[\w-]+)$/;

export function libraryOf(written: string, isImported: boolean): Construct | undefined {
  const name = written.toLowerCase().replace(/\.?js$/, "");
  if (!LIBRARY.test(name) && !(isImported && /^[a-z][\w-]+$/.test(written))) return undefined;
  const source = String.raw`(?:\b(?:from|import|require\() ?["']${escapeRegex(name)}["'/]|^(?:from|import) ${escapeRegex(name)}(?:\.| import|$))`;
  return { pattern: source, paths: [...JS, ...PYTHON], sample: `import a from "${name}";` };
}

/** A name in code that can only be a function, a member or a class: `os.system`, `useEffect()`, `dangerouslySetInnerHTML`. */
export function identifierOf(phrase: string): Construct | undefined {
  const [code = ""] = /^`[^`]+`$/.test(phrase) ? codeIn(phrase) : [];
  const [, name = "", call] =
    /^(\.?[A-Za-z_$][\w$]*(?:\.[A-Za-z_$][\w$]*)*!?)(\((?:\.{3})?\))?$/.exec(code) ?? [];
  const isDistinct = call !== undefined || /^\w+\.\w|^[a-z]+[A-Z]|!$/.test(name);
  if (!isDistinct || (!call && globsOf(phrase))) return undefined;
  const source = `${name.startsWith(".") ? "" : "(?<![\\w$.])"}${escapeRegex(name)}${call ? "\\(" : "(?![\\w$])"}`;
  return { pattern: source, paths: SOURCE_FILES, sample: `${name.startsWith(".") ? "a" : ""}${name}(a);` };
}
