//! Makes every line end an LF, whether it was LF, CRLF or CR.

use std::io::{self, Read};

pub(super) struct LineEnds<R> {
    input: R,
    is_after_cr: bool,
}

impl<R> LineEnds<R> {
    pub fn new(input: R) -> Self {
        Self { input, is_after_cr: false }
    }
}

impl<R: Read> Read for LineEnds<R> {
    /// A CR ends its line at once, since whoever sent it may be waiting for the answer.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let read = self.input.read(buffer)?;
            let mut kept = 0;
            for index in 0..read {
                let byte = buffer[index];
                let ends_a_crlf = self.is_after_cr && byte == b'\n';
                self.is_after_cr = byte == b'\r';
                buffer[kept] = if self.is_after_cr { b'\n' } else { byte };
                kept += usize::from(!ends_a_crlf);
            }
            // Only the end of the input may give nothing.
            if kept > 0 || read == 0 {
                return Ok(kept);
            }
        }
    }
}
