import { describeRule } from "../../support/cases";

describeRule(
  "emoji",
  { check: "emoji" },
  {
    fixes: [
      ["## 🚀 Next steps\n\n- **🔥 Fast:** yes", "## Next steps\n\n- **Fast:** yes"],
      ["It works! 🎉🎉", "It works!"],
      ["Shipped 👩🏽‍💻 🇬🇧.", "Shipped."],
      [
        "Ready 🏴\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f} ❤️\u200d🔥 🏃\u200d♀️ ♈ ✔️ ✅\ufe0f.",
        "Ready.",
      ],
      ["Done.\n\n🎉\n\nNext.", "Done.\n\nNext."],
      ["All done 🎉 Next comes the API.", "All done. Next comes the API."],
      ["- ✅ Lint\n- ✅ Types", "- Lint\n- Types"],
      ["- ✅ Lint\n- ❌ Types", "- (yes) Lint\n- (no) Types"],
      ["- ✅ Lint passes\n- ❌ Types fail", "- Lint passes\n- Types fail"],
      [
        "| job | state |\n|--|--|\n| auth | ✅ |\n| pay | ❌ |",
        "| job | state |\n|--|--|\n| auth | Yes |\n| pay | No |",
      ],
      ["Tests pass ✅ and lint is clean ✅", "Tests pass and lint is clean"],
      ["Done!🎉Next.", "Done! Next."],
      ["Tests: ✅", "Tests: Yes"],
      ["Rating: ⭐⭐⭐", "Rating: 3 stars"],
      ["1️⃣ Install it.", "1. Install it."],
      ["Draft ➡️ review", "Draft → review"],
      ["⚠️ This deletes the table.", "This deletes the table."],
      ["👍", "Yes"],
    ],
    finds: ["I ⟦❤️⟧ this library.", "Failures are marked with ⟦🔴⟧.", "The ⟦✅⟧ means done."],
    leaves: [
      "Print `🚀` when it starts.",
      'It shows "Done 🎉".',
      "© 2026 Acme™, 3 × 4 → 12 ✓ ✗ ↔ #1",
      "```\n✅ ok\n```",
    ],
  },
);
