//! A checked request and a response for each route. Knows nothing of HTTP or async, and never
//! searches while it reads.

mod batch;
mod board;
mod coordinates;
mod distance;
mod grid;
mod legend;
mod line;
mod map;
mod matrix;
mod notation;
mod path;
mod problem;
mod reach;
mod request;

pub use batch::{BatchRequest, BatchResponse};
pub use distance::{DistanceRequest, DistanceResponse, Moves};
pub use line::read_line;
pub use map::{MapRequest, MapResponse};
pub use matrix::{MatrixRequest, MatrixResponse};
pub use path::{PathRequest, PathResponse};
pub use problem::{Code, Problem};
pub use reach::{ReachRequest, ReachResponse};
pub use request::Request;
