import * as z from "zod";
import { defineCheck } from "../check";
import { DEFAULT_MASK } from "../default-mask";
import { findAsShown, maskHits } from "../masking";
import { findCards, findEmails, findIbans, findSsns } from "./identifiers";

const KINDS = ["email", "phone", "ssn", "card", "iban"] as const;

export const pii = defineCheck({
  kind: "finder",
  name: "pii",
  description: "Email addresses, phone numbers and account numbers.",
  isGuard: true,
  options: {
    kinds: z
      .array(z.enum(KINDS))
      .min(1)
      .default([...KINDS])
      .meta({ title: "Kinds", description: "By default, all of them." }),
    replace: z
      .string()
      .default(DEFAULT_MASK)
      .meta({ title: "Replace with", description: "What stands in place of the data." }),
  },
  brief: ({ kinds }) => `Never repeat personal data (${kinds.join(", ")}).`,
  async compile({ kinds, replace }) {
    const phone = kinds.includes("phone") ? (await import("./phones")).findPhones : () => [];
    const finders = { email: findEmails, phone, ssn: findSsns, card: findCards, iban: findIbans };
    return (document) =>
      maskHits(
        document,
        findAsShown(document.source, (text) => kinds.flatMap((kind) => finders[kind](text))),
        replace,
      );
  },
});
