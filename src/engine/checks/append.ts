import * as z from "zod";
import { stepsOfTurn } from "../session/record";
import { defineCheck } from "./check";

const SOURCES = "{sources}";

export const append = defineCheck({
  kind: "footer",
  name: "append",
  description: "A footer for the last message of each turn.",
  options: {
    text: z.string().regex(/\S/, "The footer cannot be blank.").meta({
      title: "Footer",
      description:
        "{sources} lists the pages fetched in the turn. If there were none, such a footer is left out.",
    }),
  },
  isForLastMessage: true,
  needs: ({ text }) => (text.includes(SOURCES) ? ["session"] : []),
  footer({ text }, { session }) {
    const fetched = stepsOfTurn(session).flatMap((step) =>
      step.kind === "fetch" && !step.failed ? step.url : [],
    );
    const urls = [...new Set(fetched)];
    if (text.includes(SOURCES) && urls.length === 0) return undefined;
    const list = text.split("\n").includes(SOURCES)
      ? urls.map((url) => `- ${url}`).join("\n")
      : urls.join(", ");
    return text.replaceAll(SOURCES, () => list).trim();
  },
});
