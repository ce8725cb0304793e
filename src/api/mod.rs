//! A checked request and a response for each route. Knows nothing of HTTP or async, and never
//! searches while it reads.

mod batch;
mod board;
mod coordinates;
mod distance;
mod grid;
mod line;
mod map;
mod notation;
mod path;
mod problem;
mod request;

pub use batch::{BatchRequest, BatchResponse};
pub use distance::{DistanceRequest, DistanceResponse, Moves};
pub use line::read_line;
pub use map::{MapRequest, MapResponse};
pub use path::{PathRequest, PathResponse};
pub use problem::{Code, Problem};
pub use request::Request;
