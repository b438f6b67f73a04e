import { describeRule } from "../../support/cases";

const words = (list: object, more = {}) => ({ check: "words", words: list, ...more });

describeRule(
  "replacing",
  words({ utilize: "use", "delve into": "look at", sum: "total", huge: "enormous", enormous2: "big" }),
  {
    fixes: [
      ["We utilize it.", "We use it."],
      ["Utilize it. DO NOT UTILIZE IT.", "Use it. DO NOT USE IT."],
      ["## Delve Into Logs", "## Look At Logs"],
      [
        "The sum's sign, the (sum), the sum—and the sum…",
        "The total's sign, the (total), the total—and the total…",
      ],
      ["Wait...utilize it", "Wait...use it"],
      ["We **utilize** and _utilize_ and ~~utilize~~ it.", "We **use** and _use_ and ~~use~~ it."],
      ["We **delve** into it.", "We **look at** it."],
      ["We delve *into it*.", "We *look at it*."],
      ["We **delve** _into_ it.", "We **look at** it."],
      ["We [delve](https://a.test) into it.", "We [look at](https://a.test) it."],
      ["[Utilize it](https://a.test/utilize 'utilize')", "[Use it](https://a.test/utilize 'utilize')"],

      ["- We delve\n  into it.", "- We look at it."],
      ["We delve\u00a0into it.", "We look at it."],
      [
        "- [ ] utilize it\r\n\r\n| sum | b |\r\n|---|---|\r\n|utilize|sum|\r\n",
        "- [ ] use it\r\n\r\n| total | b |\r\n|---|---|\r\n|use|total|\r\n",
      ],
      [
        "<details>\n<summary>Utilize it</summary>\n</details>",
        "<details>\n<summary>Use it</summary>\n</details>",
      ],
      ['A 5" disk; we utilize a 3" one.', 'A 5" disk; we use a 3" one.'],
      ['Say "hello" and utilize "it".', 'Say "hello" and use "it".'],
      ['One " stray\n\nutilize " two', 'One " stray\n\nuse " two'],
      ["`a` utilize `b`", "`a` use `b`"],
      ["👍🏽 utilize 👍🏽", "👍🏽 use 👍🏽"],
      [
        "It is a huge change. A huge one. A **huge** one.",
        "It is an enormous change. An enormous one. An **enormous** one.",
      ],
      ["THIS IS A HUGE CHANGE", "THIS IS AN ENORMOUS CHANGE"],
      ["Is plan A huge?", "Is plan A enormous?"],
    ],
    leaves: [
      "The summary of her résumé has a checksum.",
      "Her re\u0301sume\u0301 is here.",
      "Call `utilize()` or ``a ` utilize``.",
      "```\nutilize\n```",
      "~~~js\nutilize\n~~~",
      "````md\n```\nutilize\n```\n````",
      "An open fence:\n\n```\nutilize",
      "1. Step\n\n   ```\n   utilize\n   ```",
      "Code:\n\n    utilize it",
      "Use <code>utilize it</code> or <a title='we utilize'>this</a>.",
      "<pre>\nutilize\n\nutilize\n</pre>",
      "> We utilize it,\nand utilize more.",
      'He said "we utilize it", “utilize” and „utilize“.',
      "See lib/utilize, ./utilize, ~/utilize, C:\\utilize\\sum, utilize.ts and .utilize.",
      "See https://a.test/?q=utilize#sum, <https://a.test/utilize> and utilize@a.test.",
      "Call utilize(), sum(a, b), obj.utilize, utilize_all, do_utilize, doUtilize and std::sum.",
      "Pass --utilize, $sum, @utilize, sum=3, sum[0] and my-utilize-lib.",
      "A zero-sum game.",
      "[ref]: https://a.test/x 'utilize'\n\n[text][utilize]",
      "We delve\n\ninto it.",
      "- delve\n- into",
      "| delve | into |\n|---|---|",
      "We delve `x` into it.",
      "",
    ],
  },
);

describeRule("a and an", words({ enormous: "big", sincere: "honest", odd: "unique", query: "SQL query" }), {
  fixes: [
    ["An enormous and a sincere one.", "A big and an honest one."],
    ["It is an odd one.", "It is a unique one."],
    ["Run a query.", "Run an SQL query."],
  ],
});

describeRule("letter case", words({ Npm: "npm", github: "GitHub", JS: "JavaScript", iphone4: "iPhone" }), {
  fixes: [
    ["Npm is on github.", "npm is on GitHub."],
    ["Write JS.", "Write JavaScript."],
    ["Iphone4 users", "iPhone users"],
  ],
  leaves: ["npm, NPM and GitHub are at github.com."],
});

