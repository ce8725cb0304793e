# Don't edit this file. tests/plain_schema.py derives it from openapi.yaml.
openapi: 3.0.3
info:
  title: knight-distance
  version: 1.6.0
  description: |
    This is the plain form of the API, for code generators: each field has one type. A square is
    always {row, col}, and a board is always an object. openapi.yaml describes the shorter forms too.

    A distance of -1 means that no sequence of moves arrives. It is an answer, with status 200,
    and never stands for bad input, a limit or a timeout.

    A request body may be compressed, with the header `Content-Encoding: gzip`.

    Later releases may add routes, optional fields, answer fields and error codes. Ignore answer
    fields that you don't know, and treat an unknown `code` by its status.
  license:
    name: MIT
servers:
- url: http://localhost:8080
security: []
paths:
  /v1/knight/distance:
    post:
      operationId: distance
      tags:
      - knight
      summary: The fewest moves from start to target
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Query'
      responses:
        '200':
          description: The distance.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DistanceAnswer'
        '422':
          $ref: '#/components/responses/Unprocessable'
        '503':
          $ref: '#/components/responses/Overloaded'
        default:
          $ref: '#/components/responses/Failure'
  /v1/knight/path:
    post:
      operationId: path
      tags:
      - knight
      summary: One shortest path, and every best first move
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Query'
      responses:
        '200':
          description: The path. Its squares are written as `start` was, or as `[row, col]` if that was a mark.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PathAnswer'
        '422':
          $ref: '#/components/responses/Unprocessable'
        '503':
          $ref: '#/components/responses/Overloaded'
        default:
          $ref: '#/components/responses/Failure'
  /v1/knight/map:
    post:
      operationId: distanceMap
      tags:
      - knight
      summary: The distance to every square of a finite board, from start or the nearest of starts
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MapQuery'
      responses:
        '200':
          description: The map.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MapAnswer'
        '422':
          $ref: '#/components/responses/Unprocessable'
        '503':
          $ref: '#/components/responses/Overloaded'
        default:
          $ref: '#/components/responses/Failure'
  /v1/knight/batch:
    post:
      operationId: batch
      tags:
      - knight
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
              $ref: '#/components/schemas/Batch'
      responses:
        '200':
          description: A result for each query, in order.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BatchAnswer'
        '422':
          $ref: '#/components/responses/Unprocessable'
        '503':
          $ref: '#/components/responses/Overloaded'
        default:
          $ref: '#/components/responses/Failure'
  /v1/knight/matrix:
    post:
      operationId: matrix
      tags:
      - knight
      summary: The distance from each start to each target
      description: Either list may be empty, or repeat a square. Any mistake fails the whole request.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MatrixQuery'
      responses:
        '200':
          description: The distances.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MatrixAnswer'
        '422':
          $ref: '#/components/responses/Unprocessable'
        '503':
          $ref: '#/components/responses/Overloaded'
        default:
          $ref: '#/components/responses/Failure'
  /v1/knight/reach:
    post:
      operationId: reach
      tags:
      - knight
      summary: The squares that each start can reach in at most `max_moves`
      description: Any mistake fails the whole request.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReachQuery'
      responses:
        '200':
          description: A result for each start, in order.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReachAnswer'
        '422':
          $ref: '#/components/responses/Unprocessable'
        '503':
          $ref: '#/components/responses/Overloaded'
        default:
          $ref: '#/components/responses/Failure'
  /healthz:
    get:
      operationId: health
      tags:
      - operations
      summary: Whether the process runs
      responses:
        '200':
          description: It runs, even if it is overloaded or shutting down.
          content:
            text/plain:
              schema:
                type: string
        default:
          $ref: '#/components/responses/Failure'
  /readyz:
    get:
      operationId: readiness
      tags:
      - operations
      summary: Whether to send it requests
      responses:
        '200':
          description: Yes. Overload doesn't change this.
          content:
            text/plain:
              schema:
                type: string
        '503':
          $ref: '#/components/responses/Overloaded'
        default:
          $ref: '#/components/responses/Failure'
  /metrics:
    get:
      operationId: metrics
      tags:
      - operations
      summary: Metrics for Prometheus
      responses:
        '200':
          description: Prometheus text.
          content:
            text/plain:
              schema:
                type: string
        default:
          $ref: '#/components/responses/Failure'
