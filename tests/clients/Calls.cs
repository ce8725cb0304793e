// Calls every /v1 route, and meets an error, through the generated C# client.

using Knight;
using Newtonsoft.Json;

static Square At(long row, long col) => new() { Row = row, Col = col };

static void Expect(object? found, string expected)
{
    var text = JsonConvert.SerializeObject(found);
    if (text != expected)
    {
        throw new InvalidOperationException($"{text} isn't {expected}");
    }
}

var client = new Client(new HttpClient()) { BaseUrl = args[0] };
var infinite = new Board { Infinite = true };
var small = new Board { Rows = 8, Cols = 8 };
var corner = At(0, 0);

var far = new Query { Board = infinite, Start = corner, Target = At(100_000_000_000_000, 200_000_000_000_000) };
far.Occupied = [At(1, 2)];
Expect((await client.DistanceAsync(far)).Distance, "100000000000002");
var camel = new Query { Board = small, Start = corner, Target = At(4, 4), Leaps = [[1, 3]] };
Expect((await client.DistanceAsync(camel)).Distance, "2");
var path = await client.PathAsync(new Query { Board = small, Start = corner, Target = At(1, 2) });
Expect(path.Path, """[{"row":0,"col":0},{"row":1,"col":2}]""");

var grid = new Board { Grid = ["010", "000"], Legend = new Legend { Free = ["0"], Blocked = ["1"] } };
var map = await client.DistanceMapAsync(new MapQuery { Board = grid, Start = corner });
Expect(map.Distances, "[[0,-1,-1],[-1,-1,1]]");

var matrix = await client.MatrixAsync(new MatrixQuery { Board = small, Starts = [corner], Targets = [At(2, 2)] });
Expect(matrix.Distances, "[[4]]");
var reach = await client.ReachAsync(new ReachQuery { Board = small, Starts = [corner], Max_moves = 0 });
Expect(reach.Results.First().Layers, """[[{"row":0,"col":0}]]""");

var batch = new Batch { Board = small, Partial = true };
batch.Queries.Add(new BatchQuery { Start = corner, Target = At(-1, 0) });
batch.Queries.Add(new BatchQuery { Start = corner, Target = corner });
var results = (await client.BatchAsync(batch)).Results;
Expect(results.Select(result => result.Distance), "[null,0]");
Expect(results.Select(result => result.Error?.Code), """["off_board",null]""");

try
{
    Expect(await client.DistanceAsync(new Query { Board = small, Start = corner, Target = At(-1, 0) }), "an error");
}
catch (ApiException<Problem> failure)
{
    Expect(failure.Result.Code, "\"off_board\"");
}
