// Asks about grids, marks and lists of squares, through the generated TypeScript client.
import assert from "node:assert/strict";
import createClient from "openapi-fetch";
import type { paths } from "./knight-distance.js";

const client = createClient<paths>({ baseUrl: process.argv[2] });
const board = { grid: [[0, 0, 1], [0, 0, 0]], legend: { free: [0], blocked: [true] } };

const capture = await client.POST("/v1/knight/distance", { body: { board, start: "a2", target: "c1", occupied: ["c1"] } });
assert.equal(capture.data?.distance, 1);

const matrix = await client.POST("/v1/knight/matrix", { body: { board: 8, starts: ["a1", "h8"], targets: ["b3"] } });
assert.deepEqual(matrix.data?.distances, [[1], [5]]);

const reach = await client.POST("/v1/knight/reach", { body: { board: 8, starts: ["a1"], max_moves: 1 } });
assert.deepEqual(reach.data?.results[0].layers[1], ["b3", "c2"]);

const drawn = { grid: "K..\n..H\n", legend: { free: [".", "K", "H"], blocked: [] }, rows: 2, cols: 3 };
const map = await client.POST("/v1/knight/map", { body: { board: drawn, starts: [{ mark: "H" }] } });
assert.equal(map.data?.distances[0][0], 1);

const camel = await client.POST("/v1/knight/distance", { body: { board: 8, leaps: [[1, 3]], start: "a1", target: "e5" } });
assert.equal(camel.data?.distance, 2);
