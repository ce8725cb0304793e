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
	at := func(row, col int64) knight.Square { return *knight.NewSquare(row, col) }
	var infinite, small knight.Board
	infinite.SetInfinite(true)
	small.SetRows(8)
	small.SetCols(8)
	corner := at(0, 0)

	far := knight.NewQuery(infinite, corner, at(1e14, 2e14))
	far.Occupied = []knight.Square{at(1, 2)}
	expect(must(api.Distance(ctx).Query(*far).Execute()).Distance, "100000000000002")
	camel := knight.NewQuery(small, corner, at(4, 4))
	camel.Leaps = [][]int32{{1, 3}}
	expect(must(api.Distance(ctx).Query(*camel).Execute()).Distance, "2")
	path := must(api.Path(ctx).Query(*knight.NewQuery(small, corner, at(1, 2))).Execute()).Path
	expect(path, `[{"col":0,"row":0},{"col":2,"row":1}]`)

	grid := knight.Board{Grid: []string{"010", "000"}, Legend: knight.NewLegend([]string{"0"}, []string{"1"})}
	mapQuery := knight.NewMapQuery(grid)
	mapQuery.SetStart(corner)
	expect(must(api.DistanceMap(ctx).MapQuery(*mapQuery).Execute()).Distances, "[[0,-1,-1],[-1,-1,1]]")

	starts := []knight.Square{corner}
	expect(must(api.Matrix(ctx).MatrixQuery(*knight.NewMatrixQuery(small, starts, starts)).Execute()).Distances, "[[0]]")
	reach := must(api.Reach(ctx).ReachQuery(*knight.NewReachQuery(small, starts, 0)).Execute())
	expect(reach.Results[0].Layers, `[[{"col":0,"row":0}]]`)

	queries := []knight.BatchQuery{*knight.NewBatchQuery(corner, at(-1, 0)), *knight.NewBatchQuery(corner, corner)}
	// The most natural loop must not read the square that is off the board as distance 0.
	batch := &knight.Batch{Board: &small, Queries: queries}
	whole, _, refusal := api.Batch(ctx).Batch(*batch).Execute()
	for _, result := range whole.GetResults() {
		log.Fatalf("a batch with a mistake gave the distance %d", result.GetDistance())
	}
	expect(refusal != nil, "true")
	batch.Partial = true
	results := must(api.Batch(ctx).Batch(*batch).Execute()).Results
	expect([]any{results[0].Distance.Get(), results[0].Error.Code}, `[null,"off_board"]`)
	expect([]any{results[1].Distance.Get(), results[1].Error}, "[0,null]")

	offBoard := knight.NewQuery(small, corner, at(-1, 0))
	var failure *knight.GenericOpenAPIError
	_, _, err := api.Distance(ctx).Query(*offBoard).Execute()
	expect(errors.As(err, &failure), "true")
	expect(failure.Model().(knight.Problem).Code, `"off_board"`)
}
