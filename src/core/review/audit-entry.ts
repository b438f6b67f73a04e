import { DEFAULT_MASK } from "../checks/default-mask";
import { findSecrets } from "../checks/secrets";
import type { ReviewPorts } from "../ports";
import type { Config } from "../rules/config";
import type { Action, Channel, Decision } from "../rules/schema";
import { applyEdits } from "../text/edit";
import { overlapping, type Range, union } from "../text/range";
import { review } from "./review";
import { type Finding, isBlocked, type Verdict } from "./verdict";

export const AUDIT_VERSION = 1;

/** One line of the audit log. These names are public. */
export interface AuditEntry {
  readonly version: number;
  readonly time: string;
  readonly session: string;
  readonly cwd: string;
  readonly channel: Channel | "nudge";
  readonly decision: Decision;
  readonly findings: readonly { readonly rule: string; readonly action: Action; readonly message: string }[];
  /** Only with `"audit": "full"`. */
  readonly before?: string;
  readonly after?: string;
}

const MOST_FINDINGS = 50;
const LONGEST_TEXT = 16_000;
const LONGEST_MESSAGE = 300;

const isSecret = ({ isGuarded, mayBeSecret, action }: Finding): boolean =>
  isGuarded === true || mayBeSecret === true || action === "block";

/** What may be kept of a verdict. Whatever a rule hid, on any channel, stays hidden. */
export async function auditDetails(
  verdict: Verdict,
  config: Config,
  ports: ReviewPorts,
): Promise<Pick<AuditEntry, "decision" | "findings" | "before" | "after">> {
  // A rule that only masks the screen has not run on a reply, but the log is read on a screen too.
  const others = config.rules.filter(({ question, isForLastMessage }) => !question && !isForLastMessage);
  const hiddenIn = async (text: string, known: readonly Range[] = []): Promise<Range[] | undefined> => {
    const { findings } = await review(text, others, { ...ports, trace: undefined });
    return findings.some(({ isFailure }) => isFailure)
      ? undefined
      : union([...known, ...findings.filter(isSecret), ...findSecrets(text)]);
  };
  const hasFailed = verdict.findings.some(({ isFailure }) => isFailure);
  // A handler may have masked anything, and a rule that failed would only fail again.
  const isUnknown =
    hasFailed || verdict.findings.some(({ isHandler, action }) => isHandler && action !== "warn");
  const hidden = isUnknown ? undefined : await hiddenIn(verdict.draft, verdict.findings.filter(isSecret));

  const findings = verdict.findings.slice(0, MOST_FINDINGS).map((finding) => {
    const { rule, action, message, isGuarded, isHandler, isFailure } = finding;
    const quotesNothing = [isGuarded, isHandler, isFailure].includes(true);
    const isSafe = quotesNothing || (hidden && overlapping(hidden, finding).length === 0);
    return {
      rule,
      action,
      message: isSafe ? message.slice(0, LONGEST_MESSAGE) : "The text is not logged, as it may be a secret.",
    };
  });
  if (config.audit !== "full" || hasFailed || isBlocked(verdict))
    return { decision: verdict.decision, findings };
  const after = verdict.decision === "deny" ? undefined : masked(verdict.text, await hiddenIn(verdict.text));
  return { decision: verdict.decision, findings, before: masked(verdict.draft, hidden), after };
}

function masked(text: string, hidden: readonly Range[] | undefined): string | undefined {
  return (
    hidden &&
    applyEdits(
      text,
      hidden.map((range) => ({ ...range, text: DEFAULT_MASK })),
    ).slice(0, LONGEST_TEXT)
  );
}
