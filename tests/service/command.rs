//! Settings, `healthcheck`, `ask` and `solve`.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};

use crate::gzip::compressed;
use crate::harness::{QUERY, Service, command};

fn spawn(command: &mut Command) -> Child {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Whether it succeeded, what it printed, and its complaint.
pub fn run(command: &mut Command, input: &[u8]) -> (bool, String, String) {
    let mut process = spawn(command);
    process.stdin.take().unwrap().write_all(input).unwrap();
    let output = process.wait_with_output().unwrap();
    let [printed, complaint] =
        [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    (output.status.success(), printed, complaint)
}

#[track_caller]
fn check_fails(command: &mut Command, cause: &str) -> String {
    let (succeeded, _, complaint) = run(command, b"");
    assert!(!succeeded && complaint.contains(cause), "{cause:?} isn't in {complaint:?}");
    complaint
}

#[test]
fn it_tells_its_version() {
    let expected = format!("knight-distance {}\n", env!("CARGO_PKG_VERSION"));
    assert_eq!(run(command().arg("--version"), b""), (true, expected, String::new()));
}

#[test]
fn a_flag_beats_its_variable_and_unknown_or_empty_variables_are_ignored() {
    let service = Service::from(command().arg("--max-batch=2").envs([
        ("KNIGHT_DISTANCE_LISTEN", "127.0.0.1:0"),
        ("KNIGHT_DISTANCE_MAX_BATCH", "1"),
        ("KNIGHT_DISTANCE_MAX_MAP_SQUARES", "5"),
        ("KNIGHT_DISTANCE_CORS_ORIGIN", ""),
        ("KNIGHT_DISTANCE_WORKERS", ""),
        ("RUST_LOG", ""),
        ("KNIGHT_DISTANCE_PORT", "tcp://10.0.0.1:80"),
    ]));
    service.ask("batch", format!(r#"{{"queries":[{QUERY},{QUERY}]}}"#)).answer();
    service.ask("map", r#"{"board":3,"start":[0,0]}"#).problem(422, "limit_exceeded", "5 squares");
}

#[test]
fn a_variable_that_is_nearly_a_setting_gets_a_warning() {
    let others = ["PORT", "PORT_80_TCP", "SERVICE_HOST", "SERVICE_PORT", "MAX_BATCH"];
    let variables =
        others.into_iter().chain(["MAX_MEM"]).map(|name| (format!("KNIGHT_DISTANCE_{name}"), "1"));
    let service = Service::from(command().arg("--listen=127.0.0.1:0").envs(variables));
    let log = service.log();
    assert!(
        log.len() == 2 && log[0].contains("did you mean KNIGHT_DISTANCE_MAX_MEMORY?"),
        "{log:?}"
    );
}

#[test]
fn each_command_shows_only_its_own_flags_and_an_example() {
    for (name, flags) in [("ask", 7), ("solve", 5), ("healthcheck", 2)] {
        let (_, help, _) = run(command().args([name, "--help"]), b"");
        let is_flag = |line: &&str| line.starts_with("      --") || line.starts_with("  -");
        assert_eq!(help.lines().filter(is_flag).count(), flags, "{help}");
        assert!(!help.contains("gzip"), "{help}");
        assert!(help.split_once("Example").unwrap().1.contains(name), "{help}");
    }
}

#[test]
fn ask_answers_every_route_as_the_service_does() {
    let service = Service::start(&[]);
    for (route, fields) in [
        ("distance", r#""start":"a1","target":"d4""#),
        ("path", r#""start":"a1","target":"d4""#),
        ("map", r#""start":"a1""#),
        ("batch", r#""queries":[{"start":"a1","target":"d4"}]"#),
        ("matrix", r#""starts":["a1"],"targets":["d4","b3"]"#),
        ("reach", r#""starts":["a1"],"max_moves":2"#),
    ] {
        let body = format!(r#"{{"board":8,"occupied":["b3"],{fields}}}"#);
        let expected = (true, service.ask(route, &body).body + "\n", String::new());
        assert_eq!(run(command().args(["ask", route]), body.as_bytes()), expected);
    }
}

#[test]
fn ask_prints_a_batch_with_a_failed_query_and_then_fails() {
    let body = format!(r#"{{"queries":[{QUERY},{{}}]}}"#);
    let (succeeded, printed, complaint) = run(command().args(["ask", "batch"]), body.as_bytes());
    assert_eq!((succeeded, printed), (false, Service::start(&[]).ask("batch", body).body + "\n"));
    assert!(complaint.contains("1 of the batch's 2 queries failed"), "{complaint}");
}

#[test]
fn ask_says_what_a_command_can_do_about_gzip() {
    let complaint = run(command().args(["ask", "distance"]), &compressed(QUERY)).2;
    assert!(complaint.contains("decompress it") && !complaint.contains("Encoding"), "{complaint}");
}

#[test]
fn solve_obeys_the_limits_of_ask() {
    let query = format!(r#"{{"grid": "{}"}} | 0 0 | 0 0"#, ".".repeat(5000));
    assert_eq!(run(command().arg("solve"), query.as_bytes()).1, "0\n");
    let complaint = run(command().args(["solve", "--max-body=99"]), &query.as_bytes()[..200]).2;
    assert!(
        complaint.contains("line 1: ") && complaint.contains("raise --max-body"),
        "{complaint}"
    );
    check_fails(
        command().args(["solve", &query]).env("KNIGHT_DISTANCE_MAX_BODY", "99"),
        "--max-body",
    );
    check_fails(command().args(["--max-body=99", "solve", "8 a1 b3"]), "after `solve`");
    check_fails(command().args(["solve", "8 a1 b3", "--listen=127.0.0.1:1"]), "--listen");
}

#[test]
fn ask_reads_a_file_within_limits_that_can_be_changed() {
    let file = concat!(env!("CARGO_TARGET_TMPDIR"), "/map.json");
    std::fs::write(file, r#"{"board":3,"start":[0,0]}"#).unwrap();
    let ask = || {
        let mut ask = command();
        ask.args(["ask", "map", file]).env("KNIGHT_DISTANCE_MAX_BATCH", "");
        ask
    };
    assert!(run(ask().arg("--max-map-squares=9"), b"").0);
    check_fails(ask().arg("--max-map-squares=8"), "raise --max-map-squares");
    check_fails(ask().env("KNIGHT_DISTANCE_MAX_BODY", "9"), "raise --max-body");
    check_fails(command().args(["--max-map-squares=8", "ask", "map", file]), "after `ask`");
    check_fails(command().args(["ask", "path", file]), "target is missing");
    check_fails(command().args(["ask", "map", "nowhere.json"]), "can't read nowhere.json");
    check_fails(command().args(["ask", "route"]), "distance, path, map");
}

#[test]
fn solve_takes_three_arguments_or_numbers_alone_or_two_names() {
    for (arguments, distance) in [
        (&["8", "a1", "h8"][..], "6\n"),
        (&["infinite", "-2 2", "-1,0"], "1\n"),
        (&["8x5", "1 1", "8 5", "--origin", "1"], "5\n"),
        (&["--origin=1", "4 7 2 6 2 4"], "2\n"),
        (&["4", "7", "2", "6", "2", "4", "--origin", "1"], "2\n"),
        (&["--origin=0", "8", "0", "0", "2", "2"], "4\n"),
        (&["--origin=1", "3 1 1 2 2"], "-1\n"),
        (&["e2", "e4"], "2\n"),
        (&["a1 | H8"], "6\n"),
    ] {
        assert_eq!(run(command().arg("solve").args(arguments), b"").1, distance, "{arguments:?}");
    }
}

#[test]
fn a_bad_setting_stops_the_start_and_shows_a_good_one() {
    for (flag, cause) in [
        ("--listen=8080", "0.0.0.0:8080"),
        ("--workers=0", "from 1 to"),
        ("--max-body=lots", "like 64MiB"),
        ("--max-memory=512", "from 4.0 MiB"),
        ("--deadline=10", "like 10s"),
        ("--deadline=0s", "from 1ms"),
        ("--cors-origin=https://a.test/", "no path"),
        ("--log-format=xml", "json"),
    ] {
        check_fails(command().arg(flag), cause);
    }
    check_fails(command().env("KNIGHT_DISTANCE_MAX_QUEUE", "-1"), "--max-queue");
    check_fails(command().env("PORT", "http"), "PORT is \"http\"");
    check_fails(command().env("RUST_LOG", "a=b=c"), "RUST_LOG");
}

#[test]
fn a_port_in_use_gets_one_line() {
    let service = Service::start(&[]);
    let complaint = check_fails(command().args(["--listen", &service.address]), &service.address);
    assert_eq!(complaint.lines().count(), 1);
}

#[test]
fn healthcheck_finds_the_service_by_the_same_settings() {
    let service = Service::start(&[]);
    let (address, port) = (service.address.clone(), &service.address["127.0.0.1:".len()..]);
    assert!(run(command().arg("healthcheck").env("PORT", port), b"").0);
    assert!(run(command().args(["healthcheck", "--listen", &address]), b"").0);
    // One that accepts connections but never answers is not well either.
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = silent.local_addr().unwrap().to_string();
    check_fails(command().args(["healthcheck", "--listen", &address]), "no answer");
}

#[test]
fn with_port_it_listens_on_both_families_and_healthcheck_finds_either() {
    let service = Service::from(command().env("PORT", "0"));
    service.ask("distance", QUERY).answer();
    if TcpListener::bind("[::1]:0").is_ok() {
        TcpStream::connect(service.address.replace("127.0.0.1", "[::1]")).unwrap();
        let only_v6 = Service::from(command().arg("--listen=[::1]:0"));
        let port = &only_v6.address["127.0.0.1:".len()..];
        assert!(run(command().arg("healthcheck").env("PORT", port), b"").0);
    }
}

#[test]
fn solve_takes_lines_as_people_type_and_save_them() {
    let lines = "\u{feff}8|0 0|1 2\r\n\r\n 3 |\t0 0 | 1 1 \n2 1000000000000000 | 0 0 | 0 4000";
    let expected = (true, "1\n-1\n2000\n".into(), String::new());
    assert_eq!(run(command().arg("solve"), lines.as_bytes()), expected);
    let fours = [
        " # A comment | with bars\n8 | (0, 0) | ( 2,2 )",
        "8x5 | [0,0] | 2 , 2",
        "# Lines may end in CR.\r8 a1 b2",
        "10,10\t0,0  2,2",
        "5 × 8 | a1 | B2",
        "Infinite | 0 0 | -2 2",
        "1e9 | 0.0 +0 | 02 2",
        r#"{"rows": 8, "cols": 5} | {"row": 0, "col": 0} | [2, 2]"#,
    ];
    let expected = (true, "4\n".repeat(fours.len()), String::new());
    assert_eq!(run(command().arg("solve"), fours.join("\n").as_bytes()), expected);
}

#[test]
fn solve_stops_at_a_bad_line_and_names_it() {
    for (line, cause) in [
        (&b"8 | 0 0 | 8 8"[..], "target row 8 is off the board"),
        (b"8 | 1 1 | 8 8", "use --origin 1"),
        (b"0 | 0 0 | 0 0", "from 1 to"),
        (b"8 8 1 1 2 2", "needs --origin"),
        (b"8 1 1 2 2", "needs --origin"),
        (b"8 e4", "like e2 e4"),
        (b"a1 i9", "off the board"),
        (b"8 | 0 0", "like 8 | 0 0 | 2 2"),
        (b"8 | 0 0 | 2 2 | 3 3", "like 8 | 0 0 | 2 2"),
        (b"1,024 | 0 0 | 0 2", "\"1,024\" may be one side or two"),
        (b"8 | (0 0] | 2 2", "\"(0 0]\""),
        (b"8 | 0 0 | 2.5 2", "\"2.5 2\""),
        (b"8 | a1 | 2 2", "mixes names"),
        (b"\xff\xfe8\0 \0", "uncompressed UTF-8"),
        (b"1 024 | 0 0 | 0 2", "may be one side or two"),
        (b"2.000 | 0 0 | 1 1", "\"2.000\" may group thousands"),
        (b"8x2.000 | 0 0 | 1 1", "may group thousands"),
        (b"infinite | 0 0 | [-1.000, 1]", "may group thousands"),
        (b"2.000 8 1 1 2 2", "may group thousands"),
    ] {
        let input = [b"8 | 0 0 | 1 2\r\n\r", line, b"\n8 | 0 0 | 0 0\n"].concat();
        let (succeeded, printed, complaint) = run(command().arg("solve"), &input);
        assert_eq!((succeeded, printed.as_str()), (false, "1\n"));
        assert!(complaint.contains("line 3: ") && complaint.contains(cause), "{complaint}");
    }
    check_fails(command().args(["solve", " "]), "empty");
}

#[test]
fn solve_answers_each_line_at_once_and_ends_quietly_on_a_closed_pipe() {
    let mut process = spawn(command().arg("solve"));
    let mut input = process.stdin.take().unwrap();
    input.write_all(b"8 | 0 0 | 2 2\n8 | 0").unwrap();
    let first = BufReader::new(process.stdout.take().unwrap()).lines().next();
    assert_eq!(first.unwrap().unwrap(), "4");
    // Another test's child may hold the pipe open for a moment, so go on until it is noticed.
    while input.write_all(b" 0 | 2 2\n8 | 0").is_ok() {}
    let output = process.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}
