"""Asks about grids, marks and lists of squares, through the generated Python client."""

import sys

from knight_distance_client import Client, models
from knight_distance_client.api.knight import distance, distance_map, matrix, reach

client = Client(base_url=sys.argv[1], raise_on_unexpected_status=True)
legend = models.Legend(free=[0, "."], blocked=[True, "@"])

for board in [models.MarkGrid([[0, 0, 1], [0, 0, 0]], legend), models.TextGrid("..@\n...\n", legend)]:
    assert (
        distance.sync(client=client, body=models.Query(board, [0, 0], [1, 2], occupied=[[1, 2]])).distance
        == 1
    )

assert matrix.sync(client=client, body=models.MatrixQuery(8, ["a1", "h8"], ["b3"])).distances == [[1], [5]]
assert reach.sync(client=client, body=models.ReachQuery(8, ["a1"], 1)).results[0].layers[1] == ["b3", "c2"]

board = models.TextGrid("2\nK..\n..H\n", models.Legend(free=[".", "K", "H"], blocked=[]), rows=2)
knight, goal = models.MarkedSquare("K"), models.MarkedSquare("H")
answer = distance.sync(client=client, body=models.Query(board, knight, goal))
assert answer.distance == 1
assert distance_map.sync(client=client, body=models.MapQuery(board, starts=[knight])).distances[1][2] == 1

assert distance.sync(client=client, body=models.Query(8, "a1", "e5", leaps=[[1, 3]])).distance == 2
