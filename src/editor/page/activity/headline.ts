import type { AuditEntry } from "../../messages";
import { CHANNEL_NAMES } from "../shared/wording";

/** What happened, as the start of a sentence. The entry's `subject` ends it, if it has one. */
export function headlineOf({ channel, decision, findings, subject, gate }: AuditEntry): string {
  if (channel === "nudge") {
    if (decision !== "deny") return subject ? "A rule failed on" : "A rule failed";
    // An entry from before `gate` was logged has only its message.
    const hasAsked = gate ? gate === "ask" : findings.some(({ message }) => message === "It asked the user.");
    return [hasAsked ? "Asked you about" : "Denied", ...(subject ? [] : ["a call or a prompt"])].join(" ");
  }
  const text = CHANNEL_NAMES[channel];
  if (decision !== "deny") return `${decision === "allow" ? "Warned about" : "Fixed"} ${text}`;
  if (findings.some(({ action }) => action === "block")) return `Blocked ${text}`;
  return channel === "prompt" ? "Handed a prompt back to you" : `Sent ${text} back for a redraft`;
}
