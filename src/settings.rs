//! Flags and variables, checked once. Plain data from then on.

use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::num::NonZero;
use std::ops::RangeInclusive;
use std::time::Duration;

use bytesize::ByteSize;
use clap::{Args, ValueEnum};

use crate::engine::Limits;

const DAY: Duration = Duration::from_secs(24 * 60 * 60);
/// Counts stay within what the engine's 32-bit tile numbers and map entries can hold.
const MAX_COUNT: usize = 2_000_000_000;

#[derive(Args)]
pub struct Settings {
    /// Address to serve on [default: every address at $PORT if that is set, else 127.0.0.1:8080]
    #[arg(long, env = "KNIGHT_DISTANCE_LISTEN", value_name = "IP:PORT", global = true)]
    #[arg(value_parser = address)]
    listen: Option<SocketAddr>,

    /// Heavy searches that run at once; cheap queries have as many workers again
    #[arg(long, env = "KNIGHT_DISTANCE_WORKERS", value_name = "N", value_parser = count(1..=1024))]
    #[arg(default_value_t = std::thread::available_parallelism().map_or(1, NonZero::get))]
    pub workers: usize,

    /// Heavy requests that may wait for a worker; more absorb bursts, fewer refuse sooner
    #[arg(long, env = "KNIGHT_DISTANCE_MAX_QUEUE", value_name = "N")]
    #[arg(value_parser = count(0..=MAX_COUNT), default_value_t = 1024)]
    pub max_queue: usize,

    /// Open connections; lowered to what the open-file limit allows
    #[arg(long, env = "KNIGHT_DISTANCE_MAX_CONNECTIONS", value_name = "N")]
    #[arg(value_parser = count(1..=10_000_000), default_value_t = 10_000)]
    pub max_connections: usize,

    /// Memory for bodies, searches and replies together; keep it below the container's limit
    #[arg(long, env = "KNIGHT_DISTANCE_MAX_MEMORY", value_name = "SIZE")]
    #[arg(value_parser = size(ByteSize::mib(4)), default_value = "512MiB")]
    pub max_memory: usize,

    /// Largest request body; a grid takes a byte a square
    #[arg(long, env = "KNIGHT_DISTANCE_MAX_BODY", value_name = "SIZE")]
    #[arg(value_parser = size(ByteSize::b(1)), default_value = "20MiB")]
    pub max_body: usize,

    /// Most queries in a batch
    #[arg(long, env = "KNIGHT_DISTANCE_MAX_BATCH", value_name = "N")]
    #[arg(value_parser = count(1..=MAX_COUNT), default_value_t = Limits::DEFAULT.batch_queries)]
    max_batch: usize,

    /// Most pairs in a matrix, and most squares in each of its lists
    #[arg(long, env = "KNIGHT_DISTANCE_MAX_MATRIX_PAIRS", value_name = "N")]
    #[arg(value_parser = count(1..=MAX_COUNT), default_value_t = Limits::DEFAULT.matrix_pairs)]
    max_matrix_pairs: usize,

    /// Most moves listed in one reply
    #[arg(long, env = "KNIGHT_DISTANCE_MAX_PATH_MOVES", value_name = "N")]
    #[arg(value_parser = count(1..=MAX_COUNT), default_value_t = Limits::DEFAULT.path_moves)]
    max_path_moves: usize,

    /// Most squares in a map, or listed in a reach
    #[arg(long, env = "KNIGHT_DISTANCE_MAX_MAP_SQUARES", value_name = "N")]
    #[arg(value_parser = count(1..=MAX_COUNT), default_value_t = Limits::DEFAULT.map_squares)]
    max_map_squares: usize,

    /// Most squares in one search around blocked squares; a batch or matrix may cover 20 times as many
    #[arg(long, env = "KNIGHT_DISTANCE_MAX_SEARCH_SQUARES", value_name = "N")]
    #[arg(value_parser = count(1..=MAX_COUNT), default_value_t = Limits::DEFAULT.search_squares)]
    max_search_squares: usize,

    /// Time from a request's headers to its answer, and as long again to read the reply
    #[arg(long, env = "KNIGHT_DISTANCE_DEADLINE", value_name = "TIME")]
    #[arg(value_parser = time(Duration::from_millis(1)), default_value = "10s")]
    pub deadline: Duration,

