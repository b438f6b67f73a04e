/** @param {{ text: string }} event */
export default function appendSources({ text }) {
  const urls = new Set(text.match(/(?<=\]\()https?:\/\/[^\s)]+/g));
  if (urls.size === 0 || text.includes("\nSources:\n")) return undefined;
  return { action: "rewrite", text: [`${text}\n\nSources:`, ...urls].join("\n") };
}
