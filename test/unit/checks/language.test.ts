import { expect, test } from "vitest";
import { configOf, describeRule } from "../../support/cases";

const ENGLISH = "I changed the parser so that it accepts empty lines, and the tests pass.";
const GERMAN = "Ich habe den Pull Request gemergt und den Build Cache im Repository gelöscht.";
const JAPANESE = "パーサーを修正したので、テストはすべて通ります。";

describeRule(
  "German",
  { check: "language", language: "de-AT" },
  {
    finds: [`⟦${ENGLISH}⟧`, `⟦${JAPANESE}⟧`],
    leaves: [
      GERMAN,
      "OK.",
      `\`\`\`\n${ENGLISH}\n\`\`\``,
      `Der Fehler lautet "${ENGLISH}" und ist jetzt behoben.`,
    ],
  },
);
describeRule(
  "English",
  { check: "language", language: "en" },
  { finds: [`⟦${GERMAN}⟧`], leaves: [ENGLISH, "Done: lint, tests, build OK."] },
);
describeRule(
  "Japanese",
  { check: "language", language: "ja" },
  { finds: [`⟦${ENGLISH}⟧`], leaves: [JAPANESE] },
);

test.each(["German", "xx", "not a tag"])("%s is refused", (language) => {
  expect(configOf({ rules: [{ id: "a", check: "language", language }] }).problems[0]?.message).toContain(
    "Use a tag such as de",
  );
});

const PARAGRAPH =
  "Die Funktion liest die Datei und gibt den Inhalt als Text zurück, damit wir ihn später prüfen können.";
describeRule(
  "a reply of mixed parts",
  { check: "language", language: "de" },
  {
    finds: [
      `${PARAGRAPH}\n\n${PARAGRAPH}\n\n⟦The cache is cleared when the process starts, and it is filled again on the first request.⟧`,
    ],
    leaves: [
      "## Änderungen\n\n| Datei | Change |\n|--|--|\n| `a.ts` | Rate Limiting Middleware |\n| `b.ts` | Error Handling, Retry, Logging |",
    ],
  },
);
