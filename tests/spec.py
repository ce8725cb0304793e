"""What openapi.yaml says is what the service does: spec.py URL."""

import json
import re
import sys
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import urlopen

import yaml
from jsonschema import Draft202012Validator

SPEC = yaml.safe_load(Path("openapi.yaml").read_text())
JSON = "application/json"


def validator(schema):
    return Draft202012Validator({"allOf": [schema], "components": SPEC["components"]})


def send(path, body=None):
    """Checks the reply against the spec. Returns its status, its body, and what the spec says of it."""
    try:
        reply = urlopen(sys.argv[1] + path, body and body.encode())
    except HTTPError as refusal:
        reply = refusal
    responses = SPEC["paths"][path]["post" if body else "get"]["responses"]
    response = responses.get(str(reply.status), responses["default"])
    if "$ref" in response:
        response = SPEC["components"]["responses"][response["$ref"].rpartition("/")[2]]
    media_type = reply.headers.get_content_type()
    text = reply.read().decode()
    answer = json.loads(text) if media_type.endswith("json") else text
    content = response["content"][media_type]
    validator(content["schema"]).validate(answer)
    return reply.status, answer, content


def request_of(path):
    return SPEC["paths"][path]["post"]["requestBody"]["content"][JSON]


def check_the_examples_of_the_spec():
    for path, methods in SPEC["paths"].items():
        if "get" in methods:
            assert send(path)[0] == 200, path
            assert f'requests_total{{route="{path}",status="200"}}' in send("/metrics")[1], path
            continue
        for name, example in request_of(path)["examples"].items():
            validator(request_of(path)["schema"]).validate(example["value"])
            _, answer, content = send(path, json.dumps(example["value"]))
            assert answer == content["examples"][name]["value"], name


def check_the_examples_of_the_docs():
    pages = "".join(Path(page).read_text() for page in ["README.md", "docs/api.md", "docs/grids.md"])
    examples = re.findall(r"^\$ curl localhost:8080(\S+) -d '([^']*)'", pages, re.MULTILINE)
    assert {path for path, _ in examples} == {path for path in SPEC["paths"] if path.startswith("/v1")}
    for path, body in examples:
        if send(path, body)[0] == 200:
            validator(request_of(path)["schema"]).validate(json.loads(body))


def edges():
    ends = {"start": [0, 0], "target": [0, 0]}
    for board in [
        {"grid": ["."], "legend": None, "rows": None},
        {"grid": ".", "legend": "."},
        {"rows": 1, "cols": 1, "infinite": None},
        {"rows": 1, "cols": 1, "infinite": False},
        {"rows": 1, "cols": 1, "infinite": True},
        {"grid": ["."], "infinite": False},
        {"grid": ["."], "infinite": True},
        {"infinite": True},
        {"infinite": False},
        {"infinite": "true"},
        {"rows": 1, "cols": 1, "grid": "."},
        {"rows": 0, "grid": "."},
        {"grid": ["..", [".", None]]},
        {"grid": ["..", 0]},
        *["infinite", "endless"],
    ]:
        yield "distance", {"board": board, **ends}
    for mark in [10**16 - 1, 10**16, -(10**16), "--", ""]:
        board = {"grid": [[mark]], "legend": {"free": [mark], "blocked": []}}
        yield "distance", {"board": board, **ends, "start": {"mark": mark}}
    for start in [
        {"mark": ".", "row": 0, "col": 0},
        {"mark": None},
    ]:
        yield "map", {"board": {"grid": "."}, "start": start}
    yield "map", {"board": 1, "starts": None, "start": "a1"}
    yield "map", {"board": 1, "starts": ["a1"], "start": None}
    for leaps in [
        None,
        [],
        [1, 3],
        [[0, 0]],
        [[0, 10**4]],
        [[0, 10**4 + 1]],
        [[-1, 2]],
        [[1, 3]] * 8,
        [[1, 3]] * 9,
    ]:
        yield "distance", {"board": 8, "leaps": leaps, **ends}
    yield "batch", {"queries": [], "leaps": [[1, 3]]}
    yield "batch", {"queries": [], "origin": 0}
    yield "batch", {"queries": [], "blocked": [[0, 0]]}
    yield "batch", {"board": 8, "queries": [ends | {"origin": 0}]}


def check_that_both_accept_the_same_edges():
    for route, request in edges():
        path = f"/v1/knight/{route}"
        _, answer, _ = send(path, json.dumps(request))
        is_accepted = "invalid_request" not in json.dumps(answer)
        assert validator(request_of(path)["schema"]).is_valid(request) == is_accepted, (request, answer)


check_the_examples_of_the_spec()
check_the_examples_of_the_docs()
check_that_both_accept_the_same_edges()
