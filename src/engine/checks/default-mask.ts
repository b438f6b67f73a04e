/** What stands where a secret was. Kept apart so that the extension can name it without loading the Markdown parser. */
export const DEFAULT_MASK = "[REDACTED]";

export function looksLikeMask(replacement: string): boolean {
  return /^[[<(].*[\]>)]$|[*█•x]{3}|redact|hidden/i.test(replacement);
}
