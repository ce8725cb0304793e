"""Passes requests on to the service, and adds a field to each answer: later_release.py PORT URL."""

import json
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.request import urlopen


class Relay(BaseHTTPRequestHandler):
    def do_POST(self):
        request = self.rfile.read(int(self.headers["Content-Length"]))
        with urlopen(sys.argv[2] + self.path, request) as reply:
            answer = json.dumps(json.load(reply) | {"added_later": [1]}).encode()
        self.send_response_only(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(answer)))
        self.end_headers()
        self.wfile.write(answer)


HTTPServer(("127.0.0.1", int(sys.argv[1])), Relay).serve_forever()
