// Calls every /v1 route, and meets an error, through the generated Go client.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"log"
	"os"

	"example/knight"
)

func must[T any](answer T, _ any, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return answer
}

func expect(found any, expected string) {
	if text, _ := json.Marshal(found); string(text) != expected {
		log.Fatalf("%s isn't %s", text, expected)
	}
}

func main() {
	config := knight.NewConfiguration()
	config.Servers = knight.ServerConfigurations{{URL: os.Args[1]}}
	api, ctx := knight.NewAPIClient(config).KnightAPI, context.Background()
	at := func(row, col int64) knight.Square { return knight.RowColAsSquare(knight.NewRowCol(row, col)) }
	huge, corner := knight.Int64AsBoard(knight.PtrInt64(1e15)), knight.ArrayOfInt64AsSquare(&[]int64{0, 0})

	far := knight.NewQuery(huge, corner, at(1e14, 2e14))
	far.Occupied = []knight.Square{at(1, 2)}
	expect(must(api.Distance(ctx).Query(*far).Execute()).Distance, "100000000000002")
	camel := knight.NewQuery(huge, corner, at(4, 4))
	camel.Leaps = [][]int32{{1, 3}}
	expect(must(api.Distance(ctx).Query(*camel).Execute()).Distance, "2")
	path := must(api.Path(ctx).Query(*knight.NewQuery(huge, at(0, 0), at(1, 2))).Execute()).Path
	expect(path, `[{"col":0,"row":0},{"col":2,"row":1}]`)

	grid := knight.NewMarkGrid([][]knight.Mark{{knight.BoolAsMark(knight.PtrBool(false)), knight.Int64AsMark(knight.PtrInt64(1))}})
	grid.Legend = knight.NewLegend(grid.Grid[0][:1], grid.Grid[0][1:])
	mapQuery := knight.NewMapQuery(knight.MarkGridAsMapQueryBoard(grid))
	mapQuery.SetStart(corner)
	expect(must(api.DistanceMap(ctx).MapQuery(*mapQuery).Execute()).Distances, "[[0,-1]]")

	starts := []knight.Square{at(0, 0)}
	expect(must(api.Matrix(ctx).MatrixQuery(*knight.NewMatrixQuery(huge, starts, starts)).Execute()).Distances, "[[0]]")
	reach := must(api.Reach(ctx).ReachQuery(*knight.NewReachQuery(huge, starts, 0)).Execute())
	expect(reach.Results[0].Layers, `[[{"col":0,"row":0}]]`)

	offBoard := knight.NewQuery(huge, corner, at(-1, 0))
	batch := knight.BatchAsBatchRequest(knight.NewBatch([]knight.Query{*offBoard, *far}))
	results := must(api.Batch(ctx).BatchRequest(batch).Execute()).Results
	expect([]any{results[0].AnsweredQuery, results[0].FailedQuery.Error.Code}, `[null,"off_board"]`)
	expect([]any{results[1].AnsweredQuery.Distance, results[1].FailedQuery}, "[100000000000002,null]")

	var failure *knight.GenericOpenAPIError
	_, _, err := api.Distance(ctx).Query(*offBoard).Execute()
	expect(errors.As(err, &failure), "true")
	expect(failure.Model().(knight.Problem).Code, `"off_board"`)
}
