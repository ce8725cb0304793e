openapi: 3.1.0
info:
  title: knight-distance
  version: 1.4.0
  summary: The fewest knight moves between two squares, exactly, on any board.
  description: |
    A distance of -1 means that no sequence of moves arrives. It is an answer, with status 200,
    and never stands for bad input, a limit or a timeout.

    Later releases may add routes, optional fields, answer fields and error codes. Ignore answer
    fields that you don't know, and treat an unknown `code` by its status.
  license: { name: MIT, identifier: MIT }
servers:
  - { url: ., description: "The server that serves this file, under the same path prefix." }
security: []

paths:
  /v1/knight/distance:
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
          description: The path. Its squares are written as `start` was.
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
    post:
      operationId: batch
      tags: [knight]
      summary: Many queries at once
      description: |
        A fault inside a query fails that query alone. A fault elsewhere fails the request, and so
        does a limit: a batch has one deadline, and one bound on path moves.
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
    post:
      operationId: matrix
      tags: [knight]
      summary: The distance from each start to each target
      description: Either list may be empty, or repeat a square. Any fault fails the request.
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
    post:
      operationId: reach
      tags: [knight]
      summary: Where each start can get in so many moves
      description: Any fault fails the request.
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
      summary: This document
      responses:
        "200":
          description: This document.
          content: { text/yaml: { schema: { description: An OpenAPI 3.1 document. } } }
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
        413 `body_too_large`, 500 `internal` or 504 `deadline_exceeded`.
      headers: { X-Request-Id: { $ref: "#/components/headers/RequestId" } }
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }

  schemas:
    Board:
      description: The side of a square board, rows and columns, a grid, or "infinite".
      oneOf:
        - $ref: "#/components/schemas/Side"
        - $ref: "#/components/schemas/Rectangle"
        - $ref: "#/components/schemas/Grid"
        - $ref: "#/components/schemas/Infinite"
        - $ref: "#/components/schemas/TextGrid"
        - $ref: "#/components/schemas/MarkGrid"
        - $ref: "#/components/schemas/MixedGrid"
        - $ref: "#/components/schemas/InfiniteInAnyCase"
    Side: { type: integer, format: int64, minimum: 1, maximum: 1000000000000000 }
    Rectangle:
      type: object
      required: [rows, cols]
      unevaluatedProperties: false
      properties:
        rows: { $ref: "#/components/schemas/Side" }
        cols: { $ref: "#/components/schemas/Side" }
      # Fields that may only be null stand under `if`, so that generated clients leave them out.
      if: { properties: { grid: &only_null { type: "null" }, legend: *only_null } }
      then: {}
    Grid:
      type: object
      required: [grid]
      additionalProperties: false
      properties:
        grid:
          description: Equally long rows, top row first. Each is written as a line of a TextGrid.
          type: array
          minItems: 1
          items: { type: string }
        legend: { $ref: "#/components/schemas/Legend" }
        rows: { $ref: "#/components/schemas/CheckedSide" }
        cols: { $ref: "#/components/schemas/CheckedSide" }
    TextGrid:
      type: object
      required: [grid]
      additionalProperties: false
      properties:
        grid:
          description: |
            A file's text, with a line for each row. Each character is a mark, unless commas,
            semicolons, tabs or spaces separate the marks, which may then be in double quotes.
            A title, a size, or the names of the columns may stand above the rows. A text that can
            be read in more than one way is refused, unless `rows` and `cols` choose one.
          type: string
        legend: { $ref: "#/components/schemas/Legend" }
        rows: { $ref: "#/components/schemas/CheckedSide" }
        cols: { $ref: "#/components/schemas/CheckedSide" }
    MarkGrid:
      type: object
      required: [grid]
      additionalProperties: false
      properties:
        grid:
          description: Equally long rows, top row first, with a mark a square.
          type: array
          minItems: 1
          items: { type: array, items: { $ref: "#/components/schemas/Mark" } }
        legend: { $ref: "#/components/schemas/Legend" }
        rows: { $ref: "#/components/schemas/CheckedSide" }
        cols: { $ref: "#/components/schemas/CheckedSide" }
    MixedGrid:
      type: object
      required: [grid]
      additionalProperties: false
      properties:
        grid:
          description: Some rows are written as in a Grid, and others as in a MarkGrid.
          type: array
          items: { if: { type: array }, then: { items: { $ref: "#/components/schemas/Mark" } }, else: { type: string } }
          if: { contains: { type: string } }
          then: { contains: { type: array } }
          else: false
        legend: { $ref: "#/components/schemas/Legend" }
        rows: { $ref: "#/components/schemas/CheckedSide" }
        cols: { $ref: "#/components/schemas/CheckedSide" }
    CheckedSide:
      description: A grid of another size is refused. It chooses among the readings of a text that has several.
      type: [integer, "null"]
      format: int64
      minimum: 1
      maximum: 1000000000000000
    Legend:
      description: What each mark of a grid stands for. Without it, `.` is free and `#` is blocked.
      # This says "an object or null" in a way that keeps its type in generated clients.
      if: { not: { type: "null" } }
      then: { type: object }
      required: [free, blocked]
      additionalProperties: false
      properties:
        free: { type: array, items: { $ref: "#/components/schemas/Mark" } }
        blocked: { type: array, items: { $ref: "#/components/schemas/Mark" } }
    Mark:
      description: 'A string that spells a whole number or a boolean is that mark. `1`, `"1.0"` and `true` are one.'
      oneOf:
        - { type: string }
        - { type: integer, format: int64, minimum: -9999999999999999, maximum: 9999999999999999 }
        - { type: boolean }
    Infinite: { type: string, enum: [infinite] }
    InfiniteInAnyCase:
      type: string
      pattern: "^[Ii][Nn][Ff][Ii][Nn][Ii][Tt][Ee]$"
      if: { enum: [infinite] }
      then: false

    Square:
      description: |
        Rows count down from the top, and columns from the left. One query uses numbers or names,
        never both. An answer never has a MarkedSquare.
      # Two forms share a line, since the recipe for Java clients leaves that line out.
      oneOf: [
          { $ref: "#/components/schemas/RowCol" },
          { $ref: "#/components/schemas/Pair" }, { $ref: "#/components/schemas/MarkedSquare" },
          { $ref: "#/components/schemas/Name" }
        ]
    Coordinate: { type: integer, format: int64, minimum: -1000000000000000, maximum: 1000000000000000 }
    RowCol:
      type: object
      required: [row, col]
      unevaluatedProperties: false
      properties:
        row: { type: integer, format: int64 }
        col: { type: integer, format: int64 }
      if: { properties: { mark: *only_null } }
      then: {}
    MarkedSquare:
      description: The one square of a grid that has this mark. In a list, all of them.
      type: object
      required: [mark]
      unevaluatedProperties: false
      properties:
        mark: { $ref: "#/components/schemas/Mark" }
      if: { properties: { row: *only_null, col: *only_null } }
      then: {}
    Pair:
      description: The row, then the column.
      type: array
      minItems: 2
      maxItems: 2
      items: { type: integer, format: int64 }
    Name:
      description: As on a chess diagram, with a1 at the bottom left. For boards of at most 26 columns.
      type: string
      pattern: "^[A-Za-z][1-9][0-9]*$"
    Origin:
      description: The number of the first row and column; 0 if absent. Names and "infinite" ignore it.
      type: [integer, "null"]
      minimum: 0
      maximum: 1
    Blocked:
      description: Squares that the knight may leap over, or start from, but not land on.
      type: [array, "null"]
      items: &square
        # As a request has it. On "infinite", a square in an answer may lie past these bounds.
        $ref: "#/components/schemas/Square"
        prefixItems: [&coordinate { $ref: "#/components/schemas/Coordinate" }, *coordinate]
        patternProperties: { "^(row|col)$": { minimum: -1000000000000000, maximum: 1000000000000000 } }
    Occupied:
      description: Squares on which a journey may begin or end, but which it never passes through.
      type: [array, "null"]
      items: *square
    Leaps:
      description: |
        The piece; the knight, [[1, 2]], if absent. A leap [a, b] moves a squares one way and b the
        other, in every direction.
      type: [array, "null"]
      minItems: 1
      maxItems: 8
      items: { $ref: "#/components/schemas/Leap" }
    Leap:
      type: array
      minItems: 2
      maxItems: 2
      items: { type: integer, minimum: 0, maximum: 10000 }
      contains: { minimum: 1 }
    Paths:
      description: Whether each result also has `path` and `next`; false if absent.
      type: [boolean, "null"]

    Query:
      type: object
      required: [board, start, target]
      additionalProperties: false
      properties:
        board: { $ref: "#/components/schemas/Board" }
        start: *square
        target: *square
        origin: { $ref: "#/components/schemas/Origin" }
        blocked: { $ref: "#/components/schemas/Blocked" }
        occupied: { $ref: "#/components/schemas/Occupied" }
        leaps: { $ref: "#/components/schemas/Leaps" }
    MapQuery:
      description: It has `start` or `starts`. Beside `start`, an empty `starts` counts as absent.
      type: object
      required: [board]
      additionalProperties: false
      if: { required: [start], properties: { start: { not: *only_null } } }
      then: { properties: { starts: { maxItems: 0 } } }
      else: { required: [starts], properties: { starts: { type: array } } }
      properties:
        board:
          oneOf:
            - $ref: "#/components/schemas/Side"
            - $ref: "#/components/schemas/Rectangle"
            - $ref: "#/components/schemas/Grid"
            - $ref: "#/components/schemas/TextGrid"
            - $ref: "#/components/schemas/MarkGrid"
            - $ref: "#/components/schemas/MixedGrid"
        start: { anyOf: [*square, { type: "null" }] }
        starts: { type: [array, "null"], items: *square }
        origin: { $ref: "#/components/schemas/Origin" }
        blocked: { $ref: "#/components/schemas/Blocked" }
        occupied: { $ref: "#/components/schemas/Occupied" }
        leaps: { $ref: "#/components/schemas/Leaps" }
    Batch:
      type: object
      required: [queries]
      unevaluatedProperties: false
      properties:
        queries: { type: array, items: { $ref: "#/components/schemas/Query" } }
        paths: { $ref: "#/components/schemas/Paths" }
      if: &no_board
        properties:
          board: *only_null
          origin: *only_null
          blocked: &no_squares { type: [array, "null"], maxItems: 0 }
          occupied: *no_squares
          leaps: *only_null
      then: {}
    SharedBoardBatch:
      type: object
      required: [board, queries]
      additionalProperties: false
      properties:
        board: { $ref: "#/components/schemas/Board" }
        origin: { $ref: "#/components/schemas/Origin" }
        blocked: { $ref: "#/components/schemas/Blocked" }
        queries: { type: array, items: { $ref: "#/components/schemas/Ends" } }
        paths: { $ref: "#/components/schemas/Paths" }
        occupied: { $ref: "#/components/schemas/Occupied" }
        leaps: { $ref: "#/components/schemas/Leaps" }
    Ends:
      type: object
      required: [start, target]
      unevaluatedProperties: false
      properties:
        start: *square
        target: *square
      if: *no_board
      then: {}
    MatrixQuery:
      type: object
      required: [board, starts, targets]
      additionalProperties: false
      properties:
        board: { $ref: "#/components/schemas/Board" }
        starts: { type: array, items: *square }
        targets: { type: array, items: *square }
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
        starts: { type: array, items: *square }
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
      description: One shortest path, both ends included. Empty at distance -1.
      type: array
      items: { $ref: "#/components/schemas/Square" }
    NextSquares:
      description: Every first move that lies on a shortest path, top row first, then leftmost.
      type: array
      maxItems: 64
      items: { $ref: "#/components/schemas/Square" }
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
            Layer k has the squares at distance k, top row first, then leftmost, written as the start
            was. The last is at `max_moves`, or else the last that isn't empty.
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
        code: { description: What programs switch on., type: string }
        detail: { description: "For people: what is wrong and what to do.", type: string }
        pointer:
          description: A JSON Pointer to the field at fault, or to where a missing one belongs.
          type: string
        limit: { description: "The setting that was exceeded, such as `max-body`.", type: string }
        maximum: { description: That setting's value., type: integer, format: int64 }
