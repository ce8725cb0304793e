//! The yardstick for `load.py`: an axum handler that parses a query and answers a constant.

use axum::routing::post;
use axum::serve::ListenerExt;
use axum::{Json, Router};
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
#[expect(dead_code, reason = "parsing is the work that is measured")]
struct Query {
    board: u64,
    start: [i64; 2],
    target: [i64; 2],
}

#[derive(Serialize)]
struct Answer {
    distance: i64,
}

#[tokio::main]
async fn main() -> std::io::Result<()> {
    let answer = async |Json(_): Json<Query>| Json(Answer { distance: 4 });
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await?;
    eprintln!(r#"{{"address":"{}"}}"#, listener.local_addr()?);
    let listener = listener.tap_io(|stream| stream.set_nodelay(true).expect("a live connection"));
    axum::serve(listener, Router::new().route("/v1/knight/distance", post(answer))).await
}
