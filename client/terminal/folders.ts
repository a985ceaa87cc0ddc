import { join } from "node:path";
import envPaths from "env-paths";

const folders = envPaths("nsnipes", { suffix: "" });

export const SETTINGS_FILE = join(folders.config, "nsnipes.json");
export const DATA_FOLDER = folders.data;
