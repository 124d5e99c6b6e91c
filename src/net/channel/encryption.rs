//! Bytes through the encrypted channel. They go in blocks of one size, so a message's length tells nothing
//! about a move, and no length is sent that could be changed. A block that is changed, repeated, missing
//! or out of order does not open.

use std::io::{self, BufRead, Read};
use std::sync::Arc;

use snow::StatelessTransportState;

use super::handshake::garbled;

/// Room for any message but a welcome.
const BLOCK: usize = 256;
const SEALED_BLOCK: usize = BLOCK + 16;

pub struct Sealer {
    keys: Arc<StatelessTransportState>,
    blocks: u64,
}

pub struct Opener<R> {
    pub source: R,
    keys: Arc<StatelessTransportState>,
    blocks: u64,
    block: [u8; BLOCK],
    consumed: usize,
}

pub fn halves<R>(keys: StatelessTransportState, source: R) -> (Opener<R>, Sealer) {
    let keys = Arc::new(keys);
    (
        Opener { source, keys: keys.clone(), blocks: 0, block: [0; BLOCK], consumed: BLOCK },
        Sealer { keys, blocks: 0 },
    )
}

impl Sealer {
    /// Spaces fill the line up to the end of a block.
    pub fn seal(&mut self, mut line: Vec<u8>) -> io::Result<Vec<u8>> {
        line.resize((line.len() + 1).next_multiple_of(BLOCK) - 1, b' ');
        line.push(b'\n');
        let mut sealed = vec![0; line.len() / BLOCK * SEALED_BLOCK];
        for (block, out) in line.chunks(BLOCK).zip(sealed.chunks_mut(SEALED_BLOCK)) {
            self.keys.write_message(self.blocks, block, out).map_err(garbled)?;
            self.blocks += 1;
        }
        Ok(sealed)
    }
}

impl<R: Read> BufRead for Opener<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.consumed == BLOCK {
            let mut sealed = [0; SEALED_BLOCK];
            self.source.read_exact(&mut sealed)?;
            self.keys.read_message(self.blocks, &sealed, &mut self.block).map_err(garbled)?;
            (self.blocks, self.consumed) = (self.blocks + 1, 0);
        }
        Ok(&self.block[self.consumed..])
    }

    fn consume(&mut self, bytes: usize) {
        self.consumed += bytes;
    }
}

impl<R: Read> Read for Opener<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}
