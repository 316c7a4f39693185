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

/// Spreads the nibbles over eight bytes and converts them all at once.
#[inline(always)]
pub(super) fn eight_digits(word: u32, letters: u8) -> [u8; 8] {
    const ONES: u64 = 0x0101_0101_0101_0101;
    let halves = (u64::from(word) << 16 | u64::from(word)) & 0x0000_ffff_0000_ffff;
    let bytes = (halves << 8 | halves) & 0x00ff_00ff_00ff_00ff;
    let nibbles = (bytes << 4 | bytes) & (15 * ONES);
    let is_letter = (nibbles + 6 * ONES) >> 4 & ONES;
    (nibbles + u64::from(b'0') * ONES + u64::from(letters - b'9' - 1) * is_letter).to_be_bytes()
}

/// `   0008: d54b0003 84101307`, and spaces up to the text's column. `None` if they are too long for that.
#[inline(always)]
pub(super) fn address_and_words(out: &mut Vec<u8>, address: u64, digits: usize, bytes: &[u8]) -> Option<()> {
    const INDENT: usize = 3;
    const WORDS: usize = 3;
    let (words, start) = (bytes.as_chunks::<4>().0, out.len());
    let address = u32::try_from(address).ok().filter(|_| (1..=8).contains(&digits) && words.len() <= WORDS)?;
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
