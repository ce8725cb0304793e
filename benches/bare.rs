//! The yardsticks: axum handlers that parse JSON and answer a constant.

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path};
use axum::routing::post;
use axum::serve::ListenerExt;
use axum::{Json, Router};
use serde::de::IgnoredAny;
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
    // Checks a body's syntax, and sends as many ready-made bytes as it is asked for.
    let spaces = Bytes::from(vec![b' '; 32 << 20]);
    let floor = async move |Path(length): Path<usize>, body: Bytes| {
        serde_json::from_slice::<IgnoredAny>(&body).expect("the body is JSON");
        spaces.slice(..length)
    };
    let router = Router::new()
        .route("/v1/knight/distance", post(answer))
        .route("/v1/knight/floor/{length}", post(floor).layer(DefaultBodyLimit::disable()));
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await?;
    eprintln!(r#"{{"address":"{}"}}"#, listener.local_addr()?);
    let listener = listener.tap_io(|stream| stream.set_nodelay(true).expect("a live connection"));
    axum::serve(listener, router).await
}
