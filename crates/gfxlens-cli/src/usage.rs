//! The examples under each command's help.

pub const EXAMPLES: &str = "\
Examples:
  gfxlens disasm --mcpu=gfx1030 -x '7e0e02ff 3e99999a'
  gfxlens disasm librocrand.so --mcpu=gfx90a:xnack+ --symbol=philox
  gfxlens explain --mcpu=gfx1030 -x 'd76d8000 040e0501'
  gfxlens asm --mcpu=gfx1100 -x 'v_fma_f32 v3, v7, s9, -v4'
  gfxlens identify shader.bin

Exit status: 0 done; 1 an assembly error, or with --check a warning or an invalid instruction;
2 unusable arguments or input.";

pub const DISASM_EXAMPLES: &str = "\
Examples:
  gfxlens disasm kernel.hsaco
  gfxlens disasm --mcpu=gfx1030 --check radv-hang.log
  gfxlens disasm --mcpu=tonga --base=0x8000 --start=4 window.bin
  gfxlens disasm kernel.hsaco --effects --fold
  gfxlens disasm kernel.hsaco --pc=0x7f2a40001a3c --load-base=0x7f2a40000000
  gfxlens disasm librocrand.so --list";

pub const EXPLAIN_EXAMPLES: &str = "\
Examples:
  gfxlens explain --mcpu=gfx1030 -x 'd54b0003 84101307'
  gfxlens explain --mcpu=gfx942 -x 'v_add_f32 v0, v1, v2'
  gfxlens explain --mcpu=gfx942 --lanes -x 'v_mov_b32 v0, v1 row_shr:1'
  gfxlens explain --mcpu=gfx1030 --as=buffer -x '00001000 00007f00 00000400 31016fac'
  gfxlens explain --mcpu=gfx90a --waves umr.log
  gfxlens explain kernel.hsaco --descriptors";

pub const ANALYZE_EXAMPLES: &str = "\
Examples:
  gfxlens analyze kernel.hsaco
  gfxlens analyze --mcpu=gfx942 --check hand-written.s
  gfxlens analyze kernel.hsaco --symbol=matmul --format=dot | dot -Tsvg > matmul.svg";

pub const DIFF_EXAMPLES: &str = "\
Examples:
  gfxlens diff before.hsaco after.hsaco
  gfxlens diff before.s after.s --symbol=matmul --ignore-registers";

pub const ASM_EXAMPLES: &str = "\
Examples:
  gfxlens asm --mcpu=gfx1100 -x 's_endpgm' --emit=bytes
  gfxlens asm kernel.s -o kernel.bin
  gfxlens asm --mcpu=gfx942 gemm.s -I include --defsym TILE=16";

pub const PATCH_EXAMPLES: &str = "\
Code that is shorter than the instruction at the address is padded with s_nop. Longer code replaces the following
instructions too, and must end where one of them does.

Examples:
  gfxlens patch kernel.hsaco --at=0x1908 -x 's_waitcnt vmcnt(0)' -o fixed.hsaco
  gfxlens patch librocrand.so --mcpu=gfx1030 --symbol=philox --at=0x2b400 --source=fix.s -o fixed.so";

pub const OPCODE_EXAMPLES: &str = "\
Examples:
  gfxlens opcode --mcpu=gfx1030 sop1 68
  gfxlens opcode --mcpu=gfx1100 0xd6130003
  gfxlens opcode --mcpu=gfx942 v_fma_f32
  gfxlens opcode --mcpu=gfx1201 compare and swap";
