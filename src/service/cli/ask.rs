//! Answers one request as the service would, with no server.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::api::json::GZIP_SIGNATURE;
use crate::api::spelling::counted;
use crate::api::{ROUTES, Route, Tally, check_body_length, flag};
use crate::engine::meter::Meter;
use crate::service::settings::Sizes;

const EXAMPLE: &str = r#"Example:
  echo '{"board": 8, "start": "a1", "target": "d4"}' | knight-distance ask path"#;

#[derive(Args)]
#[command(after_help = EXAMPLE)]
#[command(mut_arg(flag::BODY, |body| body.help("Largest request. A grid takes one byte for each square")))]
pub(super) struct Ask {
    /// The question
    #[arg(value_parser = route_by_name())]
    route: Route,
    /// A file with the request [default: standard input]
    file: Option<PathBuf>,
    #[command(flatten)]
    sizes: Sizes,
}

impl Ask {
    pub fn run(self) -> Result<(), String> {
        let Sizes { max_body, limits } = self.sizes;
        // One byte more shows that the body is too long, without reading all of it.
        let body = self.read_up_to(max_body as u64 + 1)?;
        if body.starts_with(&GZIP_SIGNATURE) {
            return Err("the request is compressed with gzip: decompress it first.".into());
        }
        let answer = check_body_length(body.len(), max_body)
            .and_then(|()| (self.route.answer_body)(&body, &limits, Meter::default()))
            .map_err(|problem| problem.detail)?;
        let mut output = io::stdout().lock();
        let printed = output.write_all(&answer.json).and_then(|()| writeln!(output));
        super::ignoring_a_closed_pipe(printed)?;
        match answer.tally {
            Some(Tally { answered, failed: failed @ 1.. }) => Err(format!(
                "{failed} of the batch's {} failed: see \"error\" in the results.",
                counted(answered + failed, "query")
            )),
            _ => Ok(()),
        }
    }

    fn read_up_to(&self, most_bytes: u64) -> Result<Vec<u8>, String> {
        let mut body = Vec::new();
        match self.file.as_ref().filter(|path| path.as_os_str() != "-") {
            Some(path) => File::open(path)
                .and_then(|file| file.take(most_bytes).read_to_end(&mut body))
                .map_err(|error| format!("can't read {}: {error}", path.display()))?,
            None => (io::stdin().take(most_bytes).read_to_end(&mut body))
                .map_err(|error| format!("can't read standard input: {error}"))?,
        };
        Ok(body)
    }
}

fn route_by_name() -> impl TypedValueParser<Value = Route> {
    PossibleValuesParser::new(ROUTES.iter().map(Route::name)).map(|name| {
        *ROUTES.iter().find(|route| route.name() == name).expect("only a route's name is possible")
    })
}
