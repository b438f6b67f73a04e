import type { Conditions } from "../../../../engine/conditions/conditions";
import { invocationsIn } from "../../../../engine/shell/invocations";
import { isRunOf } from "../../../../engine/shell/match";
import { NOWHERE } from "../../../../engine/shell/paths";
import type { Directive } from "../grammar/directives";
import { codeIn, DETERMINERS, membersOf, whole, withoutTicks } from "../grammar/phrases";
import { type Ban, type BanRecogniser, gateFor, oneOrMany } from "./gate";
import { FORCE_PUSH_BAN } from "./git";
import { commandOf, isProgram, spellingsOf } from "./programs";

const RUNS = /^(?:run|execute|invoke|issue|launch|start)$/;
const USES = /^(?:use|call|do|pass|add|include|)$/;
const FLAG = `${DETERMINERS}\`?(--?[a-z][\\w-]*)\`?(?: (?:flag|option))?`;
const FLAG_ALONE = whole`${FLAG}`;
const FLAG_OF_COMMAND = whole`${FLAG} (?:with|on|to|for|in|when) (.+)`;
const COMMAND_WITH_FLAG = whole`(.+?) with ${FLAG}`;
/** What the ruled-out program is for anyway. */
const USUAL_PURPOSE =
  / (?:(?:for|to) (?:all |any )?(?:package management|(?:install(?:ing)?|manag(?:e|ing)|add(?:ing)?) (?:packages|dependencies)|dependenc(?:ies|y management)|packages|installs|search(?:ing)?|anything|everything|python)|in (?:bash|the (?:shell|terminal))|yourself)$/i;
const AGENT_TOOL =
  /^(?:the )?`?((?:[A-Z][a-z]+){2,}|mcp__\w+)`? tool(?: either)?$|^`?(WebSearch|WebFetch|TodoWrite|mcp__\w+)`?$/;
const LAUNCHERS = ["uv", "uvx", "poetry", "pipenv", "pdm", "hatch", "conda", "bundle"];
/** They also filter pipes and carry heredocs, which no other tool does for them. */
const FILTERS = /^(?:cat|grep|head|tail|sed|awk|echo)$/;
const EVERYDAY = /^(?:git(?: (?:add|commit|push|checkout|status|diff))?|cd|ls|echo)$/;

/** "Never run `npm publish`", "no `--force`", "don't use the WebSearch tool". */
export const commandBan: BanRecogniser = ({ verb = "", object }, directive) => {
  if (!RUNS.test(verb) && !USES.test(verb)) return undefined;
  const isPronoun = /^(?:it|this|that|th(?:is|at) command)(?: directly| yourself)?$/i.test(object);
  const phrase = isPronoun ? (directive.antecedent ?? "") : object.replace(USUAL_PURPOSE, "");
  const ban = toolBan(phrase) ?? flagBan(phrase, directive) ?? programBan(phrase, verb, directive);
  return ban && [gateFor(ban, directive.mood)];
};

function toolBan(phrase: string): Ban | undefined {
  const tool = AGENT_TOOL.exec(phrase)?.slice(1).find(Boolean);
  return tool ? { name: tool, when: { tool }, stops: { tool } } : undefined;
}

function flagBan(phrase: string, { sentence, topic }: Directive): Ban | undefined {
  const [, alone] = FLAG_ALONE.exec(phrase) ?? [];
  if (alone === "--force" && (topic === "commit" || /lease|push/.test(sentence))) return FORCE_PUSH_BAN;
  // A short or a common flag means something else to each program.
  if (alone && /^--(?:no-(?:gpg-sign|hooks|pre-commit-hook)|amend|force-with-lease)$/.test(alone))
    return {
      name: alone,
      when: { runs: "git", with: alone },
      stops: `git ${alone.includes("lease") ? "push" : "commit"} ${alone}`,
      allows: "git status",
    };
  if (
    alone &&
    /^--(?:force|legacy-peer-deps|break-system-packages|dangerously-[\w-]+|accept-data-loss|no-preserve-root|privileged)$|^--?auto-approve$/.test(
      alone,
    )
  )
    return { name: alone, when: { runs: "*", with: alone }, stops: `run ${alone}` };

  const [, flagFirst, commandLast] = FLAG_OF_COMMAND.exec(phrase) ?? [];
  const [, commandFirst, flagLast] = COMMAND_WITH_FLAG.exec(phrase) ?? [];
  const [flag, named = ""] = [flagFirst ?? flagLast, commandLast ?? commandFirst];
  const command = commandOf(named.replace(/^(push|commit)(?:e?s|t?ing)?$/i, "git $1"));
  if (!flag || !command) return undefined;
  return {
    name: `${command} ${flag}`,
    when: { runs: oneOrMany(spellingsOf(command)), with: flag },
    stops: `${command} ${flag}`,
    allows: command,
  };
}

