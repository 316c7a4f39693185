//! The permalink format.

use gfxlens::{Processor, Target, WaveSize};
use gfxlens_input::TEXT_LIMIT;
use gfxlens_input::link::Link;

fn error(fragment: &str) -> String {
    Link::parse(fragment).and_then(|link| link.target()).expect_err(fragment).to_string()
}

#[test]
fn a_short_link_is_readable() {
    let target = Target::parse("gfx1030").unwrap().with_wave(WaveSize::Wave64);
    let link = Link::new().with_target(target).with("in", "d54b0003 84101307");
    assert_eq!(link.to_string(), "v=1&gpu=gfx1030&wave=64&in=d54b0003+84101307");
}

#[test]
fn a_long_input_is_compressed() {
    let link = Link::new().with("in", "bf800000\n".repeat(500));
    let fragment = link.to_string();
    assert!(fragment.starts_with("v=1&z=") && fragment.len() < 100, "{fragment}");
    assert_eq!(Link::parse(&fragment), Ok(link));
}

#[test]
fn z_is_raw_deflate_in_base64url() {
    // From Python: zlib.compressobj(9, 8, -15) and base64.urlsafe_b64encode.
    let link = Link::parse("z=S0qzMAABrqQhxTAEMQA").unwrap();
    assert_eq!(link.get("in").unwrap(), "bf800000\n".repeat(20) + "bf810000");
}

#[test]
fn any_text_survives_in_any_key() {
    for text in ["", " ", "a+b c", "100%", "a&b=c#d", "é\u{a0}→\r\n\t\0", "ends.", "<b>\"'"] {
        let link = Link::new().with("in", text).with("q", text).with(&format!("k{text}"), "1");
        assert_eq!(Link::parse(&format!("http://localhost/a?b=c#{link}")), Ok(link));
    }
}

#[test]
fn every_target_survives() {
    for processor in Processor::all() {
        for options in 0..8 {
            let wave = if options & 1 == 0 { WaveSize::Wave32 } else { WaveSize::Wave64 };
            let target =
                Target::new(processor).with_wave(wave).with_true16(options & 2 != 0).with_xnack(options & 4 != 0);
            assert_eq!(Link::parse(&Link::new().with_target(target).to_string()).unwrap().target(), Ok(Some(target)));
        }
    }
}

#[test]
fn a_typed_link_may_leave_keys_out() {
    let link = Link::parse("wave=64&in=0x01 # comment").unwrap();
    let detected = Target::parse("gfx1100").unwrap();
    assert_eq!(link.get("in"), Some("0x01 # comment"));
    assert_eq!(link.target(), Ok(None));
    assert_eq!(link.target_or(detected), Ok(detected.with_wave(WaveSize::Wave64)));
    assert_eq!(Link::parse("gpu=gfx90a:xnack+").unwrap().target(), Ok(Target::parse("gfx90a:xnack+").ok()));
}

#[test]
fn code_is_written_as_words_unless_bytes_are_left_over() {
    assert_eq!(Link::new().with_code(&[0, 0, 0x81, 0xbf]).to_string(), "v=1&fmt=words&in=bf810000");
    assert_eq!(Link::new().with_code(&[1, 0xbf]).to_string(), "v=1&fmt=bytes&in=0x01+0xbf");
}

#[test]
fn damage_is_named() {
    for (fragment, cause) in [
        ("v=2&in=00", "newer gfxlens"),
        ("v=x", "no version"),
        ("in=%4", "two hex digits"),
        ("in=%ff", "not UTF-8"),
        ("z=!!", "cut short"),
        ("v=1&gp", "key=value"),
        ("in=00&in=01", "twice"),
        ("gpu=gfx9999", "gfx9999"),
        ("gpu=gfx1030&wave=48", "32 or 64"),
    ] {
        assert!(error(fragment).contains(cause), "{fragment}: {}", error(fragment));
    }
}

#[test]
fn a_compressed_input_cut_anywhere_is_refused() {
    let text: String = (0..60u32).map(|n| format!("{:08x}\n", n.wrapping_mul(0x9e37_79b9))).collect();
    let fragment = Link::new().with("in", text).to_string();
    for end in "v=1&z=".len()..fragment.len() {
        assert!(error(&fragment[..end]).contains("cut short"), "{end}");
    }
}

