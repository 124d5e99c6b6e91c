//! Encrypting and decrypting the bytes of a connection.
//!
//! The bytes travel in blocks of one size. So a message's length tells nothing about a move, and no
//! length is sent that could be changed. A block's number is its nonce, so a block that is changed,
//! repeated, missing or out of order fails to decrypt.
//!
//! The *welcome* is the host's first message on a connection, and holds the state of the games so
//! far.

use std::io::{self, BufRead, Read};
use std::sync::Arc;

use snow::StatelessTransportState;

use super::invalid_data;

/// The size of a block before it is encrypted. Every message but a welcome fits in one block.
const BLOCK_BYTES: usize = 256;
/// The size of the authentication tag that encryption adds to each block.
const TAG_BYTES: usize = 16;
const ENCRYPTED_BLOCK_BYTES: usize = BLOCK_BYTES + TAG_BYTES;

/// The keys that a handshake gives to one connection, one for each direction.
pub type TransportKeys = StatelessTransportState;

/// Encrypts the lines that one side of a connection sends.
pub struct Encryptor {
    keys: Arc<TransportKeys>,
    next_block_number: u64,
}

impl Encryptor {
    pub const fn new(keys: Arc<TransportKeys>) -> Self {
        Self { keys, next_block_number: 0 }
    }

    /// Pads a line with spaces so that its newline ends a block, and returns the encrypted blocks.
    pub fn encrypt_line(&mut self, mut line: Vec<u8>) -> io::Result<Vec<u8>> {
        let length_with_newline = line.len() + 1;
        let padded_length = length_with_newline.next_multiple_of(BLOCK_BYTES);
        line.resize(padded_length - 1, b' ');
        line.push(b'\n');

        let mut encrypted_line = Vec::new();
        for block in line.chunks(BLOCK_BYTES) {
            let mut encrypted_block = [0; ENCRYPTED_BLOCK_BYTES];
            self.keys
                .write_message(self.next_block_number, block, &mut encrypted_block)
                .map_err(|_| invalid_data())?;
            self.next_block_number += 1;
            encrypted_line.extend(encrypted_block);
        }
        Ok(encrypted_line)
    }
}

/// A reader that takes encrypted blocks from its source and gives their decrypted bytes.
pub struct Decryptor<R> {
    pub source: R,
    keys: Arc<TransportKeys>,
    next_block_number: u64,
    /// The block that was decrypted last.
    block: [u8; BLOCK_BYTES],
    /// How many bytes of `block` have been read.
    consumed: usize,
}

impl<R: Read> Decryptor<R> {
    pub const fn new(keys: Arc<TransportKeys>, source: R) -> Self {
        Self { source, keys, next_block_number: 0, block: [0; BLOCK_BYTES], consumed: BLOCK_BYTES }
    }

    fn decrypt_next_block(&mut self) -> io::Result<()> {
        let mut encrypted_block = [0; ENCRYPTED_BLOCK_BYTES];
        self.source.read_exact(&mut encrypted_block)?;
        self.keys
            .read_message(self.next_block_number, &encrypted_block, &mut self.block)
            .map_err(|_| invalid_data())?;
        self.next_block_number += 1;
        self.consumed = 0;
        Ok(())
    }
}

impl<R: Read> BufRead for Decryptor<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.consumed == BLOCK_BYTES {
            self.decrypt_next_block()?;
        }
        Ok(&self.block[self.consumed..])
    }

    fn consume(&mut self, bytes: usize) {
        self.consumed += bytes;
    }
}

impl<R: Read> Read for Decryptor<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut available = self.fill_buf()?;
        let count = available.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}
