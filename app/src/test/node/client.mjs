// Lists and calls tools with an official TypeScript client, and prints what it got as JSON.
//   client.mjs classic|modern http URL      (the token is in BRIDLE_TOKEN)
//   client.mjs classic|modern stdio COMMAND...
const [era, kind, target, ...args] = process.argv.slice(2);

const { Client, StreamableHTTPClientTransport, StdioClientTransport } =
  era === "modern"
    ? {
        ...(await import("@modelcontextprotocol/client")),
        ...(await import("@modelcontextprotocol/client/stdio")),
      }
    : {
        ...(await import("@modelcontextprotocol/sdk/client/index.js")),
        ...(await import("@modelcontextprotocol/sdk/client/streamableHttp.js")),
        ...(await import("@modelcontextprotocol/sdk/client/stdio.js")),
      };

const headers = { Authorization: `Bearer ${process.env.BRIDLE_TOKEN}` };
const transport =
  kind === "http"
    ? new StreamableHTTPClientTransport(new URL(target), { requestInit: { headers } })
    : new StdioClientTransport({ command: target, args });
const options = era === "modern" ? { versionNegotiation: { mode: { pin: "2026-07-28" } } } : {};
const client = new Client({ name: "bridle-test", version: "1" }, options);

await client.connect(transport);
const { tools } = await client.listTools();
const answered = await client.callTool({
  name: "execute_sql",
  arguments: { sql: "SELECT name FROM products WHERE id = 1" },
});
const refused = await client.callTool({ name: "aggregate", arguments: { table: "products" } });
await client.close();

console.log(JSON.stringify({ tools: tools.map((tool) => tool.name), answered, refused }));
