// The release binary, on a free port.
import { spawn } from "node:child_process";
import { once } from "node:events";

const binary = process.env.BINARY ?? new URL("../../target/release/knight-distance", import.meta.url).pathname;

export async function serve(...flags) {
  const service = spawn(binary, ["--listen=127.0.0.1:0", ...flags]);
  process.on("exit", () => service.kill("SIGKILL"));
  const [line] = await once(service.stderr, "data");
  for (const handle of [service, ...service.stdio]) handle.unref();
  return { service, url: `http://${JSON.parse(line).address}/` };
}
