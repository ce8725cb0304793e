//! Every example in `openapi.yaml` and the docs is what the service really answers.

use std::collections::HashSet;
use std::sync::LazyLock;

use serde_json::{Value, json};

use crate::harness::{Reply, Service, command};

const OPENAPI: &str = include_str!("../../openapi.yaml");
static SPEC: LazyLock<Value> = LazyLock::new(|| serde_saphyr::from_str(OPENAPI).unwrap());

fn validator(schema: &Value) -> jsonschema::Validator {
    jsonschema::validator_for(&json!({"allOf": [schema], "components": SPEC["components"]}))
        .unwrap()
}

#[track_caller]
pub fn check_schema(reference: &str, value: &Value) {
    validator(&json!({"$ref": reference})).validate(value).unwrap();
}

/// Checks a reply against what the spec says of its route and status, and returns that part.
fn described(path: &str, method: &str, reply: &Reply) -> &'static Value {
    let responses = &SPEC["paths"][path][method]["responses"];
    let mut response = responses.get(reply.status.to_string()).unwrap_or(&responses["default"]);
    if let Some(reference) = response["$ref"].as_str() {
        response = SPEC.pointer(&reference[1..]).unwrap();
    }
    let media_type = reply.headers["content-type"].split(';').next().unwrap();
    let content = response["content"].get(media_type).expect("the media type is in the spec");
    let body = serde_json::from_str(&reply.body).unwrap_or_else(|_| json!(reply.body));
    validator(&content["schema"]).validate(&body).unwrap();
    content
}

#[test]
fn the_spec_is_served_and_its_examples_hold() {
    let service = Service::start(&[]);
    assert_eq!(service.get("/openapi.yaml").body, OPENAPI);
    assert_eq!(SPEC["info"]["version"], env!("CARGO_PKG_VERSION"));
    for (path, methods) in SPEC["paths"].as_object().unwrap() {
        let Some(post) = methods.get("post") else {
            let reply = service.get(path);
            assert_eq!(reply.status, 200, "{path}");
            described(path, "get", &reply);
            service
                .wait_for(&format!(r#"requests_total{{route="{path}",status="200"}}"#), |count| {
                    count > 0
                });
            continue;
        };
        for status in [500, 503, 504] {
            let series = format!(r#"requests_total{{route="{path}",status="{status}"}}"#);
            assert_eq!(service.metric(&series), Some(0), "{series}");
        }
        let request = &post["requestBody"]["content"]["application/json"];
        for (name, example) in request["examples"].as_object().unwrap() {
            validator(&request["schema"]).validate(&example["value"]).unwrap();
            let reply = service.send(&format!("POST {path}"), &[], example["value"].to_string());
            let expected = &described(path, "post", &reply)["examples"][name]["value"];
            assert_eq!(&serde_json::from_str::<Value>(&reply.body).unwrap(), expected, "{name}");
        }
    }
}

#[test]
fn the_spec_and_the_service_agree_at_the_edges() {
    let service = Service::start(&[]);
    let ends = json!({"start": [0, 0], "target": [0, 0]});
    let on = |board| ("distance", json!({"board": board, "start": [0, 0], "target": [0, 0]}));
    let marked = |mark| on(json!({"grid": [[mark]], "legend": {"free": [mark], "blocked": []}}));
    let in_a_query = |name: &str, value| {
        let mut query = ends.clone();
        query[name] = value;
        ("batch", json!({"board": 8, "queries": [query]}))
    };
    for (route, request) in [
        on(json!({"grid": ["."], "legend": null, "rows": null})),
        on(json!({"grid": ".", "legend": "."})),
        on(json!({"rows": 1, "cols": 1, "grid": null, "legend": null})),
        on(json!({"rows": 1, "cols": 1, "grid": "."})),
        marked(json!(9_999_999_999_999_999_i64)),
        marked(json!(10_000_000_000_000_000_i64)),
        marked(json!(-10_000_000_000_000_000_i64)),
        marked(json!("--")),
        marked(json!("")),
        (
            "batch",
            json!({"queries": [], "board": null, "origin": null, "blocked": [], "occupied": null}),
        ),
        ("batch", json!({"queries": [], "origin": 0})),
        ("batch", json!({"queries": [], "blocked": [[0, 0]]})),
        in_a_query("board", json!(null)),
        in_a_query("occupied", json!([])),
        in_a_query("origin", json!(0)),
    ] {
        let post = &SPEC["paths"][format!("/v1/knight/{route}")]["post"];
        let schema = &post["requestBody"]["content"]["application/json"]["schema"];
        let reply = service.ask(route, request.to_string());
        let is_accepted = !reply.body.contains("invalid_request");
        assert_eq!(validator(schema).is_valid(&request), is_accepted, "{request}: {reply:?}");
    }
}

#[test]
fn each_command_in_the_docs_prints_what_follows_it() {
    let service = Service::start(&[]);
    let pages = concat!(include_str!("../../README.md"), include_str!("../../docs/api.md"));
    let mut shown = HashSet::new();
    for example in pages.replace('\r', "").split("\n$ ").skip(1) {
        let parts: Vec<_> = example.split("\n```").next().unwrap().splitn(3, '\'').collect();
        let &[words, quoted, mut printed] = parts.as_slice() else { panic!("{example}") };
        let words: Vec<_> = words.split_whitespace().collect();
        let output = if let ["curl", url, "-d"] = words[..] {
            let path = url.strip_prefix("localhost:8080").unwrap();
            let reply = service.send(&format!("POST {path}"), &[], quoted);
            described(path, "post", &reply);
            reply.body.into_bytes()
        } else if words == ["echo"] {
            let (pipe, rest) = printed.split_once('\n').unwrap();
            printed = rest;
            let mut ask = command();
            crate::command::run(ask.args(pipe.split_whitespace().skip(2)), quoted.as_bytes())
                .1
                .into_bytes()
        } else {
            command().args(&words[1..]).arg(quoted).output().unwrap().stdout
        };
        let [output, printed] = [&output, printed.as_bytes()].map(serde_json::from_slice::<Value>);
        assert_eq!(output.unwrap(), printed.unwrap(), "{quoted}");
        shown.extend(words.get(1).map(|&word| word.to_owned()));
    }
    for path in SPEC["paths"].as_object().unwrap().keys().filter(|path| path.starts_with("/v1")) {
        assert!(shown.contains(&format!("localhost:8080{path}")), "{path} has no example");
    }
}

#[test]
fn the_operations_page_lists_every_setting() {
    let help = String::from_utf8(command().arg("--help").output().unwrap().stdout).unwrap();
    let variables = help.split("KNIGHT_DISTANCE_").skip(1).map(|rest| rest.split('=').next());
    let flags: Vec<_> =
        variables.map(|name| name.unwrap().to_lowercase().replace('_', "-")).collect();
    assert!(flags.len() > 10, "{help}");
    for flag in flags {
        assert!(
            include_str!("../../docs/operations.md").contains(&format!("| `--{flag}` |")),
            "{flag}"
        );
    }
}
