//! Every example in the docs is what the service really answers.

use serde_json::Value;

use crate::harness::{Service, command};

/// `tests/spec.py` checks what it says.
#[test]
fn the_spec_is_served_and_each_of_its_questions_has_metrics_from_the_start() {
    const OPENAPI: &str = include_str!("../../openapi.yaml");
    let service = Service::start(&[]);
    assert_eq!(service.get("/openapi.yaml").body, OPENAPI);
    assert!(OPENAPI.contains(concat!("  version: ", env!("CARGO_PKG_VERSION"))));
    let paths: Vec<_> = OPENAPI.lines().filter(|line| line.starts_with("  /v1")).collect();
    assert!(!paths.is_empty());
    for path in paths.iter().map(|line| line.trim_matches([' ', ':'])) {
        for status in [500, 503, 504] {
            let series = format!(r#"requests_total{{route="{path}",status="{status}"}}"#);
            assert_eq!(service.metric(&series), Some(0), "{series}");
        }
    }
}

#[test]
fn each_command_in_the_docs_prints_what_follows_it() {
    let service = Service::start(&[]);
    let pages = concat!(
        include_str!("../../README.md"),
        include_str!("../../docs/api.md"),
        include_str!("../../docs/grids.md")
    );
    for example in pages.replace('\r', "").split("\n$ ").skip(1) {
        let parts: Vec<_> = example.split("\n```").next().unwrap().splitn(3, '\'').collect();
        let &[words, quoted, mut printed] = parts.as_slice() else { panic!("{example}") };
        let words: Vec<_> = words.split_whitespace().collect();
        let output = if let ["curl", url, "-d"] = words[..] {
            let path = url.strip_prefix("localhost:8080").unwrap();
            service.send(&format!("POST {path}"), &[], quoted).body.into_bytes()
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
