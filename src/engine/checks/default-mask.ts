/** What stands where a secret was. Kept apart so that the extension can name it without loading the Markdown parser. */
export const DEFAULT_MASK = "[REDACTED]";

export function looksLikeMask(replacement: string): boolean {
  // A link has brackets at both ends too.
  if (replacement.includes("](")) return false;
  return /^[[<(].*[\]>)]$|[*█•x]{3}|redact|hidden/i.test(replacement);
}
