//! AMD GPU machine code, down to the bit.

#![no_std]
