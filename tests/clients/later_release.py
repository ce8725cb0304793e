"""Passes requests on to the service, and adds fields to each answer: later_release.py PORT URL."""

import json
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.error import HTTPError
from urllib.request import urlopen


def with_a_new_field(fields):
    is_a_square = "row" in fields
    return fields if is_a_square else fields | {"added_later": [1]}


class Relay(BaseHTTPRequestHandler):
    def do_POST(self):
        request = self.rfile.read(int(self.headers["Content-Length"]))
        try:
            reply = urlopen(sys.argv[2] + self.path, request)
        except HTTPError as refusal:
            reply = refusal
        answer = json.dumps(json.load(reply, object_hook=with_a_new_field)).encode()
        self.send_response_only(reply.status)
        self.send_header("Content-Type", reply.headers["Content-Type"])
        self.send_header("Content-Length", str(len(answer)))
        # This server closes each connection. Unless it says so, Java may send its next call on that one.
        self.send_header("Connection", "close")
        self.end_headers()
        self.wfile.write(answer)


HTTPServer(("127.0.0.1", int(sys.argv[1])), Relay).serve_forever()
