import { describeRule } from "../../support/cases";

const masked = (...values: string[]) =>
  values.map((value): [string, string] => [`Use ${value}, 2 times.`, "Use [REDACTED], 2 times."]);

describeRule(
  "pii",
  { check: "pii" },
  {
    fixes: [
      ...masked(
        "pat.o'neil+tag@mail.corp.test",
        "jürgen@bücher.test",
        "+1 202-555-0143",
        "+44 20 7946 0958",
        "+44 (0)20 7946 0958",
        "+4930901820",
        "(202) 555-0143",
        "202.555.0143",
        "020 7946 0958",
        "06 12 34 56 78",
        "123-45-6789",
        "4111 1111 1111 1111",
        "5555-5555-5555-4444",
        "378282246310005",
        "GB82 WEST 1234 5698 7654 32",
        "DE89370400440532013000",
      ),
      ["<a@corp.test>, `b@corp.test`, mailto:c@corp.test.", "<[REDACTED]>, `[REDACTED]`, mailto:[REDACTED]."],
      ["Call +1 202 555 0143 3 times.", "Call [REDACTED] 3 times."],
      ["SSN: 123456789, phone: 2025550143", "SSN: [REDACTED], phone: [REDACTED]"],
      ["Pay BE68 5390 0754 7034 NOW.", "Pay [REDACTED] NOW."],
    ],
    leaves: [
      "Clone git@host.test:team/app.git or deploy@host.test:/srv, and pin react@18.2.0 and @types/node@latest.",
      "Load logo@2x.png from https://user@host.test/a, and start getty@tty1.service.",
      "On 2026-03-09, 09-03-2026 10:30 or at 1773144000123, on 192.168.100.1:5432, v10.200.3000.",
      "The diff is +1234 -567, the offset +0530, and the latitude +37.7749295.",
      "Sizes 100 200 3000, ids 4111 1111 1111 1112 and 000-12-3456, ISBN 978-3-16-148410-0.",
      "Request 12345678-1234-4234-8234-123456789012, account GB00 WEST 1234 5698 7654 32, 0.4111111111111111.",
    ],
  },
);

describeRule(
  "kinds",
  { check: "pii", kinds: ["email"], replace: "<email>" },
  {
    fixes: [["a@corp.test or +1 202-555-0143", "<email> or +1 202-555-0143"]],
  },
);
