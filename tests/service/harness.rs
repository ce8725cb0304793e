//! Starts the binary, and speaks HTTP to it by hand, so that tests can also speak it badly.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

/// Only a failing test ever waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// Its distance is 4.
pub const QUERY: &str = r#"{"board":8,"start":[0,0],"target":[2,2]}"#;

/// It runs for minutes. Each journey goes around a long wall, and no two have an end in common.
pub fn endless_batch() -> String {
    let wall: Vec<_> = (0..4090).flat_map(|col| [[2048, col], [2049, col]]).collect();
    let query = |nth| json!({"start": [nth % 90, nth / 90], "target": [4095 - nth % 90, nth / 90]});
    let queries: Vec<_> = (0..9000).map(query).collect();
    json!({"board": 4096, "blocked": wall, "queries": queries}).to_string()
}

pub fn command() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_knight-distance"));
    for (name, _) in std::env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("KNIGHT_DISTANCE_") || text == "PORT" || text == "RUST_LOG" {
            command.env_remove(name);
        }
    }
    command
}

#[track_caller]
pub fn eventually<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(result) = attempt() {
            return result;
        }
        assert!(began.elapsed() < PATIENCE, "it never happened");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// Where the line that says "listening" can be reached.
fn address_in(line: &str) -> String {
    let address = line.split_once("address").unwrap().1.split([' ', ',']).next().unwrap();
    format!("127.0.0.1:{}", address.rsplit(':').next().unwrap().trim_end_matches('"'))
}

/// `QUERY`, made as long as this with spaces.
pub fn padded(length: usize) -> String {
    QUERY.to_owned() + &" ".repeat(length - QUERY.len())
}

pub struct Service {
    pub process: Child,
    pub address: String,
    log: Arc<Mutex<Vec<String>>>,
}

impl Service {
    pub fn start(flags: &[&str]) -> Self {
        Self::from(command().arg("--listen=127.0.0.1:0").args(flags))
    }

