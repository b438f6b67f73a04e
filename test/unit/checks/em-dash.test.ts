import { describeRule } from "../../support/cases";

describeRule(
  "em-dash",
  { check: "em-dash" },
  {
    fixes: [
      ["We use one cache — it is fast.", "We use one cache: it is fast."],
      ["It is fast—but it leaks.", "It is fast, but it leaks."],
      ["Run it again — if it fails, stop.", "Run it again: if it fails, stop."],
      ["It failed — not sure why.", "It failed: not sure why."],
      ["It works—mostly.", "It works, mostly."],
      ["Yes — the port is free.", "Yes. The port is free."],
      ["That is odd — let me look.", "That is odd. Let me look."],
      ["The cache — a plain map — is warm.", "The cache (a plain map) is warm."],
      ["If it is cold — as on CI — the build is slow.", "If it is cold (as on CI), the build is slow."],
      ["But since it is cold — as on CI — we wait.", "But since it is cold (as on CI), we wait."],
      ["I fixed it — a stale key — it works now.", "I fixed it (a stale key); it works now."],
      ["- **Cache** — keeps pages — and images", "- **Cache**: keeps pages, and images"],
      ["- `a.ts` — the parser\n- `b.ts` — the lexer", "- `a.ts`: the parser\n- `b.ts`: the lexer"],
      ["Status: done — two files changed.", "Status: done (two files changed)."],
      ["Pages 10—20.", "Pages 10–20."],
      ["| a | b |\n|--|--|\n| x | — |", "| a | b |\n|--|--|\n| x | - |"],
      ["Москва — столица.", "Москва – столица."],
    ],
    finds: ["One ⟦—⟧ two — three — four."],
    leaves: ["Use `a — b`.", 'She wrote "wait — no".', "A well-known 1–2 range."],
  },
);
