//! Hex digits, fast enough for the address and the words of every row.

use alloc::vec::Vec;

/// The first letter among the hex digits.
pub(super) const LOWER: u8 = b'a';
pub(super) const UPPER: u8 = b'A';

pub(super) fn hex_digits(value: u64) -> usize {
    (u64::BITS - value.leading_zeros()).div_ceil(4) as usize
}

pub(super) fn hex(out: &mut Vec<u8>, value: u64, least_digits: usize, letters: u8) {
    let count = hex_digits(value).max(least_digits);
    // All sixteen are copied and the surplus cut off, since a copy of a fixed size is much the faster.
    let (end, value) = (out.len() + count, value << (64 - 4 * count));
    out.extend_from_slice(
        [eight_digits((value >> 32) as u32, letters), eight_digits(value as u32, letters)].as_flattened(),
    );
    out.truncate(end);
}

/// Each byte's two digits in lower case.
static PAIRS: [[u8; 2]; 256] = {
    let (digits, mut pairs, mut byte) = (b"0123456789abcdef", [[0; 2]; 256], 0);
    while byte < pairs.len() {
        pairs[byte] = [digits[byte >> 4], digits[byte & 15]];
        byte += 1;
    }
    pairs
};

#[inline(always)]
pub(super) fn eight_digits(word: u32, letters: u8) -> [u8; 8] {
    let pair =
        |place: usize| u64::from(u16::from_le_bytes(PAIRS[usize::from(word.to_be_bytes()[place])])) << (16 * place);
    let digits = pair(0) | pair(1) | pair(2) | pair(3);
    // Only letters have bit 6, and their bit 5 is their case.
    (if letters == LOWER { digits } else { digits ^ (digits & 0x4040_4040_4040_4040) >> 1 }).to_le_bytes()
}

/// `   0008: d54b0003 84101307`, and spaces up to the text's column. `None` if they are too long for that.
#[inline(always)]
pub(super) fn address_and_words(out: &mut Vec<u8>, address: u64, digits: usize, bytes: &[u8]) -> Option<()> {
    const INDENT: usize = 3;
    const WORDS: usize = 3;
    let (words, start) = (bytes.as_chunks::<4>().0, out.len());
    let address = u32::try_from(address)
        .ok()
        .filter(|_| (1..=8).contains(&digits) && words.len() <= WORDS && bytes.len().is_multiple_of(4))?;
    out.extend_from_slice(&[b' '; 48]);
    let line = out.last_chunk_mut::<48>()?;
    line[INDENT..][..8].copy_from_slice(&eight_digits(address << (32 - 4 * digits), LOWER));
    line[INDENT + digits..][..8].copy_from_slice(b":       ");
    for (index, word) in words.iter().enumerate().take(WORDS) {
        line[INDENT + digits + 2 + 9 * index..][..8].copy_from_slice(&eight_digits(u32::from_le_bytes(*word), LOWER));
    }
    out.truncate(start + INDENT + digits + 1 + 9 * WORDS + 2);
    Some(())
}
