// Runs one scenario of the MCP conformance suite and prints its checks as JSON.
//   conformance.mjs URL SCENARIO REVISION      (the token is in BRIDLE_TOKEN)
// The suite cannot send a token, so it calls a proxy that adds one and changes nothing else, not even Host.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { globSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer, request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";

const [url, scenario, revision] = process.argv.slice(2);

const proxy = createServer((incoming, outgoing) => {
  const headers = [...incoming.rawHeaders, "Authorization", `Bearer ${process.env.BRIDLE_TOKEN}`];
  const forwarded = request(url, { method: incoming.method, headers }, (response) => {
    outgoing.writeHead(response.statusCode, response.rawHeaders);
    response.pipe(outgoing);
  });
  forwarded.on("error", () => outgoing.destroy());
  incoming.pipe(forwarded);
}).listen(0, "127.0.0.1");
await once(proxy, "listening");

const results = mkdtempSync(join(tmpdir(), "bridle-conformance-"));
const suite = join(import.meta.dirname, "node_modules/@modelcontextprotocol/conformance/dist/index.js");
const address = `http://127.0.0.1:${proxy.address().port}/mcp`;
const options = ["--url", address, "--scenario", scenario, "--spec-version", revision, "--output-dir", results];
await once(spawn(process.execPath, [suite, "server", ...options], { stdio: ["ignore", "ignore", "inherit"] }), "exit");

const checks = globSync(join(results, "*/checks.json")).flatMap((file) => JSON.parse(readFileSync(file, "utf8")));
console.log(JSON.stringify(checks.map(({ id, status, errorMessage }) => ({ id, status, errorMessage }))));
rmSync(results, { recursive: true });
proxy.close();
proxy.closeAllConnections();
