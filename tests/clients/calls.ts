// Calls every route, and meets an error, through the generated TypeScript client.
import assert from "node:assert/strict";
import createClient from "openapi-fetch";
import type { paths } from "./knight-distance.js";

const client = createClient<paths>({ baseUrl: process.argv[2] });
const ends = { start: [0, 0], target: { row: 2, col: 2 } };

for (const board of [8, "infinite", { rows: 8, cols: 5 }, { grid: ["...", ".#.", "..."] }] satisfies Board[]) {
  const { data } = await client.POST("/v1/knight/distance", { body: { board, ...ends } });
  assert.equal(data?.distance, 4);
}

const path = await client.POST("/v1/knight/path", { body: { board: 8, start: "a1", target: "d4" } });
assert.deepEqual(path.data?.next, ["b3", "c2"]);

const map = await client.POST("/v1/knight/map", { body: { board: 3, origin: 1, start: [1, 1] } });
assert.deepEqual(map.data?.distances[1], [3, -1, 1]);

const own = await client.POST("/v1/knight/batch", { body: { queries: [{ board: 2, ...ends }] } });
const failed = own.data!.results[0];
assert.equal("error" in failed && failed.error.pointer, "/queries/0/target");
const shared = await client.POST("/v1/knight/batch", { body: { board: 8, paths: true, queries: [ends] } });
const answered = shared.data!.results[0];
assert.equal("distance" in answered && answered.path?.length, 5);

const { error } = await client.POST("/v1/knight/distance", { body: { board: 2, ...ends } });
assert.equal(error?.code, "off_board");

for (const route of ["/healthz", "/readyz", "/metrics", "/openapi.yaml", "/"] as const) {
  assert.ok((await client.GET(route, { parseAs: "text" })).data, route);
}

type Board = paths["/v1/knight/distance"]["post"]["requestBody"]["content"]["application/json"]["board"];
