import * as z from "zod";

/** The keys that rules and nudges share, which say where an entry comes from and who may change it. */
export const provenanceKeys = {
  locked: z.boolean().optional().meta({
    title: "Locked",
    description: "No later rule file can change this entry or switch it off.",
    advanced: true,
  }),
  source: z.string().min(1).optional().meta({
    description: "The file and line of the instruction that this entry came from, such as CLAUDE.md:12.",
  }),
  sourceHash: z.string().min(1).optional().meta({
    description: "A hash of that instruction's text, which shows when the instruction has changed.",
  }),
};
