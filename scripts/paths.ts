import { join } from "node:path";
import { version } from "../package.json";

export const ROOT = join(__dirname, "..");
export const DIST = join(ROOT, "dist");
export const VSIX = join(ROOT, `copydesk-${version}.vsix`);