    /// Time that a connection may wait for a request; keep it above your load balancer's
    #[arg(long, env = "KNIGHT_DISTANCE_IDLE_TIMEOUT", value_name = "TIME")]
    #[arg(value_parser = time(Duration::from_millis(1)), default_value = "75s")]
    pub idle_timeout: Duration,

    /// Time to go on serving after SIGTERM, while load balancers notice /readyz
    #[arg(long, env = "KNIGHT_DISTANCE_SHUTDOWN_DELAY", value_name = "TIME")]
    #[arg(value_parser = time(Duration::ZERO), default_value = "0s")]
    pub shutdown_delay: Duration,

    /// A web origin whose pages may call the service, or * for all; repeat it, or use commas
    #[arg(long, env = "KNIGHT_DISTANCE_CORS_ORIGIN", value_name = "ORIGIN")]
    #[arg(value_parser = web_origin, value_delimiter = ',')]
    pub cors_origin: Vec<String>,

    /// How to write logs, which RUST_LOG filters [default: text on a terminal, else json]
    #[arg(long, env = "KNIGHT_DISTANCE_LOG_FORMAT", value_name = "FORMAT")]
    #[expect(clippy::doc_markdown, reason = "--help prints it as it stands")]
    pub log_format: Option<LogFormat>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

impl Settings {
    pub fn address(&self) -> Result<SocketAddr, String> {
        match (self.listen, std::env::var_os("PORT").filter(|port| !port.is_empty())) {
            (Some(address), _) => Ok(address),
            (None, None) => Ok((Ipv4Addr::LOCALHOST, 8080).into()),
            (None, Some(port)) => match port.to_string_lossy().parse() {
                Ok(port) => Ok((Ipv6Addr::UNSPECIFIED, port).into()),
                Err(_) => Err(format!("PORT is \"{}\", but must be 0 to 65535", port.display())),
            },
        }
    }

    pub fn limits(&self) -> Limits {
        Limits {
            search_squares: self.max_search_squares,
            path_moves: self.max_path_moves,
            map_squares: self.max_map_squares,
            batch_queries: self.max_batch,
            matrix_pairs: self.max_matrix_pairs,
        }
    }
}

fn address(text: &str) -> Result<SocketAddr, &'static str> {
    text.parse().map_err(|_| "expected an IP address and a port, like 0.0.0.0:8080 or [::]:8080")
}

fn count(range: RangeInclusive<usize>) -> impl Fn(&str) -> Result<usize, String> + Clone {
    move |text| {
        let count = text.parse().ok().filter(|count| range.contains(count));
        count.ok_or(format!("expected a whole number from {} to {}", range.start(), range.end()))
    }
}

fn size(least: ByteSize) -> impl Fn(&str) -> Result<usize, String> + Clone {
    move |text| {
        let size = text.parse().ok().filter(|size| (least..=ByteSize::tib(1)).contains(size));
        let bytes = size.and_then(|ByteSize(bytes)| bytes.try_into().ok());
        bytes.ok_or(format!("expected a size like 64MiB, from {least} to 1 TiB"))
    }
}

fn time(least: Duration) -> impl Fn(&str) -> Result<Duration, String> + Clone {
    move |text| {
        let time = humantime::parse_duration(text).ok().filter(|time| (least..=DAY).contains(time));
        time.ok_or(format!("expected a time like 10s or 500ms, from {least:?} to 24h"))
    }
}

/// Browsers send an origin in lower case, with no path and no default port, so no other form could
/// ever match.
fn web_origin(text: &str) -> Result<String, &'static str> {
    let origin = text.trim().to_ascii_lowercase();
    let default_port = match origin.split_once("://") {
        Some(("https", _)) => ":443",
        Some(("http", _)) => ":80",
        _ => "",
    };
    let origin = origin.strip_suffix(default_port).unwrap_or(&origin).to_owned();
    let is_plain = |part: &str| {
        !part.is_empty() && part.chars().all(|c| c.is_ascii_alphanumeric() || "-._:[]".contains(c))
    };
    let is_valid = origin.split_once("://").is_some_and(|(a, b)| is_plain(a) && is_plain(b));
    (is_valid || origin == "*")
        .then_some(origin)
        .ok_or("expected * or an origin with no path, like https://app.example.com")
}
