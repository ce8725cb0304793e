openapi: 3.1.0
info:
  title: knight-distance
  version: 1.6.0
  summary: The fewest moves of a knight, or of another leaping piece, between two squares.
  description: |
    A distance of -1 means that no sequence of moves arrives. It is an answer, with status 200,
    and never stands for bad input, a limit or a timeout.

    A request body may be compressed, with the header `Content-Encoding: gzip`.

    Later releases may add routes, optional fields, answer fields and error codes. Ignore answer
    fields that you don't know, and treat an unknown `code` by its status.
  license: { name: MIT, identifier: MIT }
servers:
  - { url: ., description: "The server that serves this file, under the same path prefix." }
security: []

paths:
  /v1/knight/distance:
    parameters:
      - $ref: "#/components/parameters/RequestId"
      - $ref: "#/components/parameters/ContentEncoding"
    post:
      operationId: distance
      tags: [knight]
      summary: The fewest moves from start to target
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Query" }
            examples:
              from_zero:
                value: { board: 8, start: [0, 0], target: [2, 2] }
              from_one:
                value:
                  board: { rows: 8, cols: 8 }
                  origin: 1
                  start: { row: 1, col: 1 }
                  target: { row: 8, col: 8 }
              infinite:
                value: { board: infinite, start: [0, 0], target: [-5, 5] }
              walled_in:
                value: { board: { grid: ["...", "..#", ".#."] }, start: [0, 0], target: [2, 2] }
              capture:
                value: { board: 8, start: b1, target: d5, occupied: [b1, c3, d5] }
              camel:
                value: { board: 8, leaps: [[1, 3]], start: a1, target: e5 }
              far:
                value: { board: infinite, start: [0, 0], target: [10000, 10000], blocked: [[1, 2]] }
              numbers:
                value:
                  board: { grid: [[0, 0, 1], [0, 0, 0]], legend: { free: [0], blocked: [1] } }
                  start: [0, 0]
                  target: [1, 2]
              text:
                value:
                  board: { grid: "..T\r\n@.K\r\n", legend: { free: [".", K], blocked: ["@", T] } }
                  start: [1, 2]
                  target: [0, 0]
              marks:
                value:
                  board: { grid: "K.*\n..H\n", legend: { free: [".", K, H], blocked: ["*"] }, rows: 2, cols: 3 }
                  start: { mark: K }
                  target: { mark: H }
              off_board:
                summary: A mistake
                value: { board: 8, start: [1, 1], target: [8, 8] }
      responses:
        "200":
          description: The distance.
          headers: { X-Request-Id: { $ref: "#/components/headers/RequestId" } }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/DistanceAnswer" }
              examples:
                from_zero: { value: { distance: 4 } }
                from_one: { value: { distance: 6 } }
                infinite: { value: { distance: 4 } }
                walled_in: { value: { distance: -1 } }
                capture: { value: { distance: 4 } }
                camel: { value: { distance: 2 } }
                far: { value: { distance: 6668 } }
                numbers: { value: { distance: 1 } }
                text: { value: { distance: 1 } }
                marks: { value: { distance: 1 } }
        "422": { $ref: "#/components/responses/Unprocessable" }
        "503": { $ref: "#/components/responses/Overloaded" }
        default: { $ref: "#/components/responses/Failure" }

  /v1/knight/path:
    parameters:
      - $ref: "#/components/parameters/RequestId"
      - $ref: "#/components/parameters/ContentEncoding"
    post:
      operationId: path
      tags: [knight]
      summary: One shortest path, and every best first move
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Query" }
            examples:
              names:
                value: { board: 8, start: a1, target: d4 }
              blocked:
                value: { board: 8, start: [0, 0], target: [3, 3], blocked: [[1, 2]] }
      responses:
        "200":
          description: The path. Its squares are written as `start` was, or as `[row, col]` if that was a mark.
          headers: { X-Request-Id: { $ref: "#/components/headers/RequestId" } }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/PathAnswer" }
              examples:
                names: { value: { distance: 2, path: [a1, b3, d4], next: [b3, c2] } }
                blocked: { value: { distance: 2, path: [[0, 0], [2, 1], [3, 3]], next: [[2, 1]] } }
        "422": { $ref: "#/components/responses/Unprocessable" }
        "503": { $ref: "#/components/responses/Overloaded" }
        default: { $ref: "#/components/responses/Failure" }

  /v1/knight/map:
    parameters:
      - $ref: "#/components/parameters/RequestId"
      - $ref: "#/components/parameters/ContentEncoding"
    post:
      operationId: distance_map
      tags: [knight]
      summary: The distance to every square of a finite board, from start or the nearest of starts
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/MapQuery" }
            examples:
              small:
                value: { board: 3, start: [0, 0] }
              nearest:
                value: { board: 3, starts: [[0, 0], [0, 1]] }
      responses:
        "200":
          description: The map.
          headers: { X-Request-Id: { $ref: "#/components/headers/RequestId" } }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/MapAnswer" }
              examples:
                small: { value: { distances: [[0, 3, 2], [3, -1, 1], [2, 1, 4]] } }
                nearest: { value: { distances: [[0, 0, 2], [2, -1, 1], [1, 1, 1]] } }
        "422": { $ref: "#/components/responses/Unprocessable" }
        "503": { $ref: "#/components/responses/Overloaded" }
        default: { $ref: "#/components/responses/Failure" }

  /v1/knight/batch:
    parameters:
      - $ref: "#/components/parameters/RequestId"
      - $ref: "#/components/parameters/ContentEncoding"
    post:
      operationId: batch
      tags: [knight]
      summary: Many queries at once
      description: |
        A mistake inside a query fails only that query, unless `partial` is false. A mistake
        anywhere else fails the whole request. The whole request also fails if any query exceeds a
        limit. The queries share one deadline, and one limit on the moves of their paths.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              oneOf:
                - $ref: "#/components/schemas/Batch"
                - $ref: "#/components/schemas/SharedBoardBatch"
            examples:
              own_boards:
                value:
                  queries:
                    - { board: 8, start: [0, 0], target: [2, 2] }
                    - { board: 8, start: [0, 0], target: [0, 9] }
              shared_board:
                value:
                  board: 8
                  blocked: [b3]
                  paths: true
                  queries: [{ start: a1, target: d4 }]
      responses:
        "200":
          description: A result for each query, in order.
          headers: { X-Request-Id: { $ref: "#/components/headers/RequestId" } }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/BatchAnswer" }
              examples:
                own_boards:
                  value:
                    results:
                      - distance: 4
                      - error:
                          type: about:blank
                          title: Unprocessable Content
                          status: 422
                          code: off_board
                          detail: "queries[1].target col 9 is off the board: cols run from 0 to 7."
                          pointer: /queries/1/target
                    failed: 1
                shared_board:
                  value: { results: [{ distance: 2, path: [a1, c2, d4], next: [c2] }], failed: 0 }
        "422": { $ref: "#/components/responses/Unprocessable" }
        "503": { $ref: "#/components/responses/Overloaded" }
        default: { $ref: "#/components/responses/Failure" }

  /v1/knight/matrix:
    parameters:
      - $ref: "#/components/parameters/RequestId"
      - $ref: "#/components/parameters/ContentEncoding"
    post:
      operationId: matrix
      tags: [knight]
      summary: The distance from each start to each target
      description: Either list may be empty, or repeat a square. Any mistake fails the whole request.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/MatrixQuery" }
            examples:
              names:
                value: { board: 8, starts: [a1, h8], targets: [b3, d4] }
      responses:
        "200":
          description: The distances.
          headers: { X-Request-Id: { $ref: "#/components/headers/RequestId" } }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/MatrixAnswer" }
              examples:
                names: { value: { distances: [[1, 2], [5, 4]] } }
        "422": { $ref: "#/components/responses/Unprocessable" }
        "503": { $ref: "#/components/responses/Overloaded" }
        default: { $ref: "#/components/responses/Failure" }

  /v1/knight/reach:
    parameters:
      - $ref: "#/components/parameters/RequestId"
      - $ref: "#/components/parameters/ContentEncoding"
    post:
      operationId: reach
      tags: [knight]
      summary: The squares that each start can reach in at most `max_moves`
      description: Any mistake fails the whole request.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/ReachQuery" }
            examples:
              names:
                value: { board: 8, starts: [a1], max_moves: 1 }
      responses:
        "200":
          description: A result for each start, in order.
          headers: { X-Request-Id: { $ref: "#/components/headers/RequestId" } }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/ReachAnswer" }
              examples:
                names: { value: { results: [{ layers: [[a1], [b3, c2]] }] } }
        "422": { $ref: "#/components/responses/Unprocessable" }
        "503": { $ref: "#/components/responses/Overloaded" }
        default: { $ref: "#/components/responses/Failure" }

  /healthz:
    get:
      operationId: health
      tags: [operations]
      summary: Whether the process runs
      responses:
        "200":
          description: It runs, even if it is overloaded or shutting down.
          content: { text/plain: { schema: { type: string } } }
        default: { $ref: "#/components/responses/Failure" }

  /readyz:
    get:
      operationId: readiness
      tags: [operations]
      summary: Whether to send it requests
      responses:
        "200":
          description: Yes. Overload doesn't change this.
          content: { text/plain: { schema: { type: string } } }
        "503": { $ref: "#/components/responses/Overloaded" }
        default: { $ref: "#/components/responses/Failure" }

  /metrics:
    get:
      operationId: metrics
      tags: [operations]
      summary: Metrics for Prometheus
      responses:
        "200":
          description: Prometheus text.
          content: { text/plain: { schema: { type: string } } }
        default: { $ref: "#/components/responses/Failure" }

  /openapi.yaml:
    get:
      operationId: openapi
      tags: [operations]
      summary: The API's description, with every form of a request
      responses:
        "200":
          description: An OpenAPI 3.1 document.
          content: { text/yaml: { schema: {} } }
        default: { $ref: "#/components/responses/Failure" }

  /openapi.plain.yaml:
    get:
      operationId: plain_openapi
      tags: [operations]
      summary: The API's description for code generators, with one type for each field
      responses:
        "200":
          description: An OpenAPI 3.0 document.
          content: { text/yaml: { schema: {} } }
        default: { $ref: "#/components/responses/Failure" }

  /:
    get:
      operationId: playground
      tags: [operations]
      summary: The playground
      responses:
        "200":
          description: A page for trying the service in a browser.
          content: { text/html: { schema: { type: string } } }
        default: { $ref: "#/components/responses/Failure" }

