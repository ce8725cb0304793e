"""Derives openapi.plain.yaml from openapi.yaml: plain_schema.py [--write].

Without --write, it fails if the file isn't what would be written.

Many code generators can't handle a field with several types. So the plain file keeps one form of
each, or merges the forms into one object. It is OpenAPI 3.0, which all generators read.
"""

import re
import sys
from pathlib import Path
from typing import Any

import yaml

Schema = dict[str, Any]

FULL = yaml.safe_load(Path("openapi.yaml").read_text())
PLAIN_FILE = Path("openapi.plain.yaml")
HEADER = "# Don't edit this file. tests/plain_schema.py derives it from openapi.yaml.\n"
REFERENCE = "#/components/schemas/"
# OpenAPI 3.0 has no such keywords, and the examples have forms that the plain file leaves out.
# Generators would make the optional headers an argument of every call.
DROPPED_KEYS = ["const", "contains", "examples", "identifier", "parameters"]
# Generated clients can read only JSON and plain text.
DROPPED_PATHS = ["/", "/openapi.yaml", "/openapi.plain.yaml"]
INTRODUCTION = """This is the plain form of the API, for code generators: each field has one type. A square is
always {row, col}, and a board is always an object. openapi.yaml describes the shorter forms too.

"""


def reference(name: str) -> Schema:
    return {"$ref": REFERENCE + name}


def merged(description: str, *forms: Schema) -> Schema:
    """One object with the fields of all forms. Where two forms have a field, the first one counts."""
    properties: Schema = {}
    for form in forms:
        for name, field in form["properties"].items():
            properties.setdefault(name, field)
    required = [name for name in properties if all(name in form["required"] for form in forms)]
    return forms[0] | {"description": description, "required": required, "properties": properties}


def without_unions(schemas: Schema) -> Schema:
    board = merged(
        "Give `rows` and `cols`, or a `grid`, or `infinite`.",
        schemas["InfiniteObject"],
        schemas["Grid"],
    )
    board["properties"]["legend"] = reference("Legend")
    for side, counted in [("rows", "rows"), ("cols", "columns")]:
        description = f"The number of {counted}. Beside a `grid` it is optional, and is checked."
        board["properties"][side] = schemas["Side"] | {"description": description}
    batch = merged(
        "Give one `board` here, or else a `board` in each query.",
        schemas["SharedBoardBatch"],
        schemas["Batch"],
    )
    batch["properties"]["queries"] = {"type": "array", "items": reference("BatchQuery")}
    # Go's getters return 0 for a failed query's distance, so a Go client must ask for such results.
    batch["required"].append("partial")
    batch["properties"]["partial"] = schemas["Partial"] | {"type": "boolean"}
    batch_query = merged(
        "If the batch has a `board`, give only `start` and `target`.", schemas["Query"], schemas["Ends"]
    )
    del batch_query["properties"]["count_up_to"]
    map_fields = schemas["MapQuery"]["properties"] | {"start": reference("Square")}
    return schemas | {
        "Board": board,
        "Mark": {"description": "What a grid has on one square.", "type": "string"},
        "Square": schemas["RowCol"] | {"description": "Rows count from the top, and columns from the left."},
        "MapQuery": schemas["MapQuery"] | {"properties": map_fields},
        "Batch": batch,
        "BatchQuery": batch_query,
        "BatchResult": merged(
            "It has a `distance`, or else an `error`.",
            schemas["AnsweredQuery"],
            schemas["FailedQuery"],
        ),
    }


class Converter:
    """Rewrites a part of the document as OpenAPI 3.0, and collects the objects that it refers to."""

    def __init__(self, schemas: Schema) -> None:
        self.schemas = schemas
        self.used: Schema = {}

    def convert(self, part: Any) -> Any:
        if isinstance(part, list):
            return [self.convert(item) for item in part]
        if not isinstance(part, dict):
            return part
        if part.get("$ref", "").startswith(REFERENCE):
            return self.follow(part["$ref"].removeprefix(REFERENCE))
        plain = {key: self.convert(value) for key, value in part.items() if key not in DROPPED_KEYS}
        if "operationId" in plain:
            # NSwag would make a second client of what stands before an underscore.
            plain["operationId"] = re.sub("_(.)", lambda match: match[1].upper(), plain["operationId"])
        if isinstance(plain.get("type"), list):
            plain |= {"type": plain["type"][0], "nullable": True}
        return with_nullable_options(plain) if plain.get("type") == "object" else plain

    def follow(self, name: str) -> Schema:
        """Only objects keep their names. Generators would wrap a named list or number in a class."""
        schema: Schema = self.convert(self.schemas[name])
        if schema["type"] != "object":
            return schema
        self.used[name] = schema
        return reference(name)


def with_nullable_options(schema: Schema) -> Schema:
    """An object whose optional fields can be unset."""
    for name, field in schema["properties"].items():
        # Otherwise Java would send `grid: []`, and C# would read a failed query as distance 0.
        if name not in schema["required"] and "type" in field:
            field["nullable"] = True
    if not schema["required"]:
        del schema["required"]
    return schema


def plain_document() -> Schema:
    components = dict(FULL["components"])
    converter = Converter(without_unions(components.pop("schemas")))
    batch_body = FULL["paths"]["/v1/knight/batch"]["post"]["requestBody"]
    batch_body["content"]["application/json"]["schema"] = reference("Batch")
    paths = {path: methods for path, methods in FULL["paths"].items() if path not in DROPPED_PATHS}

    document: Schema = converter.convert(FULL | {"paths": paths, "components": components})
    document["components"]["schemas"] = converter.used
    document["info"]["description"] = INTRODUCTION + document["info"]["description"]
    del document["info"]["summary"]
    return document | {"openapi": "3.0.3", "servers": [{"url": "http://localhost:8080"}]}


def represent_text(dumper: yaml.SafeDumper, text: str) -> yaml.ScalarNode:
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, style="|" if "\n" in text else None)


def main() -> None:
    yaml.SafeDumper.add_representer(str, represent_text)
    text = HEADER + yaml.safe_dump(plain_document(), sort_keys=False, width=120)
    if sys.argv[1:] == ["--write"]:
        PLAIN_FILE.write_text(text)
    elif PLAIN_FILE.read_text() != text:
        sys.exit("openapi.plain.yaml is out of date: run python3 tests/plain_schema.py --write")


if __name__ == "__main__":
    main()
