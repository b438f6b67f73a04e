export const HOUSE = { id: "house", check: "words", words: { utilize: "use", "delve into": "look at" } };
export const NO_FLATTERY = {
  id: "no-flattery",
  check: "words",
  words: ["you're absolutely right"],
  reason: "Start with the fact.",
};
export const CODENAME = { id: "codename", check: "words", words: ["Project Heron"], action: "block" };
export const KEYS = { id: "keys", check: "secrets" };

export const FLATTERY = "You're absolutely right about that.";

export const rules = (...list: object[]) => ({ version: 1, rules: list });

/** A judge's answer to a prompt, in the form that the prompt asks for. */
export const verdictFor = (prompt: string, verdict: string) =>
  `${prompt.match(/VERDICT-\w+/g)?.at(-1)}: ${verdict}`;
