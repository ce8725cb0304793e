"""Calls every route, and meets an error, through the generated Python client."""

import sys

from knight_distance_client import Client, models
from knight_distance_client.api.knight import batch, distance, distance_map, path
from knight_distance_client.api.operations import health, metrics, openapi, playground, readiness

client = Client(base_url=sys.argv[1], raise_on_unexpected_status=True)
ends = {"start": [0, 0], "target": models.RowCol(row=2, col=2)}

for board in [8, models.Infinite.INFINITE, models.Rectangle(8, 5), models.Grid(["...", ".#.", "..."])]:
    assert distance.sync(client=client, body=models.Query(board, **ends)).distance == 4

assert path.sync(client=client, body=models.Query(8, "a1", "d4")).next_ == ["b3", "c2"]

answer = distance_map.sync(client=client, body=models.MapQuery(3, [1, 1], origin=1))
assert answer.distances[1] == [3, -1, 1]

own = batch.sync(client=client, body=models.Batch([models.Query(2, **ends)]))
assert own.results[0].error.pointer == "/queries/0/target"
shared = batch.sync(client=client, body=models.SharedBoardBatch(8, [models.Ends(**ends)], paths=True))
assert len(shared.results[0].path) == 5

assert distance.sync(client=client, body=models.Query(2, **ends)).code == "off_board"

for route in [health, readiness, metrics, openapi, playground]:
    assert isinstance(route.sync(client=client), str), route
