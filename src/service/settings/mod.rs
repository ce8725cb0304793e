//! The flags and their variables. They are checked once, at the start.

mod limit_flags;
mod values;
mod variables;

use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::num::NonZero;
use std::time::Duration;

use bytesize::ByteSize;
use clap::{Args, ValueEnum};

use crate::api::{RequestLimits, flag};
pub use values::address;
use values::{count, size, time, web_origin};
pub use variables::{ignoring_empty_variables, warn_of_misspelt_variables};

const MAX_QUEUE: usize = 2_000_000_000;
const MAX_WORKERS: usize = 1024;
const MAX_CONNECTIONS: usize = 10_000_000;
const DEFAULT_PORT: u16 = 8080;

#[derive(Args)]
pub struct Settings {
    /// Address to serve on [default: every address at $PORT if that is set, else 127.0.0.1:8080]
    #[arg(long, env = "KNIGHT_DISTANCE_LISTEN", value_name = "IP:PORT")]
    #[arg(value_parser = address)]
    listen: Option<SocketAddr>,

    /// Heavy requests that run at once. Cheap ones have the same number of workers of their own
    #[arg(long, env = "KNIGHT_DISTANCE_WORKERS", value_name = "N", value_parser = count(1..=MAX_WORKERS))]
    #[arg(default_value_t = cores())]
    pub workers: usize,

    /// Heavy requests that may wait for a worker. Any more get status 503
    #[arg(long, env = "KNIGHT_DISTANCE_MAX_QUEUE", value_name = "N")]
    #[arg(value_parser = count(0..=MAX_QUEUE), default_value_t = 1024)]
    pub max_queue: usize,

    /// Most open connections. It is lowered if the limit on open files needs that
    #[arg(long, env = "KNIGHT_DISTANCE_MAX_CONNECTIONS", value_name = "N")]
    #[arg(value_parser = count(1..=MAX_CONNECTIONS), default_value_t = 10_000)]
    pub max_connections: usize,

    /// Memory for bodies, searches and replies together. Give the container 1.5 times this, plus
    /// 75 KiB for each of --max-connections, plus 32 MiB
    #[arg(long = flag::MEMORY, env = "KNIGHT_DISTANCE_MAX_MEMORY", value_name = "SIZE")]
    #[arg(value_parser = size(ByteSize::mib(4)), default_value = "512MiB")]
    pub max_memory: usize,

    #[command(flatten)]
    pub sizes: Sizes,

    /// Time from a request's headers to its answer, and as long again to read the reply
    #[arg(long, env = "KNIGHT_DISTANCE_DEADLINE", value_name = "TIME")]
    #[arg(value_parser = time(Duration::from_millis(1)), default_value = "10s")]
    pub deadline: Duration,

    /// Time that a connection may wait for a request. Keep it longer than your load balancer's idle timeout
    #[arg(long, env = "KNIGHT_DISTANCE_IDLE_TIMEOUT", value_name = "TIME")]
    #[arg(value_parser = time(Duration::from_millis(1)), default_value = "75s")]
    pub idle_timeout: Duration,

    /// Time to go on serving after SIGTERM, while load balancers notice /readyz
    #[arg(long, env = "KNIGHT_DISTANCE_SHUTDOWN_DELAY", value_name = "TIME")]
    #[arg(value_parser = time(Duration::ZERO), default_value = "0s")]
    pub shutdown_delay: Duration,

    /// A web origin whose pages may call the service, or * for all. Repeat the flag, or use commas
    #[arg(long, env = "KNIGHT_DISTANCE_CORS_ORIGIN", value_name = "ORIGIN")]
    #[arg(value_parser = web_origin, value_delimiter = ',')]
    pub cors_origin: Vec<String>,

    /// The format of the log. RUST_LOG sets its level [default: text on a terminal, else json]
    #[arg(long, env = "KNIGHT_DISTANCE_LOG_FORMAT", value_name = "FORMAT")]
    #[expect(clippy::doc_markdown, reason = "--help prints it as it stands")]
    pub log_format: Option<LogFormat>,
}

// The limits on the size of a request, which `ask` and `solve` have too.
#[derive(Args)]
pub struct Sizes {
    /// Largest request body, before and after gzip. A grid takes one byte for each square
    #[arg(id = flag::BODY, long = flag::BODY, env = "KNIGHT_DISTANCE_MAX_BODY", value_name = "SIZE")]
    #[arg(value_parser = size(ByteSize::b(1)), default_value = "20MiB")]
    pub max_body: usize,

    #[command(flatten)]
    pub limits: RequestLimits,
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
            (None, None) => Ok((Ipv4Addr::LOCALHOST, DEFAULT_PORT).into()),
            (None, Some(port)) => match port.to_string_lossy().parse() {
                Ok(port) => Ok((Ipv6Addr::UNSPECIFIED, port).into()),
                Err(_) => Err(format!("PORT is \"{}\", but must be 0 to 65535", port.display())),
            },
        }
    }
}

/// The cores that the process may use.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}
