import type { Conditions } from "../../../../engine/conditions/conditions";
import type { Draft } from "../draft";
import { QUALIFIER } from "../grammar/actions";
import type { Directive } from "../grammar/directives";
import {
  codeIn,
  DETERMINERS,
  lookUp,
  membersOf,
  pattern,
  splitAt,
  understandAll,
  whole,
  withoutDeterminers,
  withoutTicks,
} from "../grammar/phrases";
import { verbAndRest } from "../grammar/verbs";
import { SOURCE_FILES } from "./constructs";
import { globsOf, sampleOf } from "./files";
import { gateFor, oneOrMany } from "./gate";
import { COMMIT, OPEN_PULL_REQUEST, PUSH } from "./git";
import { commandOf } from "./programs";

/** Commands of which one must have run. */
interface Step {
  readonly name: string;
  readonly commands: readonly string[];
  /** The sentence names a kind of check, and the project may have its own command for it, or none. */
  readonly isGuessed?: boolean;
}

const scripts = (name: string): string[] =>
  ["npm", "pnpm", "yarn", "bun", "mise", "make", "just", "task"].map((runner) => `${runner} ${name}*`);
const guessed = (name: string, commands: readonly string[]): Step => ({ name, commands, isGuessed: true });
const KINDS: readonly (readonly [RegExp, Step])[] = [
  [
    whole`(?:(?:full|unit|relevant|existing|entire|whole) )*(?:tests?(?: suite)?|testing)`,
    guessed("tests", [
      ...scripts("test"),
      "*test*",
      "jest",
      "rspec",
      "tox",
      "phpunit",
      ...["cargo", "go", "dotnet", "deno", "mix", "swift", "mvn", "gradlew"].map((each) => `${each} test`),
    ]),
  ],
  [
    whole`lint(?:ers?|ing|s)?(?: checks?)?`,
    guessed("lint", [
      ...scripts("lint"),
      "*lint*",
      "ruff",
      "biome",
      "flake8",
      "rubocop",
      "cargo clippy",
      "go vet",
    ]),
  ],
  [
    whole`type[- ]?check(?:s|er|ing)?`,
    guessed("types", [...scripts("type"), "tsc", "vue-tsc", "mypy", "*pyright", "cargo check"]),
  ],
];
/** They change files or only show something, so their result does not matter. */
const NEED_NOT_PASS = /\b(?:fmt|format|prettier|black|gofmt|fix|tidy|generate)\b|^git /;

const FINISHING = whole`
  (?:finish|complete|end|hand off|handing off|stop|wrap up|wrapping up|yield\w*)(?: ${DETERMINERS}(?:tasks?|work|turn|changes?))?|
  (?:claim|say|declare|mark|consider|call|report) .*\b(?:done|complete|completion|finished|success)"?`;
const CHANGES = pattern`(?:(?:making|you make|finishing|completing) )?${DETERMINERS}(?:code )?(?:changes?|edits?|modifications?)|(?:editing|changing|modifying|writing) ${DETERMINERS}(?:code|files)`;
const RUN = /^(?:run|running|execute|use|pass|passing) /i;
const MUST_PASS = whole`(?:(?:make sure|ensure|verify|confirm|check)(?: that)? )?(.+?) (?:(?:must|should|needs? to|ha(?:ve|s) to) )?(?:pass(?:es|ing)?|succeeds?|(?:be|is|are) (?:green|clean|passing))`;

const AFTER_CHANGES = whole`(.+?) (?:after ${CHANGES}|(?:when|once|after) (?:you(?:'re| are) )?(?:done|finished|finishing)(?: making .*changes)?)`;

/** "Run `npm test` before committing", "read `a.md` before editing `b/`", "run `make fmt` after changes". */
export function orderOf({ body, asides }: Directive): Draft[] | undefined {
  const [, first, second] = /^(.+?),? (?:before|prior to|first, then) (?:you )?(.+)$/i.exec(body) ?? [];
  const [, secondAtStart, firstAtEnd] =
    /^before (?:you )?(.+?), (?:always |you must |make sure to )?(.+)$/i.exec(body) ?? [];
  const listed =
    asides[0] && /^before /i.test(body) && !firstAtEnd ? [asides[0], body.slice("before ".length)] : [];
  const [earlier, later] = [firstAtEnd ?? listed[0] ?? first, secondAtStart ?? listed[1] ?? second];
  if (earlier && later) return readFirst(earlier, later) ?? draftsFor(stepsOf(earlier, asides), later);
  const [, afterChanges] = AFTER_CHANGES.exec(body) ?? [];
  return afterChanges ? draftsFor(stepsOf(afterChanges, asides), "finish") : undefined;
}

/** "Never commit without running the tests", "don't push with failing tests". */
export function orderFromBan({ body, mood, asides }: Directive): Draft[] | undefined {
  const [, later, earlier] =
    /^(.+?) (?:without|until|unless|before) (?:first )?(.+?)(?: first)?$/i.exec(body) ?? [];
  const [, action] =
    /^(.+?) (?:(?:code )?with failing tests|(?:if|when|while) (?:the |any )?tests (?:fail|are (?:failing|red)))$/i.exec(
      body,
    ) ?? [];
  if (mood !== "forbid") return undefined;
  if (action) return draftsFor(stepsOf("tests", []), action);
  return earlier && later
    ? (readFirst(earlier, later) ?? draftsFor(stepsOf(earlier, asides), later))
    : undefined;
}

