/** What stands where a secret was. Kept apart so that the extension can name it without loading the Markdown parser. */
export const DEFAULT_MASK = "[REDACTED]";
