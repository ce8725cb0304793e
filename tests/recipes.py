"""The manual's Python gives what searches of our own give: recipes.py PORT.

recipes.sh collects that Python in the module `manual`.
"""

import http.client
import http.server
import itertools
import json
import random
import re
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from unittest import TestCase, mock
from urllib.request import urlopen

import chess
import manual
import numpy

PORT = int(sys.argv[1])
rng = random.Random(1)


def fewest_moves(start, target, moves_from):
    seen, layer = {start}, {start}
    for moves in itertools.count():
        if target in layer:
            return moves
        if not layer:
            return -1
        layer = {there for here in layer for there in moves_from(here)} - seen
        seen |= layer


def safe_distance_by_playing(position, start, target):
    """Plays each move on the board, and looks at whether the knight can then be taken."""
    knight = position.piece_at(start)

    def moves_from(here):
        for there in chess.SquareSet(chess.BB_KNIGHT_ATTACKS[here]):
            after = position.copy(stack=False)
            after.remove_piece_at(start)
            taken = after.piece_at(there)
            after.set_piece_at(there, knight)
            may_land = taken is None or (there == target and taken.color != knight.color)
            if may_land and not after.attackers(not knight.color, there):
                yield there

    return fewest_moves(start, target, moves_from)


def check_safe_distances():
    # The rook attacks d1 only once the knight has left b1.
    games = [(chess.Board("4k3/8/8/8/8/8/8/rN4K1 w - - 0 1"), chess.B1, chess.D1)]
    position = chess.Board()
    while len(games) < 200:
        if position.is_game_over() or not position.knights:
            position = chess.Board()
        position.push(rng.choice(list(position.legal_moves)))
        for start in chess.SquareSet(position.knights):
            games.append((position.copy(stack=False), start, rng.choice(chess.SQUARES)))
    answers = set()
    for position, start, target in games:
        answer = manual.safe_distance(position.fen(), chess.square_name(start), chess.square_name(target))
        assert answer == safe_distance_by_playing(position, start, target), (position.fen(), start, target)
        answers.add(answer)
    assert answers >= {-1, 1, 2, 3}


def check_a_walk(side, is_target_blocked):
    squares = list(itertools.product(range(side), repeat=2))
    target, *obstacles = rng.sample(squares, 2 * side)
    blocked, occupied = obstacles[:side] + [target] * is_target_blocked, [*obstacles[side:], target]
    open_squares = set(squares) - set(blocked) - set(obstacles)

    def moves_from(here):
        return [there for there in open_squares if (there[0] - here[0]) ** 2 + (there[1] - here[1]) ** 2 == 5]

    # Squares from JSON are lists, and typed ones are often tuples.
    next_square = manual.guide(side, [*map(rng.choice([list, tuple]), blocked)], occupied, target)
    assert next_square(*target) is None
    for start in squares:
        here, moves = start, 0
        while here not in (target, None):
            there = next_square(*here)
            assert there is None or there in moves_from(here)
            here, moves = there, moves + 1
        assert (moves if here else -1) == fewest_moves(start, target, moves_from)


def check_a_puzzle():
    """Returns whether it has one solution, and the grades that its moves got."""
    start, target, *blocked = rng.sample(chess.SQUARE_NAMES, 22)

    def moves_from(here):
        attacked = chess.SquareSet(chess.BB_KNIGHT_ATTACKS[chess.parse_square(here)])
        return set(map(chess.square_name, attacked)) - set(blocked)

    def left(here):
        return fewest_moves(here, target, moves_from)

    def solutions(here):
        return here == target or sum(
            solutions(there) for there in moves_from(here) if left(there) < left(here)
        )

    has_one = manual.has_one_solution(blocked, start, target)
    assert has_one == (solutions(start) == 1), (blocked, start, target)
    grades = {move: manual.grade(blocked, start, target, move) for move in chess.SQUARE_NAMES}
    for move, grade in grades.items():
        expected = "best" if left(move) < left(start) else "legal, but longer"
        assert grade == (expected if move in moves_from(start) else "illegal"), (blocked, start, target, move)
    return {has_one, *grades.values()}


def check_a_large_array():
    walls = numpy.zeros((2048, 2048), dtype=bool)
    for wall, distance in [((1, 2), 1), ((2, 1), -1)]:
        walls[wall] = True
        assert manual.ask("distance", board=manual.as_board(walls), start=[0, 0], target=[2, 1]) == {
            "distance": distance
        }


def wait_for_a_metric(series):
    for _ in range(1000):
        with urlopen(f"http://127.0.0.1:{PORT}/metrics") as reply:
            if re.search(f"{series} [1-9]", reply.read().decode()):
                return
        time.sleep(0.01)
    raise AssertionError(series)


def check_that_a_shed_request_is_sent_again():
    wall = [[2048, col] for col in range(4095)]
    across = {"board": 4096, "leaps": [[0, 1]], "blocked": wall, "start": [0, 0], "target": [4095, 0]}
    slow = {"board": "infinite", "leaps": [[99, 100], [100, 100]], "start": [0, 0], "target": [19024, 19525]}
    long_caller = http.client.HTTPConnection("127.0.0.1", PORT)
    long_caller.request("POST", "/v1/knight/batch", json.dumps({"queries": [slow] * 1000}))
    wait_for_a_metric("busy_workers")
    with ThreadPoolExecutor() as threads:
        answer = threads.submit(manual.ask, "distance", **across)
        wait_for_a_metric('route="/v1/knight/distance",status="503"}')
        long_caller.close()
        assert answer.result() == {"distance": 3 * 4095}


def check_that_retries_back_off_and_keep_the_last_detail():
    class Failing(http.server.BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            self.send_error(502, explain="the last detail")

    gateway = http.server.HTTPServer(("127.0.0.1", 0), Failing)
    threading.Thread(target=gateway.serve_forever, daemon=True).start()
    send = manual.pool.request
    with (
        mock.patch("time.sleep") as sleep,
        mock.patch.object(manual.pool, "request") as request,
        TestCase().assertRaisesRegex(RuntimeError, "the last detail"),
    ):
        request.side_effect = lambda method, _, **more: send(
            method, f"http://127.0.0.1:{gateway.server_port}", **more
        )
        manual.ask("distance")
    assert max(call.args[0] for call in sleep.call_args_list) > 1


check_safe_distances()
for side, is_target_blocked in itertools.product(range(3, 9), [False, True]):
    check_a_walk(side, is_target_blocked)
assert set().union(*(check_a_puzzle() for _ in range(20))) == {
    True,
    False,
    "best",
    "legal, but longer",
    "illegal",
}
check_a_large_array()
check_that_a_shed_request_is_sent_again()
check_that_retries_back_off_and_keep_the_last_detail()
