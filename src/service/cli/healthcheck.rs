//! A probe for images that have no shell and no curl.

use std::io::{self, Read, Write};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpStream};
use std::time::Duration;

use clap::Args;

use crate::service::http::HEALTH_PATH;
use crate::service::settings::{self, Settings};

const TIMEOUT: Duration = Duration::from_secs(2);
const STATUS_BYTES: usize = "HTTP/1.1 200".len();
const EXAMPLE: &str = "Example:\n  knight-distance healthcheck --listen 127.0.0.1:9000";

#[derive(Args)]
#[command(after_help = EXAMPLE)]
pub(super) struct Healthcheck {
    /// The service's address [default: where it would listen with these variables]
    #[arg(long, value_name = "IP:PORT", value_parser = settings::address)]
    listen: Option<SocketAddr>,
}

impl Healthcheck {
    pub fn run(self, settings: &Settings) -> Result<(), String> {
        probe(self.listen.map_or_else(|| settings.address(), Ok)?)
    }
}

fn probe(address: SocketAddr) -> Result<(), String> {
    let at = |ip: IpAddr| status(SocketAddr::new(ip, address.port()));
    let (v4, v6) = (Ipv4Addr::LOCALHOST.into(), Ipv6Addr::LOCALHOST.into());
    let status = match address.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => at(v4),
        // A machine may have either loopback alone.
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => at(v4).or_else(|_| at(v6)),
        _ => status(address),
    };
    match status {
        Ok(status) if status.ends_with(b" 200") => Ok(()),
        Ok(status) => Err(format!("{address} answered \"{}\"", status.escape_ascii())),
        Err(error) => Err(format!("no answer from {address}: {error}")),
    }
}

/// The beginning of the reply, such as `HTTP/1.1 200`.
fn status(address: SocketAddr) -> io::Result<[u8; STATUS_BYTES]> {
    let mut stream = TcpStream::connect_timeout(&address, TIMEOUT)?;
    stream.set_read_timeout(Some(TIMEOUT))?;
    let request =
        format!("GET {HEALTH_PATH} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n");
    stream.write_all(request.as_bytes())?;
    let mut status = [0; STATUS_BYTES];
    stream.read_exact(&mut status)?;
    Ok(status)
}
