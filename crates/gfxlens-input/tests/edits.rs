//! In every input format, any sequence of edits leaves the other instructions and all comments as they were.

use gfxlens::listing::{Code, Listing, Style};
use gfxlens::{Instruction, Target};
use gfxlens_input::{Export, InstructionEdit, Shape, export, read_text, rewrite};

const PROGRAM: &str = "v_add_f32 v1, v2, v3
v_mul_f32 v1, 0.3, v1
v_fma_f32 v3, v7, s9, -v4
s_mov_b32 s0, 0x12345
v_mov_b32 v7, v8
ds_read_b32 v0, v1 offset:16
s_nop 3
s_endpgm";

struct Random(u64);

impl Random {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % limit
    }
}

/// Little-endian values of a size, `per_line` on a line, each line led by what `start` makes of its offset.
fn table(bytes: &[u8], size: usize, per_line: usize, start: fn(usize) -> String, spell: fn(u64) -> String) -> String {
    let value = |bytes: &[u8]| spell(bytes.iter().rev().fold(0, |value, &byte| value << 8 | u64::from(byte)));
    let line = |(index, row): (usize, &[u8])| {
        start(index * size * per_line) + &row.chunks(size).map(value).collect::<Vec<_>>().join(" ") + "\n"
    };
    bytes.chunks(size * per_line).enumerate().map(line).collect()
}

/// The program in each format, with the sign that starts a comment there.
fn texts(target: Target) -> Vec<(Shape, String, &'static str)> {
    let bytes = &target.assemble(PROGRAM).bytes;
    let code = Code::new(bytes, 0x1000);
    let listing = Listing::new(code.clone(), target);
    let bare = |_| String::new();
    vec![
        (Shape::Words, export(&code, target, Export::Words), "#"),
        (Shape::Words, table(bytes, 4, 1, bare, |word| format!("0x{word:08X},")), "//"),
        (Shape::Bytes, export(&code, target, Export::Bytes), "#"),
        (Shape::Bytes, table(bytes, 1, 16, bare, |byte| format!("{byte:02x}")), "#"),
        (Shape::Decimal, table(bytes, 1, 6, bare, |byte| byte.to_string()), "#"),
        (Shape::Hex, table(bytes, 8, 1, bare, |value| format!("{:016x}", value.swap_bytes())), "#"),
        (Shape::Halfwords, table(bytes, 2, 8, bare, |half| format!("{half:04x}")), "#"),
        (Shape::Qwords, table(bytes, 8, 2, bare, |value| format!("0x{value:016x}")), "#"),
        (Shape::DecimalWords, table(bytes, 4, 3, bare, |word| word.to_string()), "#"),
        (Shape::Binary, table(bytes, 4, 1, bare, |word| format!("{word:032b}")), "#"),
        (Shape::Array, export(&code, target, Export::CArray), "//"),
        (Shape::Array, export(&code, target, Export::Long), ";"),
        (Shape::Array, format!("int a[] = {{\n{}}};", table(bytes, 4, 3, bare, |word| format!("{word:#x}u,"))), "//"),
        (Shape::Dump, table(bytes, 1, 16, |at| format!("{at:08x}: "), |byte| format!("{byte:02x}")), "#"),
        (Shape::DumpLe, table(bytes, 4, 4, |at| format!("{:#x}: ", at + 0x7f00), |word| format!("{word:#010x}")), "#"),
        (Shape::DumpLe, table(bytes, 8, 2, |at| format!("{:#x}: ", at + 0x7f00), |word| format!("{word:#018x}")), "#"),
        (Shape::Listing, listing.to_text(Style::Columns), " ;"),
        (Shape::Listing, listing.to_text(Style::Objdump), ";"),
        (Shape::Listing, listing.to_text(Style::Aco), ";"),
        (Shape::String, table(bytes, 4, 1, bare, |word| format!("b'{}'", escapes(word as u32))), "#"),
        (Shape::Assembly, PROGRAM.into(), ";"),
        (Shape::Assembly, PROGRAM.replacen(", ", ", /* keep:inside */ ", 4), "#"),
    ]
}

fn escapes(word: u32) -> String {
    word.to_le_bytes().map(|byte| format!("\\x{byte:02x}")).concat()
}