#[test]
fn an_input_that_expands_past_the_limit_is_refused() {
    use base64::Engine;
    use miniz_oxide::deflate::core::CompressorOxide;
    use miniz_oxide::{DataFormat, MZFlush};

    // A fully flushed block stands alone, so it can be repeated without compressing 64 MiB.
    let mut compressor = CompressorOxide::default();
    compressor.set_format_and_level(DataFormat::Raw, 6);
    let mut block = vec![0; 4096];
    let result = miniz_oxide::deflate::stream::deflate(&mut compressor, &[b'0'; 1 << 16], &mut block, MZFlush::Full);
    let packed = block[..result.bytes_written].repeat((TEXT_LIMIT >> 16) + 1);
    let fragment = format!("z={}", base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(packed));
    assert!(error(&fragment).contains("more than 64 MiB"));
}

#[test]
fn a_checked_link_leads_with_the_crc_of_its_input() {
    // 0xcbf43926 is the published check value of CRC-32.
    assert_eq!(Link::new().with("in", "123456789").to_checked_string(), "sum=cbf43926&v=1&in=123456789");
    assert_eq!(Link::new().with("view", "learn").to_checked_string(), "v=1&view=learn");
}

#[test]
fn a_checked_link_that_is_cut_or_changed_never_opens_other_code() {
    let long: String = (0..60u32).map(|n| format!("{:08x}\n", n.wrapping_mul(0x9e37_79b9))).collect();
    for (key, text) in [("in", "7e040301 bf810000"), ("in", &long), ("code", "gfx1030.7e0a0283")] {
        let fragment = Link::new().with("base", "0x1000").with(key, text).to_checked_string();
        for end in 1..fragment.len() {
            assert!(error(&fragment[..end]).contains("damaged"), "{}", &fragment[..end]);
            let changed = format!("{}A{}", &fragment[..end], &fragment[end + 1..]);
            assert!(Link::parse(&changed).ok().is_none_or(|link| link.get(key) == Some(text)), "{changed}");
        }
    }
}

#[test]
fn a_checked_link_survives_html_and_a_gpu_changed_by_hand() {
    let link = Link::new().with("gpu", "gfx900").with("in", "a&amp;b");
    let fragment = link.to_checked_string();
    assert_eq!(Link::parse(&fragment.replace('&', "&amp;")).as_ref(), Ok(&link));
    assert_eq!(Link::parse(&fragment.replace("gfx900", "tonga")), Ok(link.with("gpu", "tonga")));
}

#[test]
fn code_keeps_its_regions_and_marks_in_a_link() {
    use gfxlens::listing::{Code, Mark, Region};

    let target = Target::parse("gfx1030").unwrap();
    let mut code = Code::new(b"\0\0\x80\xbf".repeat(4), 0);
    code.regions = vec![Region::new(None, 0x1000, 0..8), Region::new(None, 0x9000, 8..16)];
    code.marks = vec![Mark::new("WAVE1", 12), Mark::new("WAVE2", 12)];
    let link = Link::new().with_placed_code(&code, target);
    assert_eq!(gfxlens_input::read_text(link.get("in").unwrap(), link.shape().unwrap(), target).code, code);
}

#[test]
fn a_link_names_the_version_of_llvm_only_where_it_is_not_the_default() {
    for (gpu, llvm, key) in [
        ("gfx1100", gfxlens::Llvm::V22, None),
        ("gfx1100", gfxlens::Llvm::V23, Some("23")),
        ("gfx1310", gfxlens::Llvm::V23, None),
    ] {
        let target = gfxlens::Target::parse(gpu).unwrap().with_llvm(llvm);
        let link = Link::parse(&Link::new().with_target(target).to_string()).unwrap();
        assert_eq!((link.get("llvm"), link.target().unwrap()), (key, Some(target)));
    }
    assert!(Link::parse("gpu=gfx1100&llvm=9").unwrap().target().is_err());
}
