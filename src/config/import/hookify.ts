import * as z from "zod";
import { quote } from "../../engine/text/quote";
import { type Conversion, Unconvertible } from "./conversion";
import { allOf, type Condition, condition, isRegex, pathKeysFor, regexFor } from "./hookify-conditions";
import { cutByComments, isYes, readYaml } from "./yaml-keys";

const hookifyRule = z.object({
  name: z.string().optional(),
  enabled: z.string().default("true"),
  event: z.string().default("all"),
  action: z.string().default("warn"),
  tool_matcher: z.string().optional(),
  pattern: z.string().optional(),
  conditions: z.array(condition).default([]),
});
type HookifyRule = z.output<typeof hookifyRule>;

const FRONT_MATTER = /^\s*---[ \t]*\n([^]*?)\n---[ \t]*(?:\n|$)([^]*)/;
const FILE_TOOLS = ["Write", "Edit", "MultiEdit"];

/** What each of hookify's fields looks at. */
const SUBJECTS: Readonly<Record<string, "command" | "prompt" | "path" | "text" | undefined>> = {
  command: "command",
  prompt: "prompt",
  user_prompt: "prompt",
  file_path: "path",
  new_text: "text",
  new_string: "text",
  content: "text",
};
const FIELD_OF_EVENT: Readonly<Record<string, string>> = {
  bash: "command",
  prompt: "prompt",
  stop: "transcript",
};

/** A hookify rule on a command, a prompt or a path becomes a nudge, and one on new text a rule on files. */
export function convertHookify(text: string, fallbackId: string): Conversion {
  const [, frontMatter, body = ""] = FRONT_MATTER.exec(text) ?? [];
  if (!frontMatter) throw new Unconvertible("It has no front matter between two lines of ---.");
  return {
    ...entriesFor(readFrontMatter(frontMatter), body, fallbackId),
    cautions: cutByComments(frontMatter),
  };
}

function entriesFor(rule: HookifyRule, body: string, fallbackId: string): Conversion {
  const id = rule.name ?? fallbackId;
  const message = body.trim() || `This matches the rule ${quote(id)}.`;
  const enabled = isYes(rule.enabled) ? undefined : false;
  const blocks = rule.action.toLowerCase() === "block";
  const event = rule.event.toLowerCase();

  if (event === "stop" && rule.conditions.length === 0 && /^\.[*+]?$/.test(rule.pattern ?? ""))
    return { nudges: [{ id, pattern: blocks ? "directive" : "relay", event: "Stop", message, enabled }] };
  if (event === "stop" && rule.conditions.length === 1 && rule.conditions.every(isOnMissingCommand)) {
    const ran = rule.conditions.flatMap(({ pattern }) => pattern.split("|"));
    return {
      nudges: [
        {
          id,
          pattern: blocks ? "directive" : "relay",
          event: "Stop",
          when: { not: { ran } },
          message,
          enabled,
        },
      ],
    };
  }
  const conditions = conditionsOf(rule, event);
  const about = (subject: string): Condition[] =>
    conditions.filter(({ field }) => SUBJECTS[field] === subject);
  const [onText, onPath] = [about("text"), about("path")];

  if (onText.length > 0 && onText.length + onPath.length === conditions.length) {
    const action = blocks ? "redraft" : "warn";
    return {
      rules: [
        {
          id,
          check: "regex",
          ...regexFor(onText),
          on: ["file"],
          ...pathKeysFor(onPath),
          scope: "all",
          action,
          reason: message,
          enabled,
        },
      ],
    };
  }
  const subject = ["command", "prompt", "path"].find((each) => about(each).length === conditions.length);
  if (!subject) throw new Unconvertible("Its conditions look at things that no one event has together.");
  const tools = rule.tool_matcher?.split("|") ?? (subject === "command" ? ["Bash"] : FILE_TOOLS);
  const when = {
    tool: subject === "prompt" ? undefined : tools,
    matches: allOf(conditions),
    ignoreCase: conditions.some(isRegex) || undefined,
  };
  const at = subject === "prompt" ? "UserPromptSubmit" : "PreToolUse";
  return { nudges: [{ id, pattern: blocks ? "gate" : "relay", event: at, when, message, enabled }] };
}

/** "The transcript does not contain npm test" means that the command was not run. */
function isOnMissingCommand({ field, operator, pattern }: Condition): boolean {
  return (
    field === "transcript" &&
    operator === "not_contains" &&
    /^[a-z][\w ./:|-]*$/.test(pattern) &&
    /[ |]/.test(pattern)
  );
}

/** hookify once took a pattern's line as it stood, so many files hold patterns that are not YAML. */
function readFrontMatter(yaml: string): HookifyRule {
  try {
    return readYaml(yaml, hookifyRule, 2);
  } catch {
    const quoted = yaml.replace(
      /^([ \t-]*pattern:)[ \t]*(["']?)(.*?)\2[ \t]*$/gm,
      (_, key: string, __, value: string) => `${key} ${JSON.stringify(value)}`,
    );
    return readYaml(quoted, hookifyRule, 2);
  }
}

function conditionsOf({ conditions, pattern }: HookifyRule, event: string): Condition[] {
  const short = pattern
    ? [{ field: FIELD_OF_EVENT[event] ?? "new_text", operator: "regex_match", pattern }]
    : [];
  const all = conditions.length > 0 ? conditions : short;
  if (all.length === 0) throw new Unconvertible('It has no "pattern" and no "conditions".');
  const unknown = all.find(({ field }) => !Object.hasOwn(SUBJECTS, field));
  if (unknown) throw new Unconvertible(`It looks at ${quote(unknown.field)}, which no rule or nudge reads.`);
  return all;
}
