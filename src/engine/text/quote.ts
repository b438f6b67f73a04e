const LONGEST_QUOTE = 80;

/** Makes untrusted text safe for one line of a terminal or a log. */
export function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, "\ufffd");
}

/** Someone's words, quoted for a message: on one line, and shortened if long. */
export function quote(text: string): string {
  const characters = Array.from(oneLine(text.slice(0, 4 * LONGEST_QUOTE)));
  return `"${characters.slice(0, LONGEST_QUOTE).join("")}${characters.length > LONGEST_QUOTE ? "…" : ""}"`;
}

export function alternatives(items: readonly string[]): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} or ${items.at(-1) ?? ""}`;
}
