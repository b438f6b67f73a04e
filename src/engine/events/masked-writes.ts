import { rulesOn } from "../../config/resolve";
import type { Visit } from "../../runtime/visit";
import type { FileChange } from "../review/file-change";
import { review } from "../review/review";
import { findingsTo } from "../review/verdict";
import type { Rule } from "../rule";
import { invocationsIn } from "../shell/invocations";
import { slice } from "../text/range";

// A model that has read only a mask could write it over the real value. These give the reason to refuse that.

/** The rules that hide values from the model, and whose masks are among the given texts. */
function rulesWithMaskIn({ config }: Visit, texts: readonly string[]): Rule[] {
  return rulesOn(config, "tool-output").filter(
    ({ mask, action }) => mask && action === "fix" && texts.some((text) => text.includes(mask)),
  );
}

async function hiddenValues(visit: Visit, text: string, rules: readonly Rule[]): Promise<string[]> {
  return findingsTo("fix", await review(text, rules, visit.ports, { isLast: false })).map((finding) =>
    slice(text, finding),
  );
}

function maskRefusal(path: string, [rule]: readonly Rule[]): string {
  return (
    `${rule?.mask ?? ""} is Copydesk's mask, and ${path} holds a real value in its place, which this would destroy. ` +
    "Change only the lines without a mask, with the Edit tool, or ask the user to make the change."
  );
}

export async function maskInFileChange(visit: Visit, change: FileChange): Promise<string | undefined> {
  const rules = rulesWithMaskIn(visit, [...change.sought, ...change.written]);
  const before = rules.length > 0 ? await visit.readFile(change.path) : undefined;
  if (before === undefined) return undefined;
  const hidden = await hiddenValues(visit, before, rules);
  const after = change.applyTo(before);
  const seeksMask =
    hidden.length > 0 &&
    rulesWithMaskIn(
      visit,
      change.sought.filter((text) => !before.includes(text)),
    ).length > 0;
  const count = (text: string, value: string): number => text.split(value).length;
  return seeksMask || hidden.some((value) => count(after, value) < count(before, value))
    ? maskRefusal(change.path, rules)
    : undefined;
}

export async function maskInCommand(visit: Visit, line: string): Promise<string | undefined> {
  const rules = rulesWithMaskIn(visit, [line]);
  if (rules.length === 0) return undefined;
  const targets = invocationsIn(line).flatMap(({ words, overwrites }) => {
    const editsInPlace = /\b(?:sed|perl)\b.* -\w*i|\btee\b(?!.* -a\b)/.test(words.join(" "));
    return editsInPlace ? [...overwrites, ...words] : overwrites;
  });
  for (const path of targets) {
    if ((await hiddenValues(visit, (await visit.readFile(path)) ?? "", rules)).length > 0)
      return maskRefusal(path, rules);
  }
  return undefined;
}
