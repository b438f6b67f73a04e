import { relative, sep } from "node:path";
import type { Channel } from "../../engine/channels";
import { rulesOn } from "../../engine/config";
import { appliesToAnyFile, appliesToNamedFile } from "../../engine/lint/file-rules";
import { type LintedText, withFindingsThatCount } from "../../engine/lint/lint";
import { isMessageFile, withoutGitComments } from "../../engine/lint/message-file";
import { once } from "../../engine/once";
import type { Verdict } from "../../engine/review/verdict";
import type { Rule } from "../../engine/rule";
import type { Range } from "../../engine/text/range";
import type { Checker } from "../checker";
import { decodeText } from "../decode-text";
import type { LoadedRules } from "../rules/rule-store";
import { commentStart, readBlob } from "./git";
import { contentOf, rewrite } from "./stored-text";
import type { FileTarget } from "./targets";

/** What is left to report of one text. */
export interface Linted {
  readonly verdict: Verdict;
  /** How many fixes were written into the file. */
  readonly fixes: number;
}

/** Holds files and commit messages to the rules, for `check --strict`. */
export class Linter {
  private readonly commentStart = once(commentStart);

  constructor(
    private readonly checker: Checker,
    private readonly options: { readonly on?: Channel; readonly fix?: boolean },
  ) {}

  async lintInput(text: string, loaded: LoadedRules): Promise<Linted> {
    const { on } = this.options;
    const { config } = loaded;
    const rules = on
      ? rulesOn(config, on)
      : config.rules.filter((rule) => appliesToNamedFile(rule, undefined));
    return {
      verdict: await this.review({ text, path: "", allowsSuppression: on === "file" }, rules, loaded),
      fixes: 0,
    };
  }

  async lintMessage(text: string, loaded: LoadedRules): Promise<Linted> {
    return {
      verdict: await this.review({ text, path: "" }, rulesOn(loaded.config, "commit"), loaded),
      fixes: 0,
    };
  }

  /** Undefined for a file that was found, and that is binary or has no rule. `name` is for messages. */
  async lintFile(file: FileTarget, name: string, loaded: LoadedRules): Promise<Linted | undefined> {
    const { on, fix } = this.options;
    const path = relative(loaded.project?.root ?? "", file.path).replaceAll(sep, "/");
    const { checking, fixing } = this.rulesFor(file, path, loaded);
    const content = await contentOf(file, name, checking);
    if (!content) return undefined;

    const whole: LintedText = {
      text: content.text,
      path,
      allowsSuppression: !on || on === "file",
      visiblePart:
        on === "commit" && isMessageFile(path)
          ? (text) => withoutGitComments(text, this.commentStart())
          : undefined,
    };
    const ofWhole = await this.review(whole, checking, loaded);
    if (ofWhole.findings.length === 0) return { verdict: ofWhole, fixes: 0 };
    const linted = { ...whole, changed: await changedLinesOf(file, content.text) };
    const verdict = withFindingsThatCount(ofWhole, checking, linted);
    if (!fix || !verdict.findings.some(({ action }) => action === "fix")) return { verdict, fixes: 0 };

    const hasFailed = ({ id }: Rule): boolean =>
      verdict.findings.some((each) => each.isFailure && each.rule === id);
    const { fixed, count } = await this.checker.fix(
      linted,
      fixing.filter((rule) => !hasFailed(rule)),
      loaded,
    );
    if (count === 0) return { verdict, fixes: 0 };
    await rewrite(file.path, name, fixed.text, content.bytes);
    return { verdict: await this.review(fixed, checking, loaded), fixes: count };
  }

  private rulesFor(
    file: FileTarget,
    path: string,
    { config }: LoadedRules,
  ): Record<"checking" | "fixing", Rule[]> {
    const { on } = this.options;
    const onChannel = on ? rulesOn(config, on) : config.rules;
    if (on && on !== "file" && on !== "response") return { checking: [...onChannel], fixing: [...onChannel] };
    const fixing = onChannel.filter((rule) => appliesToAnyFile(rule, path));
    if (file.named === undefined) return { checking: fixing, fixing };
    return { checking: onChannel.filter((rule) => on ?? appliesToNamedFile(rule, path)), fixing };
  }

  private async review(linted: LintedText, rules: readonly Rule[], loaded: LoadedRules): Promise<Verdict> {
    const { text, path, visiblePart } = linted;
    const verdict = await this.checker.apply(visiblePart?.(text) ?? text, path, rules, loaded);
    return withFindingsThatCount(verdict, rules, linted);
  }
}

async function changedLinesOf({ before }: FileTarget, text: string): Promise<Range[] | undefined> {
  if (before === undefined) return undefined;
  const { changedLines } = await import("../../engine/lint/changed-lines");
  return changedLines(decodeText(readBlob(before), { fatal: false }), text);
}
