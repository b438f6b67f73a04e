// A gateway in small. Each line of input is a reply on its way to a chat, and each line of output is what gets sent.
import { stdin, stdout } from "node:process";
import { createInterface } from "node:readline";
import { createCopydesk } from "copydesk";

const desk = createCopydesk({
  rules: {
    use: ["pii"],
    rules: [{ id: "embargo", check: "words", words: ["Project Heron"], action: "block" }],
  },
});

for await (const line of createInterface(stdin)) {
  const { decision, text, reason } = await desk.check(line, { on: "outbound" });
  stdout.write(`${decision === "deny" ? reason : text}\n`);
}
