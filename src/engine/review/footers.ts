import type { CheckContext } from "../checks/check";
import type { Rule } from "../rule";
import { decide, type Verdict, withFinding } from "./verdict";

/** Keeps footers apart from a text while it is reviewed, so that they are neither counted nor fixed nor doubled. */
export class Footers {
  /** The text without the footers that it already has. */
  readonly body: string;
  private readonly missing: { readonly rule: Rule; readonly footer: string }[];

  constructor(
    private readonly text: string,
    rules: readonly Rule[],
    context: CheckContext,
  ) {
    const missing = rules.flatMap((rule) => {
      const footer = rule.kind === "footer" && rule.footer(context);
      return footer ? [{ rule, footer }] : [];
    });
    let body = text;
    const endsBody = ({ footer }: { footer: string }): boolean =>
      `\n${body.trimEnd()}`.endsWith(`\n${footer}`);
    for (let present = missing.find(endsBody); present; present = missing.find(endsBody)) {
      missing.splice(missing.indexOf(present), 1);
      body = body.trimEnd().slice(0, -present.footer.length);
    }
    this.body = body;
    this.missing = text.trim() === "" ? [] : missing;
  }

  /** Turns a verdict on the body into one on the whole text. */
  addTo(onBody: Verdict): Verdict {
    const { text } = this;
    const whole = decide({ ...onBody, original: text, text: onBody.text + text.slice(this.body.length) });
    return this.missing.reduce((verdict, { rule: { id, action, reason, retry }, footer }) => {
      const finding = {
        rule: id,
        start: text.length,
        end: text.length,
        action,
        reason,
        retry,
        message: `End with: ${footer}`,
      };
      return withFinding(
        verdict,
        finding,
        action === "fix" ? withBlankLine(withFenceClosed(verdict.text)) + footer : verdict.text,
      );
    }, whole);
  }
}

/** Only adds, since the text's end may already be on screen. */
function withBlankLine(text: string): string {
  const eol = text.includes("\r\n") ? "\r\n" : "\n";
  return text + eol.repeat(text.endsWith(eol + eol) ? 0 : text.endsWith(eol) ? 1 : 2);
}

function withFenceClosed(text: string): string {
  let open: string | undefined;
  for (const [, fence = "", info] of text.matchAll(/^ {0,3}(`{3,}(?=[^`\n]*$)|~{3,})(.*)$/gm)) {
    if (open === undefined) open = fence;
    else if (fence.startsWith(open) && info?.trim() === "") open = undefined;
  }
  return open ? `${text}${text.endsWith("\n") ? "" : "\n"}${open}` : text;
}
