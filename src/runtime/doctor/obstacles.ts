import type { Obstacle } from "../../agents/adapter";

export const RUN_DOCTOR_FIX = 'Run "copydesk doctor --fix".';

export const MISSING_RUNTIME: Obstacle = {
  code: "missing-runtime",
  message: 'The installed copy of Copydesk is missing. Connect again, or run "copydesk doctor --fix".',
};