components:
  parameters:
    RequestId:
      name: X-Request-Id
      in: header
      description: A name for the request, of 1 to 128 visible ASCII characters. The reply and the log repeat it.
      schema: { type: string }
    ContentEncoding:
      name: Content-Encoding
      in: header
      description: Send `gzip` if you have compressed the body.
      schema: { type: string, enum: [identity, gzip] }

  headers:
    RequestId:
      description: The caller's, if it is 1 to 128 visible ASCII characters, or else a new one.
      required: true
      schema: { type: string }

  responses:
    Unprocessable:
      description: "`invalid_request`, `off_board` or `limit_exceeded`. Retrying won't help."
      headers: { X-Request-Id: { $ref: "#/components/headers/RequestId" } }
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            off_board:
              value:
                type: about:blank
                title: Unprocessable Content
                status: 422
                code: off_board
                detail: 'target row 8 is off the board: rows run from 0 to 7. If you count from 1, use "origin": 1.'
                pointer: /target
    Overloaded:
      description: "`overloaded`: the service is full, or is shutting down. Try again."
      headers:
        X-Request-Id: { $ref: "#/components/headers/RequestId" }
        Retry-After: { description: Seconds to wait., required: true, schema: { type: integer } }
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
    Failure:
      description: |
        400 `malformed_json`, 404 `not_found`, 405 `method_not_allowed`, 408 `request_timeout`,
        413 `body_too_large`, 415 `unsupported_encoding`, 500 `internal` or 504 `deadline_exceeded`.
      headers: { X-Request-Id: { $ref: "#/components/headers/RequestId" } }
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }

  schemas:
    Board:
      description: The side of a square board, rows and columns, a grid, or the infinite board.
      oneOf:
        - $ref: "#/components/schemas/Side"
        - $ref: "#/components/schemas/Rectangle"
        - $ref: "#/components/schemas/Grid"
        - $ref: "#/components/schemas/Infinite"
        - $ref: "#/components/schemas/TextGrid"
        - $ref: "#/components/schemas/MarkGrid"
        - $ref: "#/components/schemas/InfiniteObject"
    Side: { type: integer, format: int64, minimum: 1, maximum: 1000000000000000 }
    Rectangle:
      type: object
      required: [rows, cols]
      additionalProperties: false
      properties:
        rows: { $ref: "#/components/schemas/Side" }
        cols: { $ref: "#/components/schemas/Side" }
        infinite: { $ref: "#/components/schemas/NotInfinite" }
    Grid:
      type: object
      required: [grid]
      additionalProperties: false
      properties:
        grid:
          description: A string for each row, top row first, like ["..#", "..."].
          type: array
          minItems: 1
          items: { type: string }
        legend: { anyOf: [{ $ref: "#/components/schemas/Legend" }, { type: "null" }] }
        rows: { $ref: "#/components/schemas/CheckedSide" }
        cols: { $ref: "#/components/schemas/CheckedSide" }
        infinite: { $ref: "#/components/schemas/NotInfinite" }
    TextGrid:
      type: object
      required: [grid]
      additionalProperties: false
      properties:
        grid:
          description: |
            A file's text, with a line for each row. Each character is a mark, unless commas,
            semicolons, tabs or spaces separate the marks. A title, a size or the names of the
            columns may stand above the rows. A text that can be read in more than one way is
            refused. Giving `rows` and `cols` often settles that.
          type: string
        legend: { anyOf: [{ $ref: "#/components/schemas/Legend" }, { type: "null" }] }
        rows: { $ref: "#/components/schemas/CheckedSide" }
        cols: { $ref: "#/components/schemas/CheckedSide" }
        infinite: { $ref: "#/components/schemas/NotInfinite" }
    MarkGrid:
      type: object
      required: [grid]
      additionalProperties: false
      properties:
        grid:
          description: A list of marks for each row, top row first, like [[0, 0, 1], [0, 0, 0]].
          type: array
          minItems: 1
          items: { type: array, items: { $ref: "#/components/schemas/Mark" } }
        legend: { anyOf: [{ $ref: "#/components/schemas/Legend" }, { type: "null" }] }
        rows: { $ref: "#/components/schemas/CheckedSide" }
        cols: { $ref: "#/components/schemas/CheckedSide" }
        infinite: { $ref: "#/components/schemas/NotInfinite" }
    CheckedSide:
      description: The size that the grid must have. A grid of another size is refused.
      type: [integer, "null"]
      format: int64
      minimum: 1
      maximum: 1000000000000000
    Legend:
      description: Which marks of a grid are free squares, and which are blocked. Without it, `.` is free and `#` is blocked.
      type: object
      required: [free, blocked]
      additionalProperties: false
      properties:
        free: { type: array, items: { $ref: "#/components/schemas/Mark" } }
        blocked: { type: array, items: { $ref: "#/components/schemas/Mark" } }
    Mark:
      description: What a grid has on one square. `1`, `"1"`, `"1.0"` and `true` are all the same mark.
      oneOf:
        - { type: string }
        - { type: integer, format: int64, minimum: -9999999999999999, maximum: 9999999999999999 }
        - { type: boolean }
    Infinite: { type: string, enum: [infinite] }
    InfiniteObject:
      type: object
      required: [infinite]
      additionalProperties: false
      properties:
        infinite: { description: Whether the board has no edges., type: boolean, const: true }
    NotInfinite:
      description: A board with a size or a grid can't be infinite.
      type: [boolean, "null"]
      not: { const: true }

    Square:
      description: |
        Rows count down from the top, and columns from the left. A request, or a query of a batch
        with its own board, uses numbers or names, never both. An answer never has a MarkedSquare.
      oneOf:
        - $ref: "#/components/schemas/RowCol"
        - $ref: "#/components/schemas/Pair"
        - $ref: "#/components/schemas/MarkedSquare"
        - $ref: "#/components/schemas/Name"
    Coordinate:
      description: A row or a column. In a request it is between -10^15 and 10^15.
      type: integer
      format: int64
    RowCol:
      type: object
      required: [row, col]
      additionalProperties: false
      properties:
        row: { $ref: "#/components/schemas/Coordinate" }
        col: { $ref: "#/components/schemas/Coordinate" }
    MarkedSquare:
      description: The one square of a grid that has this mark. In a list, it means all squares with that mark.
      type: object
      required: [mark]
      additionalProperties: false
      properties:
        mark: { $ref: "#/components/schemas/Mark" }
    Pair:
      description: The row, then the column.
      type: array
      minItems: 2
      maxItems: 2
      items: { $ref: "#/components/schemas/Coordinate" }
    Name:
      description: As on a chess diagram, with a1 at the bottom left. For boards of at most 26 columns.
      type: string
      pattern: "^[A-Za-z][1-9][0-9]*$"
    Origin:
      description: The number of the first row and column. The default is 0. Names and the infinite board ignore it.
      type: [integer, "null"]
      minimum: 0
      maximum: 1
    Blocked:
      description: Squares that the piece may leap over, or start from, but not land on.
      type: [array, "null"]
      items: { $ref: "#/components/schemas/Square" }
    Occupied:
      description: Squares on which a journey may begin or end, but which it never passes through.
      type: [array, "null"]
      items: { $ref: "#/components/schemas/Square" }
    Leaps:
      description: |
        How the piece moves. The default is the knight, [[1, 2]]. The leap [1, 3] moves 1 row and
        3 columns, or 3 rows and 1 column, in any direction.
      type: [array, "null"]
      minItems: 1
      maxItems: 8
      items: { $ref: "#/components/schemas/Leap" }
    Leap:
      description: At least one of its two numbers is above 0.
      type: array
      minItems: 2
      maxItems: 2
      items: { type: integer, minimum: 0, maximum: 10000 }
      contains: { minimum: 1 }
    Partial:
      description: With `false`, a mistake in any query fails the whole request. Otherwise it fails only that query.
      type: [boolean, "null"]
    CountUpTo:
      description: |
        Asks for `count`, and is the most that it can be. It belongs in a request for a path, or beside `"paths": true` in a batch.
      type: [integer, "null"]
      format: int64
      minimum: 1
      maximum: 1000000000000000
    Paths:
      description: Whether each result also has `path` and `next`. The default is false.
      type: [boolean, "null"]

    Query:
      type: object
      required: [board, start, target]
      additionalProperties: false
      properties:
        board: { $ref: "#/components/schemas/Board" }
        start: { $ref: "#/components/schemas/Square" }
        target: { $ref: "#/components/schemas/Square" }
        origin: { $ref: "#/components/schemas/Origin" }
        blocked: { $ref: "#/components/schemas/Blocked" }
        occupied: { $ref: "#/components/schemas/Occupied" }
        leaps: { $ref: "#/components/schemas/Leaps" }
        count_up_to: { $ref: "#/components/schemas/CountUpTo" }
    MapQuery:
      description: The board must be finite. Give either `start` or `starts`.
      type: object
      required: [board]
      additionalProperties: false
      properties:
        board: { $ref: "#/components/schemas/Board" }
        start: { anyOf: [{ $ref: "#/components/schemas/Square" }, { type: "null" }] }
        starts: { type: [array, "null"], items: { $ref: "#/components/schemas/Square" } }
        origin: { $ref: "#/components/schemas/Origin" }
        blocked: { $ref: "#/components/schemas/Blocked" }
        occupied: { $ref: "#/components/schemas/Occupied" }
        leaps: { $ref: "#/components/schemas/Leaps" }
    Batch:
      description: Queries that each have their own board.
      type: object
      required: [queries]
      additionalProperties: false
      properties:
        queries: { type: array, items: { $ref: "#/components/schemas/Query" } }
        paths: { $ref: "#/components/schemas/Paths" }
        count_up_to: { $ref: "#/components/schemas/CountUpTo" }
        partial: { $ref: "#/components/schemas/Partial" }
    SharedBoardBatch:
      description: Queries on one board.
      type: object
      required: [board, queries]
      additionalProperties: false
      properties:
        board: { $ref: "#/components/schemas/Board" }
        origin: { $ref: "#/components/schemas/Origin" }
        blocked: { $ref: "#/components/schemas/Blocked" }
        queries: { type: array, items: { $ref: "#/components/schemas/Ends" } }
        paths: { $ref: "#/components/schemas/Paths" }
        count_up_to: { $ref: "#/components/schemas/CountUpTo" }
        partial: { $ref: "#/components/schemas/Partial" }
        occupied: { $ref: "#/components/schemas/Occupied" }
        leaps: { $ref: "#/components/schemas/Leaps" }
    Ends:
      type: object
      required: [start, target]
      additionalProperties: false
      properties:
        start: { $ref: "#/components/schemas/Square" }
        target: { $ref: "#/components/schemas/Square" }
    MatrixQuery:
      type: object
      required: [board, starts, targets]
      additionalProperties: false
      properties:
        board: { $ref: "#/components/schemas/Board" }
        starts: { type: array, items: { $ref: "#/components/schemas/Square" } }
        targets: { type: array, items: { $ref: "#/components/schemas/Square" } }
        origin: { $ref: "#/components/schemas/Origin" }
        blocked: { $ref: "#/components/schemas/Blocked" }
        occupied: { $ref: "#/components/schemas/Occupied" }
        leaps: { $ref: "#/components/schemas/Leaps" }
    ReachQuery:
      type: object
      required: [board, starts, max_moves]
      additionalProperties: false
      properties:
        board: { $ref: "#/components/schemas/Board" }
        starts: { type: array, items: { $ref: "#/components/schemas/Square" } }
        max_moves: { type: integer, format: int64, minimum: 0, maximum: 1000000000000000 }
        origin: { $ref: "#/components/schemas/Origin" }
        blocked: { $ref: "#/components/schemas/Blocked" }
        occupied: { $ref: "#/components/schemas/Occupied" }
        leaps: { $ref: "#/components/schemas/Leaps" }

    Distance:
      description: The fewest moves, or -1 if no sequence of moves arrives.
      type: integer
      format: int64
      minimum: -1
    PathSquares:
      description: One shortest path, with the start and the target. It is empty if the distance is -1.
      type: array
      items: { $ref: "#/components/schemas/Square" }
    NextSquares:
      description: The first move of every shortest path, sorted by row and then by column.
      type: array
      maxItems: 64
      items: { $ref: "#/components/schemas/Square" }
    Count:
      description: The number of different shortest paths, or `count_up_to` if there are more. It is only there if it was asked for.
      type: integer
      format: int64
      minimum: 0
      maximum: 1000000000000000
    DistanceAnswer:
      type: object
      required: [distance]
      properties:
        distance: { $ref: "#/components/schemas/Distance" }
    PathAnswer:
      type: object
      required: [distance, path, next]
      properties:
        distance: { $ref: "#/components/schemas/Distance" }
        path: { $ref: "#/components/schemas/PathSquares" }
        next: { $ref: "#/components/schemas/NextSquares" }
        count: { $ref: "#/components/schemas/Count" }
    MapAnswer:
      type: object
      required: [distances]
      properties:
        distances:
          description: A list for each row, top row first.
          type: array
          items: { type: array, items: { $ref: "#/components/schemas/Distance" } }
    MatrixAnswer:
      type: object
      required: [distances]
      properties:
        distances:
          description: A list for each start, with an entry for each target.
          type: array
          items: { type: array, items: { $ref: "#/components/schemas/Distance" } }
    ReachAnswer:
      type: object
      required: [results]
      properties:
        results: { type: array, items: { $ref: "#/components/schemas/ReachResult" } }
    ReachResult:
      type: object
      required: [layers]
      properties:
        layers:
          description: |
            Layer k has the squares at distance k, sorted by row and then by column. The list ends
            at `max_moves`, or earlier if there are no more squares.
          type: array
          items: { type: array, items: { $ref: "#/components/schemas/Square" } }
    BatchAnswer:
      type: object
      required: [results, failed]
      properties:
        results: { type: array, items: { $ref: "#/components/schemas/BatchResult" } }
        failed: { description: How many results have an `error`., type: integer, minimum: 0 }
    BatchResult:
      oneOf:
        - $ref: "#/components/schemas/AnsweredQuery"
        - $ref: "#/components/schemas/FailedQuery"
    AnsweredQuery:
      description: It has `path` and `next` if they were asked for.
      type: object
      required: [distance]
      properties:
        distance: { $ref: "#/components/schemas/Distance" }
        path: { $ref: "#/components/schemas/PathSquares" }
        next: { $ref: "#/components/schemas/NextSquares" }
        count: { $ref: "#/components/schemas/Count" }
    FailedQuery:
      type: object
      required: [error]
      properties:
        error: { $ref: "#/components/schemas/Problem" }
    Problem:
      description: An RFC 9457 problem document.
      type: object
      required: [type, title, status, code, detail]
      properties:
        type: { type: string }
        title: { type: string }
        status: { type: integer }
        code: { description: The kind of the problem. A program should test this field., type: string }
        detail: { description: "For people: what is wrong and what to do.", type: string }
        pointer:
          description: A JSON Pointer to the field that is wrong, or to where a missing one belongs.
          type: string
        limit: { description: "The setting that was exceeded, such as `max-body`.", type: string }
        maximum: { description: That setting's value., type: integer, format: int64 }
