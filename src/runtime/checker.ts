import type { ToolNames } from "../engine/capabilities";
import { type Channel, CHANNEL_BEHAVIOUR } from "../engine/channels";
import { hasHandler, rulesOn } from "../engine/config";
import { checkText, type HandlerContext } from "../engine/handlers/apply";
import { fixLinted, type LintedText } from "../engine/lint/lint";
import type { ReviewContext } from "../engine/review/context";
import { type Example, reviewExample } from "../engine/review/examples";
import { reviewFile } from "../engine/review/file-change";
import { review } from "../engine/review/review";
import { advance, NO_PROGRESS, remainder } from "../engine/review/stream";
import type { Verdict } from "../engine/review/verdict";
import type { Rule } from "../engine/rule";
import { deadline } from "./deadline";
import { placesOf } from "./path-places";
import { ModuleRunner } from "./processes/module";
import { UserPrograms } from "./processes/user-programs";
import { diskPorts } from "./project-files";
import type { LoadedRules } from "./rules/rule-store";

/** Checks texts outside any session, for the command line and the library. It logs nothing. */
export class Checker {
  private readonly modules = new ModuleRunner();

  constructor(
    private readonly tools: ToolNames,
    private readonly now?: Date,
    private readonly cwd = process.cwd(),
  ) {}

  /** The verdict that a text would get on a channel. */
  check(text: string, channel: Channel, loaded: LoadedRules): Promise<Verdict> {
    return this.run(loaded, (context) => checkText(channel, text, rulesOn(loaded.config, channel), context));
  }

  /** Gives each part of a stream once it has passed, and returns the verdict on the whole. */
  async *filter(
    chunks: AsyncIterable<string> | Iterable<string>,
    channel: Channel,
    loaded: LoadedRules,
  ): AsyncGenerator<string, Verdict> {
    const rules = rulesOn(loaded.config, channel);
    const { fix, handlers } = CHANNEL_BEHAVIOUR[channel];
    let [text, progress, askedAt] = ["", NO_PROGRESS, 0];
    // A handler needs the whole text, and so does a channel on which a fix denies it.
    let holds = fix === "deny" || (handlers !== undefined && hasHandler(loaded.config, handlers));
    for await (const chunk of chunks) {
      text += chunk;
      // Each review reads the whole text, so a long one must grow by a share of itself before the next.
      if (holds || !chunk.includes("\n") || text.length < askedAt * 1.02) continue;
      const step = await advance(text, progress, rules, this.reviewContext(loaded));
      [progress, holds, askedAt] = [step.progress, step.holdsRest, text.length];
      if (step.piece !== "") yield step.piece;
    }
    const verdict = await this.check(text, channel, loaded);
    const rest = verdict.decision === "deny" ? "" : remainder(verdict, progress);
    if (rest !== "") yield rest;
    return verdict;
  }

  /** The verdict of some rules alone on the text of a file. */
  apply(text: string, path: string, rules: readonly Rule[], loaded: LoadedRules): Promise<Verdict> {
    return this.run(loaded, (context) =>
      reviewFile(text, path, rules, (part, some) => review(part, some, context)),
    );
  }

  /** Makes the fixes of some rules in the text of a file. */
  fix(linted: LintedText, rules: readonly Rule[], loaded: LoadedRules): ReturnType<typeof fixLinted> {
    return fixLinted(linted, rules, this.reviewContext(loaded));
  }

  tryExample(example: Example, rule: Rule, loaded: LoadedRules): Promise<Verdict> {
    return this.run(loaded, (context) => reviewExample(example, rule, context));
  }

  private run(
    loaded: LoadedRules,
    work: (context: ReviewContext & HandlerContext) => Promise<Verdict>,
  ): Promise<Verdict> {
    const { config, root } = loaded;
    const programs = new UserPrograms({
      root,
      caller: { cwd: root, env: process.env },
      modules: this.modules,
    });
    const context = { ...this.reviewContext(loaded), config, runHandler: programs.runHandler };
    return programs.withModelAnswers((modelAnswers) => work({ ...context, modelAnswers }));
  }

  private reviewContext({ project }: LoadedRules): ReviewContext {
    return {
      ...diskPorts(placesOf(this.cwd, [project?.root ?? this.cwd])),
      deadline,
      tools: this.tools,
      now: () => this.now ?? new Date(),
    };
  }
}