function programBan(phrase: string, verb: string, directive: Directive): Ban | undefined {
  const alternatives = alternativesIn(directive);
  const isRuledOutByProgram =
    alternatives.some((each) => isProgram(each.split(" ")[0] ?? "")) && / /.test(withoutTicks(phrase));
  const command = commandOf(phrase, RUNS.test(verb) || isRuledOutByProgram);
  // With a placeholder, as in `git checkout <branch>`, the sentence is about one use of the command.
  if (!command || (/<[^>]+>/.test(phrase) && command.startsWith("git") && !command.includes(" -")))
    return undefined;
  if (/^(?:pass|add|include)$/.test(verb) || (EVERYDAY.test(command) && directive.mayBeSituational))
    return undefined;

  // Preferring another way to change folders is no reason to stop every `cd`.
  if (command === "cd" && directive.preferred) return undefined;

  const runs = spellingsOf(command);
  const isStopped = (line: string): boolean =>
    invocationsIn(line).some((each) => runs.some((one) => isRunOf(each, one, [], NOWHERE)));
  const wanted = alternatives.filter((each) => each !== command && !directive.body.includes(`\`${each}\``));
  const isBare = /\b(?:bare|plain|raw|directly|system|global)\b|python/i.test(phrase);
  const launchers = LAUNCHERS.filter((name) => wanted.some((each) => each.split(" ")[0] === name));
  const isLaunchable =
    !command.includes(" ") && !LAUNCHERS.includes(command) && !/^(?:pip3?|npm|yarn|git|rm)$/.test(command);
  const spared = [
    ...wanted.filter(isStopped),
    ...(isLaunchable ? (launchers.length > 0 || !isBare ? launchers : LAUNCHERS) : []),
  ];
  const not: Conditions | undefined = FILTERS.test(command)
    ? {
        matches:
          command === "grep" && /\b(?:rg|ripgrep)\b/.test(directive.sentence)
            ? "<<"
            : `<<|\\|\\s*${command}\\b`,
      }
    : spared.length > 0
      ? { runs: oneOrMany(spared) }
      : undefined;
  const [word = ""] = command
    .split(" ")
    .filter((each) => /^\w+$/.test(each) && !/^(?:git|run)$/.test(each))
    .slice(-1);
  return {
    name: command,
    when: { runs: oneOrMany(runs), ...(not && { not }) },
    stops: command,
    allows: wanted[0] ?? `which ${command.split(" ")[0] ?? ""}`,
    request: word || undefined,
    // "Directly" leaves a way to run it that is not known.
    asks: isBare && command.startsWith("git"),
  };
}

/** The commands that the sentence recommends. */
function alternativesIn({ sentence, next = "" }: Directive): string[] {
  const recommendations = `${sentence}; ${next.replace(/\.$/, "")}`.matchAll(
    /(?<!(?:not|never|n't|ever) )\b(?:uses?|prefer|run|through|via|stick to) (.+?)(?=,? (?:instead|rather|over|not|never|for|to|and never)\b|[;()]| [-–—]+ |$)/gi,
  );
  return [...recommendations].flatMap(([, text = ""]) =>
    membersOf(text).flatMap(
      (member) =>
        commandOf(member, true) ??
        codeIn(member).flatMap((code) => /^[a-z][\w-]*(?: [\w-]+)*/.exec(code)?.[0] ?? []),
    ),
  );
}