    pub fn from(command: &mut Command) -> Self {
        let mut process = command.stderr(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(process.stderr.take().unwrap()).lines().map_while(Result::ok);
        let service_log = Arc::<Mutex<Vec<_>>>::default();
        let log = Arc::clone(&service_log);
        std::thread::spawn(move || lines.for_each(|line| log.lock().unwrap().push(line)));
        let mut service = Self { process, address: String::new(), log: service_log };
        service.address = address_in(&service.logged("listening"));
        service
    }

    /// It logs every request, and nobody reads that after the first line.
    pub fn with_stalled_log() -> Self {
        let mut process = command()
            .arg("--listen=127.0.0.1:0")
            .env("RUST_LOG", "debug")
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let first =
            BufReader::new(process.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap();
        Self { process, address: address_in(&first), log: Arc::default() }
    }

    pub fn log(&self) -> Vec<String> {
        self.log.lock().unwrap().clone()
    }

    /// Waits for a log line that contains `text`.
    #[track_caller]
    pub fn logged(&self, text: &str) -> String {
        eventually(|| self.log().into_iter().find(|line| line.contains(text)))
    }

    pub fn connect(&self) -> Client {
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_nodelay(true).unwrap();
        Client(BufReader::new(stream))
    }

    /// `request` is a method and a path.
    pub fn send(&self, request: &str, headers: &[&str], body: impl AsRef<[u8]>) -> Reply {
        self.connect().head(request, headers, body.as_ref().len()).write(body).reply()
    }

    pub fn get(&self, path: &str) -> Reply {
        self.send(&format!("GET {path}"), &[], "")
    }

    pub fn ask(&self, route: &str, body: impl AsRef<[u8]>) -> Reply {
        self.begin(route, body).reply()
    }

    /// Sends a query, and leaves its reply unread.
    pub fn begin(&self, route: &str, body: impl AsRef<[u8]>) -> Client {
        self.announce(route, body.as_ref().len()).write(body)
    }

    /// Sends only a query's headers.
    pub fn announce(&self, route: &str, length: usize) -> Client {
        self.connect().head(&format!("POST /v1/knight/{route}"), &[], length)
    }

    /// A number from Linux's account of the process.
    pub fn process_status(&self, name: &str) -> u64 {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", self.process.id())).unwrap();
        let line = status.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(':'));
        line.unwrap().split_whitespace().next().unwrap().parse().unwrap()
    }

    pub fn metric(&self, series: &str) -> Option<u64> {
        let (page, prefix) = (self.get("/metrics").body, format!("knight_distance_{series} "));
        page.lines().find_map(|line| line.strip_prefix(&prefix)?.parse().ok())
    }

    #[track_caller]
    pub fn wait_for(&self, series: &str, is_reached: impl Fn(u64) -> bool) {
        eventually(|| self.metric(series).filter(|&value| is_reached(value)));
    }

    /// Waits until exactly `count` requests to a route have ended with this status.
    #[track_caller]
    pub fn wait_for_replies(&self, route: &str, status: u16, count: u64) {
        let series = format!(r#"requests_total{{route="/v1/knight/{route}",status="{status}"}}"#);
        self.wait_for(&series, |counted| counted == count);
    }

    #[track_caller]
    pub fn wait_until_idle(&self) {
        for gauge in ["queue_depth", "busy_workers", "memory_bytes"] {
            self.wait_for(gauge, |value| value == 0);
        }
    }
}

impl Drop for Service {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

pub struct Client(pub BufReader<TcpStream>);

impl Client {
    pub fn head(self, request: &str, headers: &[&str], length: usize) -> Self {
        let first = format!("{request} HTTP/1.1\r\nHost: test\r\nContent-Length: {length}");
        self.write([&[first.as_str()], headers, &["\r\n"]].concat().join("\r\n"))
    }

    pub fn write(mut self, bytes: impl AsRef<[u8]>) -> Self {
        self.0.get_mut().write_all(bytes.as_ref()).unwrap();
        self
    }

    pub fn reply(&mut self) -> Reply {
        let mut lines = self.0.by_ref().lines().map(Result::unwrap);
        let status = lines.next().expect("a reply")[9..12].parse().unwrap();
        let headers: HashMap<_, _> = (lines.take_while(|line| !line.is_empty()))
            .map(|line| line.split_once(": ").map(|(a, b)| (a.into(), b.into())).unwrap())
            .collect();
        let length = headers.get("content-length").map_or(0, |n: &String| n.parse().unwrap());
        let mut body = vec![0; length];
        self.0.read_exact(&mut body).unwrap();
        Reply { status, headers, body: String::from_utf8(body).unwrap() }
    }

    pub fn stop_sending(self) -> Self {
        self.0.get_ref().shutdown(Shutdown::Write).unwrap();
        self
    }

    /// Waits for the service to close the connection, with nothing more to say.
    pub fn is_closed(&mut self) -> bool {
        self.0.fill_buf().unwrap().is_empty()
    }
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub headers: HashMap<String, String>,
    pub body: String,
}

impl Reply {
    /// The body of a 200.
    #[track_caller]
    pub fn answer(&self) -> Value {
        assert_eq!(self.status, 200, "{self:?}");
        assert_eq!(self.headers["content-type"], "application/json");
        serde_json::from_str(&self.body).unwrap()
    }

    /// The body of a problem with this status and code, whose detail mentions `cause`.
    #[track_caller]
    pub fn problem(&self, status: u16, code: &str, cause: &str) -> Value {
        assert_eq!(self.status, status, "{self:?}");
        assert_eq!(self.headers["content-type"], "application/problem+json");
        assert_eq!(self.headers.contains_key("retry-after"), status == 503);
        assert!(self.headers.contains_key("x-request-id"));
        let problem: Value = serde_json::from_str(&self.body).unwrap();
        assert!(problem["type"] == "about:blank" && problem["title"].is_string(), "{problem}");
        assert!(problem.get("pointer").is_none_or(Value::is_string), "{problem}");
        assert_eq!(problem["limit"].is_string(), problem["maximum"].is_u64(), "{problem}");
        assert_eq!((&problem["status"], &problem["code"]), (&json!(status), &json!(code)));
        let detail = problem["detail"].as_str().unwrap();
        assert!(detail.contains(cause) && detail.len() < 1000, "{cause:?} isn't in {detail:?}");
        problem
    }
}