fn comments(text: &str) -> Vec<&str> {
    text.split_whitespace().filter(|word| word.starts_with("keep:")).collect()
}

/// Bytes with a bit flipped, or with the code of a literal or of a register in their first source.
fn changed(instruction: &Instruction, random: &mut Random) -> Vec<u8> {
    let mut bytes = instruction.bytes().to_vec();
    let source = instruction.fields().into_iter().find(|field| field.name.ends_with("SRC0"));
    match (random.below(4), source) {
        (0, Some(source)) => source.bits.write(&mut bytes, [0xff, 0x02][random.below(2)]),
        (1, _) => bytes[3] ^= 1 << random.below(8),
        _ => bytes[random.below(instruction.size())] ^= 1 << random.below(8),
    }
    bytes
}

#[test]
fn edits_leave_other_instructions_and_comments_alone() {
    let mut random = Random(12);
    for target in ["gfx803", "gfx900", "gfx1030", "gfx1200"].map(|name| Target::parse(name).unwrap()) {
        let texts = texts(target);
        assert!(Shape::ALL.iter().all(|shape| texts.iter().any(|(own, ..)| own == shape)));
        for (first_shape, plain, sign) in texts {
            let commented = plain.lines().enumerate().map(|(index, line)| format!("{line} {sign} keep:{index}\n"));
            let first: String = commented.collect();
            let (mut text, mut shape) = (first.clone(), first_shape);
            let code = read_text(&text, Some(shape), target).code;
            let mut rows: Vec<Instruction> = target.disassemble(&code.bytes).collect();
            assert_eq!(code.bytes, target.assemble(PROGRAM).bytes, "{text}");

            for _ in 0..24 {
                let index = random.below(rows.len());
                let start: usize = rows[..index].iter().map(Instruction::size).sum();
                let new = InstructionEdit::new(rows[index]).change(&changed(&rows[index], &mut random));
                let rewritten = rewrite(&text, shape, target, start..start + rows[index].size(), &new);
                let story = format!("{} became {new:02x?} in\n{text}\nwhich gave\n{}", rows[index], rewritten.text);
                rows.splice(index..=index, target.disassemble(&new));

                let after = read_text(&rewritten.text, Some(rewritten.shape), target);
                let listing = Listing::new(after.code, target);
                let found: Vec<_> = listing.rows(0..listing.len()).map(|row| row.instruction).collect();
                assert_eq!((&found, &after.problems[..]), (&rows, &[][..]), "{story}");
                assert_eq!(comments(&rewritten.text), comments(&first), "{story}");
                assert_eq!(listing.code().address_of(0), code.address_of(0), "{story}");
                // Only a 64-bit value cannot take one more dword.
                assert!(
                    rewritten.shape == shape || first_shape == Shape::Qwords || plain.contains("0x7f10: 0x"),
                    "{story}"
                );
                (text, shape) = (rewritten.text, rewritten.shape);
            }
        }
    }
}

#[test]
fn two_flips_of_any_bit_give_back_what_was_there() {
    let target = Target::parse("gfx1030").unwrap();
    let code = target.assemble(PROGRAM).bytes;
    // The last one is cut short.
    for instruction in target.disassemble(&code).chain(target.decode(&code[4..8])) {
        for bit in 0..instruction.size() * 8 {
            let flip = |mut bytes: Vec<u8>| {
                bytes[bit / 8] ^= 1 << (bit % 8);
                bytes
            };
            let mut edit = InstructionEdit::new(instruction);
            let once = edit.change(&flip(instruction.bytes().to_vec()));
            assert_eq!(edit.change(&flip(once)), instruction.bytes(), "bit {bit} of {instruction}");
        }
    }
}

#[test]
fn a_fix_gives_back_the_neighbour_that_was_shown_as_a_literal() {
    let code = [0xd1cb_0001_u32, 0x040a_00ff, 0xbf81_0000].map(u32::to_le_bytes).concat();
    let instruction = Target::parse("gfx900").unwrap().decode(&code).unwrap();
    let fix = instruction.fix().unwrap();
    assert_eq!(InstructionEdit::new(instruction).change(fix.bytes()), [fix.bytes(), &code[8..]].concat());
}
