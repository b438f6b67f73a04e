import { version } from "../../../package.json";

export const RELEASE: string = version;

/** Raised when a message changes in a way that an older peer would misread. */
export const PROTOCOL = 1;
