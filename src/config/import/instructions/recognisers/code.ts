import { escapeRegex } from "../../foreign-regex";
import type { Draft } from "../draft";
import {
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
import { CONSTRUCTS, identifierOf, libraryOf } from "./constructs";
import { globsOf, sampleOf } from "./files";
import type { BanRecogniser } from "./gate";

const TESTS = ["**/{test,tests,__tests__,spec,e2e}/**", "*.{test,spec}.*", "*_test.*", "test_*"];
const NOT_PRODUCTION = [...TESTS, "**/{scripts,examples,benches}/**"].map((glob) => `!${glob}`);

const NOUN =
  / (?:statements?|calls?|comments?|keyword|directives?|blocks?|annotations?|declarations?|assertions?|casts?|clauses?|usage|function|method|module|library|package)$/i;
const MARKER = whole`(?:// ?|# ?)?(TODO|FIXME|XXX|HACK)(?:s|:)?`;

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
  const [thing, place = topic === "tests" ? "tests" : undefined] = cutAt(
    object.replace(/ left(?: behind)?(?= in |$)| (?:directly|behind|for (?:logging|debugging))$/gi, ""),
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
