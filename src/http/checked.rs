//! The two ends of a handler: a request that has been checked, and a response that is written.

use std::marker::PhantomData;
use std::sync::Arc;

use axum::body::{Body, Bytes};
use axum::extract::FromRequest;
use axum::http::HeaderValue;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use tokio::time::Instant;

use super::app::App;
use super::body;
use super::failure::Unread;
use crate::api::{Problem, Request};
use crate::engine::{Limits, Solver};
use crate::json::{JsonWriter, WriteJson};
use crate::meter::Meter;
use crate::pool::{Buffer, Job, SMALL_BODY};
use crate::settings::Settings;

/// Marks a request on a connection past `--max-connections`.
#[derive(Clone, Copy)]
pub struct Overflow;

/// A valid request, and the place in the pool that it was given.
pub(super) struct Checked<R>(pub R, pub Admitted);

impl<R: Request> FromRequest<Arc<App>> for Checked<R> {
    type Rejection = Response;

    async fn from_request(
        request: axum::extract::Request,
        app: &Arc<App>,
    ) -> Result<Self, Response> {
        let arrived = Instant::now();
        if request.extensions().get::<Overflow>().is_some() {
            return Err(
                Unread(Problem::overloaded("too many connections are open")).into_response()
            );
        }
        let Settings { max_body, deadline, .. } = app.settings;
        let body = body::read(request.into_body(), &app.pool, max_body, deadline).await;
        let body = body.map_err(|problem| Unread(problem).into_response())?;
        Self::check(app, body, arrived).await.map_err(Problem::into_response)
    }
}

impl<R: Request> Checked<R> {
    /// A small body is checked on the spot, so a mistake takes no worker. A large one would keep
    /// this thread from other requests, so the same code runs on a worker.
    async fn check(app: &App, body: Buffer, arrived: Instant) -> Result<Self, Problem> {
        let limits = app.settings.limits();
        let is_small = body.as_ref().len() <= SMALL_BODY;
        let parse = move |meter: &mut Meter| R::parse(body.as_ref(), &limits, meter);
        let (request, job) = if is_small {
            let (request, bytes) = {
                let meter = &mut Meter::default();
                (parse(meter)?, meter.held())
            };
            let job = app.pool.admit(arrived, bytes, request.micros()).await?;
            (request, job)
        } else {
            let job = app.pool.admit(arrived, 0, usize::MAX).await?;
            let (request, job) = job.run(move |mut meter| parse(&mut meter)).await?;
            (request?, job)
        };
        Ok(Self(request, Admitted { job, limits }))
    }
}

pub(super) struct Admitted {
    job: Job,
    limits: Limits,
}

impl Admitted {
    /// Runs `search` on a blocking worker, which also writes its response.
    pub async fn solve<T: WriteJson>(
        self,
        search: impl FnOnce(&mut Solver) -> Result<T, Problem> + Send + 'static,
    ) -> Result<Reply<T>, Problem> {
        let Self { job, limits } = self;
        let answer = move |meter: Meter| {
            let mut solver = Solver::new(limits, meter);
            let response = search(&mut solver)?;
            let mut json = JsonWriter { bytes: Vec::new(), meter: &mut solver.meter };
            response.write_json(&mut json)?;
            Ok::<_, Problem>(json.bytes)
        };
        let (json, job) = job.run(answer).await?;
        Ok(Reply(job.finish().hold(json?), PhantomData))
    }
}

/// A `T` as JSON. It stays on the memory budget until its last byte is sent.
pub(super) struct Reply<T>(Buffer, PhantomData<fn() -> T>);

impl<T> IntoResponse for Reply<T> {
    fn into_response(self) -> Response {
        let body = Body::from(Bytes::from_owner(self.0));
        ([(CONTENT_TYPE, HeaderValue::from_static("application/json"))], body).into_response()
    }
}
