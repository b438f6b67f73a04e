import * as z from "zod";
import { defineCheck } from "./check";

const SOURCES = "{sources}";

export const append = defineCheck({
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
  footer({ text }, sources) {
    if (text.includes(SOURCES) && sources.length === 0) return undefined;
    const urls = [...new Set(sources)];
    const list = text.split("\n").includes(SOURCES)
      ? urls.map((url) => `- ${url}`).join("\n")
      : urls.join(", ");
    return text.replaceAll(SOURCES, () => list).trim();
  },
});
