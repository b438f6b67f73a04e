import { escapeRegex } from "../../foreign-regex";
import type { Draft } from "../draft";
import {
  codeIn,
  cutAt,
  DETERMINERS,
  lookUp,
  membersOf,
  pattern,
  understandAll,
  whole,
  withoutDeterminers,
  withoutTicks,
} from "../grammar/phrases";
import { globsOf, sampleOf } from "./files";
import type { BanRecogniser } from "./gate";

const TS = ["*.{ts,tsx,mts,cts}"];
const JS = ["*.{js,jsx,mjs,cjs,ts,tsx,mts,cts,vue,svelte}"];
const [PYTHON, GO, RUST] = [["*.py"], ["*.go"], ["*.rs"]];
export const SOURCE_FILES = [
  "*.{js,jsx,mjs,cjs,ts,tsx,mts,cts,vue,svelte,py,go,rs,java,kt,swift,rb,php,c,h,cpp,cs,dart,sh}",
];
const TESTS = ["**/{test,tests,__tests__,spec,e2e}/**", "*.{test,spec}.*", "*_test.*", "test_*"];
const NOT_PRODUCTION = [...TESTS, "**/{scripts,examples,benches}/**"].map((glob) => `!${glob}`);

/** A construct, with the files that can hold it and a line that does. */
interface Construct {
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

const CONSTRUCTS: readonly (readonly [RegExp, Construct])[] = [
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
const NOUN =
  / (?:statements?|calls?|comments?|keyword|directives?|blocks?|annotations?|declarations?|assertions?|casts?|clauses?|usage|function|method|module|library|package)$/i;
const MARKER = whole`(?:// ?|# ?)?(TODO|FIXME|XXX|HACK)(?:s|:)?`;
const LIBRARY =
  /^(?:lodash|underscore|moment|axios|jquery|styled-components|enzyme|node:[a-z_/]+|@[\w-]+\/[\w-]+)$/;

const PLACES: readonly (readonly [RegExp, (paths: readonly string[]) => readonly string[]])[] = [
  [
    whole`(?:(?:new|committed|source|final) )?code(?:base)?|commits|anywhere|files|typescript(?: code| files)?|javascript|python(?: code)?|rust|go|css`,
    (paths) => paths,
  ],
  [
    whole`(?:production|prod|non-test|library|application|app|shipped)(?: code| paths)?`,
    (paths) => [...paths, ...NOT_PRODUCTION],
  ],
];
const WRITES = /^(?:use|add|write|leave|introduce|include|put|commit|call|import|insert|)$/;
/** Not on a line that is a comment, nor after the start of one. */
const OUTSIDE_COMMENTS = String.raw`(?<!(?:^[ \t]*(?:\*|#)|//|/\*).{0,200})`;
const ADJECTIVES = pattern`${DETERMINERS}(?:(?:raw|native|plain|debug|stray|leftover|direct) )*`;

/** "Never use `any`", "no `console.log` in production code", "don't leave TODO comments". */
export const codeBan: BanRecogniser = ({ verb = "", object }, { mood, topic }) => {
  // A rule on files cannot ask.
  if (!WRITES.test(verb) || mood === "ask") return undefined;
  const [thing, place] = cutAt(
    object.replace(/ (?:directly|behind|for (?:logging|debugging))$/i, ""),
    / (?:in|to|inside|under) | (?=anywhere)/i,
  );
  const name = /^`?any`?(?: types?)?$/i.test(thing)
    ? "any"
    : thing.replace(new RegExp(`^${ADJECTIVES}`, "i"), "");
  const bare = withoutTicks(name)
    .replace(NOUN, "")
    .replace(/^(["'])(.*)\1$/, "$2");
  const isEverywhere = !place || PLACES[0]?.[0].test(withoutDeterminers(place)) === true;
  const waiver =
    mood === "unless-asked"
      ? { when: { not: { asked: escapeRegex(/\w{3,}/.exec(bare)?.[0] ?? bare).replace(/s$/, "") } } }
      : {};

  const [, marker] = MARKER.exec(bare) ?? [];
  if (marker && isEverywhere && (topic !== "commit" || place))
    return [commentRule(marker.toUpperCase(), `\\b${marker.toUpperCase()}\\b`, waiver)];
  if (
    /^(?:code |inline )?comments$/i.test(name) &&
    isEverywhere &&
    verb !== "leave" &&
    (topic !== "commit" || place)
  )
    return [
      commentRule(
        "comments",
        "^(?![!@]|\\s*(?:eslint|prettier|biome|type:|noqa|go:|SPDX|-\\*-)).*[A-Za-z]{2}.*",
        waiver,
      ),
    ];

  const found =
    lookUp(CONSTRUCTS, bare) ??
    libraryOf(bare, verb === "import" && name.startsWith("`")) ??
    identifierOf(name.replace(NOUN, ""));
  const paths = found && (place ? pathsIn(place, found.paths) : { paths: found.paths });
  if (!found || !paths || (paths.writes && mood !== "forbid")) return undefined;
  const file = paths.writes
    ? `${sampleOf(paths.writes).replace(/\/a$/, "")}/${sampleOf(found.paths)}`
    : sampleOf(found.paths);
  const rule = {
    check: "regex",
    pattern: found.isComment ? found.pattern : `(?=${found.pattern})${OUTSIDE_COMMENTS}${found.pattern}`,
    flags: "m",
    on: ["file"],
    paths: paths.paths,
    scope: "all",
    ...(paths.writes ? { when: { writes: paths.writes } } : waiver),
    examples: [
      { input: found.sample, file, decision: "deny" },
      { input: found.sample, file: "notes.md", decision: "allow" },
    ],
  };
  return [{ name: `no ${bare}`, rule }];
};

function commentRule(name: string, source: string, keys: object): Draft {
  const examples = [
    { input: `// ${name} here`, file: "app.js", decision: "deny" },
    { input: `const label = "${name}";`, file: "app.js", decision: "allow" },
  ];
  return {
    name: `no ${name}`,
    rule: { check: "regex", pattern: source, scope: "comments", ...keys, examples },
  };
}

function pathsIn(
  place: string,
  paths: readonly string[],
): { paths: readonly string[]; writes?: readonly string[] } | undefined {
  const narrow = lookUp(PLACES, withoutDeterminers(place));
  if (narrow) return { paths: narrow(paths) };
  if (/^(?:unit )?test(?:s| files| code)$/i.test(place)) return { paths, writes: TESTS };
  const writes = understandAll(membersOf(place), (member) => globsOf(`files in ${member}`))?.flat();
  return writes?.every((glob) => /\/(?:\*\*)?$|^[^.]+$/.test(glob)) ? { paths, writes } : undefined;
}

function libraryOf(written: string, isImported: boolean): Construct | undefined {
  const name = written.toLowerCase().replace(/\.?js$/, "");
  if (!LIBRARY.test(name) && !(isImported && /^[a-z][\w-]+$/.test(written))) return undefined;
  const source = String.raw`(?:\b(?:from|import|require\() ?["']${escapeRegex(name)}["'/]|^(?:from|import) ${escapeRegex(name)}(?:\.| import|$))`;
  return { pattern: source, paths: [...JS, ...PYTHON], sample: `import a from "${name}";` };
}

/** A name in code that can only be a function, a member or a class: `os.system`, `useEffect()`, `dangerouslySetInnerHTML`. */
function identifierOf(phrase: string): Construct | undefined {
  const [code = ""] = /^`[^`]+`$/.test(phrase) ? codeIn(phrase) : [];
  const [, name = "", call] =
    /^(\.?[A-Za-z_$][\w$]*(?:\.[A-Za-z_$][\w$]*)*!?)(\((?:\.{3})?\))?$/.exec(code) ?? [];
  const isDistinct = call !== undefined || /^\w+\.\w|^[a-z]+[A-Z]|!$/.test(name);
  if (!isDistinct || (!call && globsOf(phrase))) return undefined;
  const source = `${name.startsWith(".") ? "" : "(?<![\\w$.])"}${escapeRegex(name)}${call ? "\\(" : "(?![\\w$])"}`;
  return { pattern: source, paths: SOURCE_FILES, sample: `${name.startsWith(".") ? "a" : ""}${name}(a);` };
}
