import * as z from "zod";
import { defineCheck } from "../check";
import { replaceTerms } from "../words";
import { isName } from "./names";

export const spelling = defineCheck({
  kind: "finder",
  name: "spelling",
  description: "US or British spelling.",
  options: {
    variant: z.enum(["us", "uk"]).meta({ title: "Variant", description: "The spelling to write." }),
  },
  brief: ({ variant }) => `Use ${variant === "uk" ? "British" : "US"} spelling in prose.`,
  compile: async ({ variant }) =>
    replaceTerms((await import("./variants")).respellings(variant), { keeps: isName }),
});