const AFTERTHOUGHT =
  / (?:locally|first|and fix .*|and (?:make sure|ensure|verify|confirm) .*(?:pass|succeed|clean|green)\w*)$/i;
/** In "format the code with `black` to be safe", only the command matters. */
const AROUND_COMMAND = /^[\w -]+ (?:with|using|via) (?=`)|(?<=`) to [\w ]+$/gi;

function stepsOf(written: string, asides: readonly string[]): Step[] | undefined {
  const demanded = written.replace(AFTERTHOUGHT, "");
  const phrase = (MUST_PASS.exec(demanded)?.[1] ?? demanded).replace(RUN, "").replace(AROUND_COMMAND, "");
  const members = membersOf(phrase);
  const [named] = members.length === 1 ? codeIn(asides[0] ?? "") : [];
  if (splitAt(phrase, / or /).length > 1) {
    const choices = understandAll(members, (member) => stepsIn(member))?.flat();
    const isGuessed = choices?.some((step) => step.isGuessed);
    return (
      choices && [
        { name: choices[0]?.name ?? "", commands: choices.flatMap(({ commands }) => commands), isGuessed },
      ]
    );
  }
  // Each step of "a, b and c" is required by itself, unless the last one ends in words that narrow them all.
  const steps = members.map((member) => stepsIn(member, named));
  const isNarrowed = !steps.at(-1) && QUALIFIER.test(members.at(-1) ?? "");
  return steps[0] && !isNarrowed ? steps.flatMap((each) => each ?? []) : undefined;
}

/** `named` is the command that an aside gives for a kind of check. */
function stepsIn(member: string, named?: string): Step[] | undefined {
  const phrase = member.replace(/^(?:then |run )+/i, "");
  const parts = /^`[^`]*&&/.test(phrase)
    ? withoutTicks(phrase)
        .split("&&")
        .map((part) => `\`${part.trim()}\``)
    : [phrase];
  const commands = understandAll(parts, (part) => commandOf(part, true))?.filter(
    (each) => !each.startsWith("cd "),
  );
  // The paths of a formatter or a linter vary with the files at hand.
  if (commands)
    return commands.map((name) => ({ name, commands: [name.replace(/(?: (?:\.|\.\/\.\.\.))+$/, "")] }));
  const kind = lookUp(KINDS, withoutDeterminers(phrase));
  return kind && (named ? stepsIn(`\`${named}\``) : [kind]);
}

function draftsFor(steps: readonly Step[] | undefined, later: string): Draft[] | undefined {
  const moments = understandAll(membersOf(later.replace(/(?<=\w)\/(?=\w)/g, " or ")), momentOf);
  return moments && steps?.flatMap((step) => [...new Set(moments)].map((moment) => draftFor(step, moment)));
}

function momentOf(written: string): string | undefined {
  const phrase = verbAndRest(withoutTicks(written)).filter(Boolean).join(" ");
  if (COMMIT.test(phrase)) return "git commit";
  if (PUSH.test(phrase)) return "git push";
  if (OPEN_PULL_REQUEST.test(phrase)) return "gh pr create";
  return FINISHING.test(phrase) ? "Stop" : commandOf(written.replace(/^running /i, ""));
}

function draftFor({ name, commands, isGuessed }: Step, moment: string): Draft {
  const key = commands.every((command) => NEED_NOT_PASS.test(command) && !command.includes("check"))
    ? "ran"
    : "passed";
  const not: Conditions = { [key]: oneOrMany(commands) };
  if (moment === "Stop")
    return {
      name: `${name} before stopping`,
      nudge: { pattern: "directive", event: "Stop", when: { changed: SOURCE_FILES, not } },
    };
  const changed = { changed: "src/app.ts" };
  const ran = { ran: commands[0]?.replace("*", "") };
  const when = { runs: moment, ...(isGuessed && { changed: SOURCE_FILES }), not };
  const ban = {
    name: `${name} before ${moment.replace(/^git |^gh /, "")}`,
    when,
    stops: { input: moment, session: [changed] },
    allows: { input: moment, session: [changed, ran] },
    asks: isGuessed,
  };
  return gateFor(ban, "require");
}

function readFirst(earlier: string, later: string): Draft[] | undefined {
  const [[firstVerb, document], [verb = "", target]] = [verbAndRest(earlier), verbAndRest(later)];
  const read = /^(?:read|consult)$/.test(firstVerb ?? "") ? globsOf(document) : undefined;
  if (
    !read?.every((glob) => /^[^*]+\.\w+$/.test(glob)) ||
    !/^(?:edit|modify|change|touch|make|write|work)$/.test(verb)
  )
    return undefined;
  const isAnyChange = whole`${DETERMINERS}(?:code )?(?:changes|code|anything)`.test(target);
  const writes = isAnyChange ? SOURCE_FILES : globsOf(target.replace(/^(?:changes to|on|in) /i, ""));
  if (!writes) return undefined;
  const [write, when] = [sampleOf(writes), { writes: oneOrMany(writes), not: { read: oneOrMany(read) } }];
  return [
    gateFor(
      {
        name: `read ${read.join()} first`,
        when,
        stops: { write },
        allows: { write, session: [{ read: sampleOf(read) }] },
      },
      "require",
    ),
  ];
}
