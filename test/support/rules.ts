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
