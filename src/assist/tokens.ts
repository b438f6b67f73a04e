import { InputError } from "../engine/limits";
import { quote } from "../engine/text/quote";

/** `current` is Opus 4.7 and later. `legacy` is Claude 3 to Opus 4.6. They have different tokenizers. */
export type ModelFamily = "current" | "legacy";

export function familyOf(model: string): ModelFamily {
  const id = model.toLowerCase();
  if (id === "current" || id === "legacy") return id;
  if (!/claude|opus|sonnet|haiku/.test(id)) {
    throw new InputError(`${quote(model)} is not a Claude model. Use an id such as claude-sonnet-4-5.`);
  }
  const [, major, minor = "0"] = /(?<![\dv:])(\d)(?:[-.](\d))?(?![\dm])/.exec(id) ?? [];
  return major && Number(`${major}.${minor}`) < 4.7 ? "legacy" : "current";
}

/** Counts from scratch. A text that is being typed is better served by a `TokenCounter` that is kept. */
export async function estimateTokens(text: string, family: ModelFamily = "current"): Promise<number> {
  const { TokenCounter } = await import("./tokenizer");
  return new TokenCounter(family).count(text);
}

/** Always with a tilde, because the count is an estimate. */
export function formatTokens(count: number): string {
  if (count < 1000) return `~${count} ${count === 1 ? "token" : "tokens"}`;
  const [unit, suffix] = count < 999_500 ? [1e3, "k"] : [1e6, "M"];
  return `~${Number((count / unit).toFixed(count / unit < 100 ? 1 : 0))}${suffix} tokens`;
}