components:
  headers:
    RequestId:
      description: The caller's, if it is 1 to 128 visible ASCII characters, or else a new one.
      required: true
      schema:
        type: string
  responses:
    Unprocessable:
      description: '`invalid_request`, `off_board` or `limit_exceeded`. Retrying won''t help.'
      headers:
        X-Request-Id:
          $ref: '#/components/headers/RequestId'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Overloaded:
      description: '`overloaded`: the service is full, or is shutting down. Try again.'
      headers:
        X-Request-Id:
          $ref: '#/components/headers/RequestId'
        Retry-After:
          description: Seconds to wait.
          required: true
          schema:
            type: integer
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Failure:
      description: |
        400 `malformed_json`, 404 `not_found`, 405 `method_not_allowed`, 408 `request_timeout`,
        413 `body_too_large`, 415 `unsupported_encoding`, 500 `internal` or 504 `deadline_exceeded`.
      headers:
        X-Request-Id:
          $ref: '#/components/headers/RequestId'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
  schemas:
    Legend:
      description: Which marks of a grid are free squares, and which are blocked. Without it, `.` is free and `#` is blocked.
      type: object
      required:
      - free
      - blocked
      additionalProperties: false
      properties:
        free:
          type: array
          items:
            description: What a grid has on one square.
            type: string
        blocked:
          type: array
          items:
            description: What a grid has on one square.
            type: string
    Board:
      type: object
      additionalProperties: false
      properties:
        infinite:
          description: Whether the board has no edges.
          type: boolean
          nullable: true
        grid:
          description: A string for each row, top row first, like ["..#", "..."].
          type: array
          minItems: 1
          items:
            type: string
          nullable: true
        legend:
          $ref: '#/components/schemas/Legend'
        rows:
          type: integer
          format: int64
          minimum: 1
          maximum: 1000000000000000
          description: The number of rows. Beside a `grid` it is optional, and is checked.
          nullable: true
        cols:
          type: integer
          format: int64
          minimum: 1
          maximum: 1000000000000000
          description: The number of columns. Beside a `grid` it is optional, and is checked.
          nullable: true
      description: Give `rows` and `cols`, or a `grid`, or `infinite`.
    Square:
      type: object
      required:
      - row
      - col
      additionalProperties: false
      properties:
        row:
          description: A row or a column. In a request it is between -10^15 and 10^15.
          type: integer
          format: int64
        col:
          description: A row or a column. In a request it is between -10^15 and 10^15.
          type: integer
          format: int64
      description: Rows count from the top, and columns from the left.
    Query:
      type: object
      required:
      - board
      - start
      - target
      additionalProperties: false
      properties:
        board:
          $ref: '#/components/schemas/Board'
        start:
          $ref: '#/components/schemas/Square'
        target:
          $ref: '#/components/schemas/Square'
        origin:
          description: The number of the first row and column. The default is 0. Names and the infinite board ignore it.
          type: integer
          minimum: 0
          maximum: 1
          nullable: true
        blocked:
          description: Squares that the piece may leap over, or start from, but not land on.
          type: array
          items:
            $ref: '#/components/schemas/Square'
          nullable: true
        occupied:
          description: Squares on which a journey may begin or end, but which it never passes through.
          type: array
          items:
            $ref: '#/components/schemas/Square'
          nullable: true
        leaps:
          description: |
            How the piece moves. The default is the knight, [[1, 2]]. The leap [1, 3] moves 1 row and
            3 columns, or 3 rows and 1 column, in any direction.
          type: array
          minItems: 1
          maxItems: 8
          items:
            description: At least one of its two numbers is above 0.
            type: array
            minItems: 2
            maxItems: 2
            items:
              type: integer
              minimum: 0
              maximum: 10000
          nullable: true
        count_up_to:
          description: |
            Asks for `count`, and is the most that it can be. It belongs in a request for a path, or beside `"paths": true` in a batch.
          type: integer
          format: int64
          minimum: 1
          maximum: 1000000000000000
          nullable: true
    DistanceAnswer:
      type: object
      required:
      - distance
      properties:
        distance:
          description: The fewest moves, or -1 if no sequence of moves arrives.
          type: integer
          format: int64
          minimum: -1
    PathAnswer:
      type: object
      required:
      - distance
      - path
      - next
      properties:
        distance:
          description: The fewest moves, or -1 if no sequence of moves arrives.
          type: integer
          format: int64
          minimum: -1
        path:
          description: One shortest path, with the start and the target. It is empty if the distance is -1.
          type: array
          items:
            $ref: '#/components/schemas/Square'
        next:
          description: The first move of every shortest path, sorted by row and then by column.
          type: array
          maxItems: 64
          items:
            $ref: '#/components/schemas/Square'
        count:
          description: The number of different shortest paths, or `count_up_to` if there are more. It is only there if it
            was asked for.
          type: integer
          format: int64
          minimum: 0
          maximum: 1000000000000000
          nullable: true
    MapQuery:
      description: The board must be finite. Give either `start` or `starts`.
      type: object
      required:
      - board
      additionalProperties: false
      properties:
        board:
          $ref: '#/components/schemas/Board'
        start:
          $ref: '#/components/schemas/Square'
        starts:
          type: array
          items:
            $ref: '#/components/schemas/Square'
          nullable: true
        origin:
          description: The number of the first row and column. The default is 0. Names and the infinite board ignore it.
          type: integer
          minimum: 0
          maximum: 1
          nullable: true
        blocked:
          description: Squares that the piece may leap over, or start from, but not land on.
          type: array
          items:
            $ref: '#/components/schemas/Square'
          nullable: true
        occupied:
          description: Squares on which a journey may begin or end, but which it never passes through.
          type: array
          items:
            $ref: '#/components/schemas/Square'
          nullable: true
        leaps:
          description: |
            How the piece moves. The default is the knight, [[1, 2]]. The leap [1, 3] moves 1 row and
            3 columns, or 3 rows and 1 column, in any direction.
          type: array
          minItems: 1
          maxItems: 8
          items:
            description: At least one of its two numbers is above 0.
            type: array
            minItems: 2
            maxItems: 2
            items:
              type: integer
              minimum: 0
              maximum: 10000
          nullable: true
    MapAnswer:
      type: object
      required:
      - distances
      properties:
        distances:
          description: A list for each row, top row first.
          type: array
          items:
            type: array
            items:
              description: The fewest moves, or -1 if no sequence of moves arrives.
              type: integer
              format: int64
              minimum: -1
    BatchQuery:
      type: object
      required:
      - start
      - target
      additionalProperties: false
      properties:
        board:
          $ref: '#/components/schemas/Board'
        start:
          $ref: '#/components/schemas/Square'
        target:
          $ref: '#/components/schemas/Square'
        origin:
          description: The number of the first row and column. The default is 0. Names and the infinite board ignore it.
          type: integer
          minimum: 0
          maximum: 1
          nullable: true
        blocked:
          description: Squares that the piece may leap over, or start from, but not land on.
          type: array
          items:
            $ref: '#/components/schemas/Square'
          nullable: true
        occupied:
          description: Squares on which a journey may begin or end, but which it never passes through.
          type: array
          items:
            $ref: '#/components/schemas/Square'
          nullable: true
        leaps:
          description: |
            How the piece moves. The default is the knight, [[1, 2]]. The leap [1, 3] moves 1 row and
            3 columns, or 3 rows and 1 column, in any direction.
          type: array
          minItems: 1
          maxItems: 8
          items:
            description: At least one of its two numbers is above 0.
            type: array
            minItems: 2
            maxItems: 2
            items:
              type: integer
              minimum: 0
              maximum: 10000
          nullable: true
      description: If the batch has a `board`, give only `start` and `target`.
    Batch:
      description: Give one `board` here, or else a `board` in each query.
      type: object
      required:
      - queries
      - partial
      additionalProperties: false
      properties:
        board:
          $ref: '#/components/schemas/Board'
        origin:
          description: The number of the first row and column. The default is 0. Names and the infinite board ignore it.
          type: integer
          minimum: 0
          maximum: 1
          nullable: true
        blocked:
          description: Squares that the piece may leap over, or start from, but not land on.
          type: array
          items:
            $ref: '#/components/schemas/Square'
          nullable: true
        queries:
          type: array
          items:
            $ref: '#/components/schemas/BatchQuery'
        paths:
          description: Whether each result also has `path` and `next`. The default is false.
          type: boolean
          nullable: true
        count_up_to:
          description: |
            Asks for `count`, and is the most that it can be. It belongs in a request for a path, or beside `"paths": true` in a batch.
          type: integer
          format: int64
          minimum: 1
          maximum: 1000000000000000
          nullable: true
        partial:
          description: With `false`, a mistake in any query fails the whole request. Otherwise it fails only that query.
          type: boolean
        occupied:
          description: Squares on which a journey may begin or end, but which it never passes through.
          type: array
          items:
            $ref: '#/components/schemas/Square'
          nullable: true
        leaps:
          description: |
            How the piece moves. The default is the knight, [[1, 2]]. The leap [1, 3] moves 1 row and
            3 columns, or 3 rows and 1 column, in any direction.
          type: array
          minItems: 1
          maxItems: 8
          items:
            description: At least one of its two numbers is above 0.
            type: array
            minItems: 2
            maxItems: 2
            items:
              type: integer
              minimum: 0
              maximum: 10000
          nullable: true
    Problem:
      description: An RFC 9457 problem document.
      type: object
      required:
      - type
      - title
      - status
      - code
      - detail
      properties:
        type:
          type: string
        title:
          type: string
        status:
          type: integer
        code:
          description: The kind of the problem. A program should test this field.
          type: string
        detail:
          description: 'For people: what is wrong and what to do.'
          type: string
        pointer:
          description: A JSON Pointer to the field that is wrong, or to where a missing one belongs.
          type: string
          nullable: true
        limit:
          description: The setting that was exceeded, such as `max-body`.
          type: string
          nullable: true
        maximum:
          description: That setting's value.
          type: integer
          format: int64
          nullable: true
    BatchResult:
      description: It has a `distance`, or else an `error`.
      type: object
      properties:
        distance:
          description: The fewest moves, or -1 if no sequence of moves arrives.
          type: integer
          format: int64
          minimum: -1
          nullable: true
        path:
          description: One shortest path, with the start and the target. It is empty if the distance is -1.
          type: array
          items:
            $ref: '#/components/schemas/Square'
          nullable: true
        next:
          description: The first move of every shortest path, sorted by row and then by column.
          type: array
          maxItems: 64
          items:
            $ref: '#/components/schemas/Square'
          nullable: true
        count:
          description: The number of different shortest paths, or `count_up_to` if there are more. It is only there if it
            was asked for.
          type: integer
          format: int64
          minimum: 0
          maximum: 1000000000000000
          nullable: true
        error:
          $ref: '#/components/schemas/Problem'
    BatchAnswer:
      type: object
      required:
      - results
      - failed
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/BatchResult'
        failed:
          description: How many results have an `error`.
          type: integer
          minimum: 0
    MatrixQuery:
      type: object
      required:
      - board
      - starts
      - targets
      additionalProperties: false
      properties:
        board:
          $ref: '#/components/schemas/Board'
        starts:
          type: array
          items:
            $ref: '#/components/schemas/Square'
        targets:
          type: array
          items:
            $ref: '#/components/schemas/Square'
        origin:
          description: The number of the first row and column. The default is 0. Names and the infinite board ignore it.
          type: integer
          minimum: 0
          maximum: 1
          nullable: true
        blocked:
          description: Squares that the piece may leap over, or start from, but not land on.
          type: array
          items:
            $ref: '#/components/schemas/Square'
          nullable: true
        occupied:
          description: Squares on which a journey may begin or end, but which it never passes through.
          type: array
          items:
            $ref: '#/components/schemas/Square'
          nullable: true
        leaps:
          description: |
            How the piece moves. The default is the knight, [[1, 2]]. The leap [1, 3] moves 1 row and
            3 columns, or 3 rows and 1 column, in any direction.
          type: array
          minItems: 1
          maxItems: 8
          items:
            description: At least one of its two numbers is above 0.
            type: array
            minItems: 2
            maxItems: 2
            items:
              type: integer
              minimum: 0
              maximum: 10000
          nullable: true
    MatrixAnswer:
      type: object
      required:
      - distances
      properties:
        distances:
          description: A list for each start, with an entry for each target.
          type: array
          items:
            type: array
            items:
              description: The fewest moves, or -1 if no sequence of moves arrives.
              type: integer
              format: int64
              minimum: -1
    ReachQuery:
      type: object
      required:
      - board
      - starts
      - max_moves
      additionalProperties: false
      properties:
        board:
          $ref: '#/components/schemas/Board'
        starts:
          type: array
          items:
            $ref: '#/components/schemas/Square'
        max_moves:
          type: integer
          format: int64
          minimum: 0
          maximum: 1000000000000000
        origin:
          description: The number of the first row and column. The default is 0. Names and the infinite board ignore it.
          type: integer
          minimum: 0
          maximum: 1
          nullable: true
        blocked:
          description: Squares that the piece may leap over, or start from, but not land on.
          type: array
          items:
            $ref: '#/components/schemas/Square'
          nullable: true
        occupied:
          description: Squares on which a journey may begin or end, but which it never passes through.
          type: array
          items:
            $ref: '#/components/schemas/Square'
          nullable: true
        leaps:
          description: |
            How the piece moves. The default is the knight, [[1, 2]]. The leap [1, 3] moves 1 row and
            3 columns, or 3 rows and 1 column, in any direction.
          type: array
          minItems: 1
          maxItems: 8
          items:
            description: At least one of its two numbers is above 0.
            type: array
            minItems: 2
            maxItems: 2
            items:
              type: integer
              minimum: 0
              maximum: 10000
          nullable: true
    ReachResult:
      type: object
      required:
      - layers
      properties:
        layers:
          description: |
            Layer k has the squares at distance k, sorted by row and then by column. The list ends
            at `max_moves`, or earlier if there are no more squares.
          type: array
          items:
            type: array
            items:
              $ref: '#/components/schemas/Square'
    ReachAnswer:
      type: object
      required:
      - results
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/ReachResult'
