import * as z from "zod";
import { defineCheck } from "../check";
import { replaceTerms } from "../words";

export const spelling = defineCheck({
  kind: "finder",
  name: "spelling",
  description: "US or British spelling.",
  options: {
    variant: z.enum(["us", "uk"]).meta({ title: "Variant", description: "The spelling to write." }),
  },
  brief: ({ variant }) => `Use ${variant === "uk" ? "British" : "US"} spelling in prose.`,
  compile: async ({ variant }) =>
    replaceTerms((await import("./variants")).respellings(variant), { keepsCompound: isName }),
});

/** CSS and HTML names keep their US spelling everywhere, but "color-coded" is prose. */
function isName(compound: string): boolean {
  return /^(?:background|border|text|font|fill|stroke|accent|caret|outline|scroll|align|justify|items|self|bg|no|on|data|aria)-|-(?:scheme|mix|picker|space|profile|\d+)$/i.test(
    compound,
  );
}