describeRule(
  "deleting",
  words({ basically: "", "great question": "", "it's worth noting that": "", very: "" }),
  {
    fixes: [
      ["Basically, it works. It is basically done.", "It works. It is done."],
      ["It is, basically, done.", "It is done."],
      ["It works, basically.", "It works."],
      ["It works (basically).", "It works."],
      ["It works; basically, it is done.", "It works; it is done."],
      ["**Basically**, it works.", "It works."],
      ["**Basically,** it works.", "It works."],
      ["It is **basically** done.", "It is done."],
      ["It is **done basically** now.", "It is **done** now."],
      ["It is **basically done** now.", "It is **done** now."],
      ["A basically empty list.", "An empty list."],
      ["It is very, very good.", "It is good."],
      ["It is very very very good.", "It is good."],
      ["Great question! It is a cache.", "It is a cache."],
      ["Great question — it is a cache.", "It is a cache."],
      ["It is a cache. Great question!", "It is a cache."],
      ["Great question!\n\nIt is a cache.", "It is a cache."],
      ["One.\n\nGreat question!\n\nTwo.", "One.\n\nTwo."],
      ["One.\r\n\r\nGreat question!\r\n\r\nTwo.", "One.\r\n\r\nTwo."],
      ["- One\n- Basically\n- Two", "- One\n- Two"],
      ["| a |\n|---|\n\n  Basically", "| a |\n|---|\n\n"],
      ["- Basically, it works", "- It works"],
      ["It’s worth noting that `x` and **y** differ.", "`x` and **y** differ."],
      ["It's worth noting that src/a.ts is new.", "src/a.ts is new."],
      ["It is basically\ndone.", "It is\ndone."],
    ],
  },
);

describeRule("a replacement that holds its term", words({ test: "unit test", Claude: "Claude Code" }), {
  fixes: [["A test and a unit test for Claude.", "A unit test and a unit test for Claude Code."]],
});

describeRule(
  "symbols and other scripts",
  words({ "—": ", ", "🚀": "", größe: "Umfang", использовать: "брать", 活用: "使用", $$: "$& dollars" }),
  {
    fixes: [
      ["Fast — and small, fast—and small.", "Fast, and small, fast, and small."],
      ["Shipped 🚀 today.", "Shipped today."],
      ["Die Größe der Dateigröße.", "Die Umfang der Dateigröße."],
      ["Использовать можно.", "Брать можно."],
      ["これを活用します。", "これを使用します。"],
    ],
  },
);

describeRule(
  "avoiding",
  words([
    "you're absolutely right",
    "deep dive",
    "deep",
    "C#",
    "C",
    ".NET",
    "e.g.",
    "can",
    "Heron",
    "ENG-12",
    "__proto__x",
  ]),
  {
    finds: [
      "⟦You’re **absolutely** right⟧!",
      "⟦YOU'RE ABSOLUTELY\nRIGHT⟧",
      "A ⟦deep dive⟧, then a ⟦deep⟧ one.",
      "Use ⟦C#⟧, ⟦C⟧ or ⟦.NET⟧, ⟦e.g.⟧ for ⟦ENG-12⟧.",
      "A ⟦Heron⟧-based plan; ⟦Heron⟧'s plan.",
      "A ⟦He\u200bron⟧.",
    ],
    leaves: ["Use C++ or ASP.NET for ENG-123.", "I can't.", "The constructor is fine.", 'Not "deep dive".'],
  },
);

describeRule("scope: all", words({ utilize: "use" }, { scope: "all" }), {
  fixes: [
    [
      '`utilize()` and "utilize"\n\n> utilize\n\n```\nutilize\n```',
      '`use()` and "use"\n\n> use\n\n```\nuse\n```',
    ],
  ],
  leaves: ["utilized and utilize_all"],
});

describeRule("except", words({ center: "centre" }, { except: ["Security Center"] }), {
  fixes: [["Security **Center** is the center.", "Security **Center** is the centre."]],
});

describeRule(
  "articles",
  words({
    endpoint: "REST endpoint",
    package: "npm package",
    Anwender: "Benutzer",
    usuario: "operador",
    ログ: "記録",
  }),
  {
    fixes: [
      ["Call an endpoint of a package.", "Call a REST endpoint of an npm package."],
      ["Die Mail geht an Anwender.", "Die Mail geht an Benutzer."],
      ["El correo va a usuario por la noche.", "El correo va a operador por la noche."],
      ["プログラムのログを見る。", "プログラムの記録を見る。"],
    ],
  },
);

describeRule(
  "a fix that would break its sentence or its link",
  words({ "great question": "", robust: "", "it's worth noting that": "", utilize: "use" }),
  {
    fixes: [["I added a robust, small parser.", "I added a small parser."]],
    finds: [
      "That's a ⟦great question⟧.",
      "It is ⟦robust⟧.",
      "I don't think ⟦it's worth noting that⟧ in the changelog.",
      "We [⟦utilize⟧] it.",
    ],
  },
);

describeRule("deleting the sentence", words(["hope"], { delete: "sentence" }), {
  fixes: [
    ["It works. I **hope** so, `really`! Bye.", "It works. Bye."],
    ["- I hope so.\n- It works.", "- It works."],
  ],
  finds: ["I ⟦hope⟧ so."],
});

describeRule("a kind of node", words(["summary"], { in: ["heading", "table-cell"] }), {
  finds: ["# ⟦Summary⟧\n\nA summary.\n\n| ⟦summary⟧ |\n|-|"],
});
