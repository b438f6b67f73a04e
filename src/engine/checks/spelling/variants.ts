import { bothWays, onlyToUs } from "./pairs.json";

// A bundle of its own, for the size of its data, which scripts/derive-spellings.ts writes.

/** The other variant's words, each with this variant's. */
export function respellings(variant: "us" | "uk"): Record<string, string> {
  const pairs = (variant === "us" ? [...bothWays, ...onlyToUs] : bothWays).map((pair) => pair.split(" "));
  return Object.fromEntries(variant === "us" ? pairs : pairs.map((pair) => pair.reverse())) as Record<
    string,
    string
  >;
}
