import { execFileSync } from "node:child_process";

const REQUEST = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=nsnipes";

/** Writes server.key, and a self-signed server.crt. */
export function writeCertificate(cwd: string, owner?: { uid: number; gid: number }): void {
  execFileSync("openssl", `${REQUEST} -keyout server.key -out server.crt`.split(" "), { cwd, stdio: "pipe", ...owner });
}
