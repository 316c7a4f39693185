//! The choice of processor, wave size, spelling and version of LLVM.

use super::aria;
use super::picker::{Choice, Picker, matches, squeeze};
use gfxlens::{Generation, Llvm, Processor, Relative, Target, WaveSize};
use yew::prelude::*;

pub fn target_picker(target: Target, on_change: &Callback<Target>) -> Html {
    let processor = target.processor();
    let on_pick = on_change.reform(move |id| Processor::all().nth(id).map_or(target, |next| retarget(target, next)));
    let halves = has_halves(target).then(|| {
        html! {
            <label class="check">
                <input type="checkbox" checked={target.true16()} onchange={on_change.reform(move |_| target.with_true16(!target.true16()))} />
                { "Name 16-bit register halves (v1.l, v1.h)" }
            </label>
        }
    });
    let versions = Llvm::ALL.map(|llvm| {
        let onclick = on_change.reform(move |_| target.with_llvm(llvm));
        html! { <button type="button" aria-pressed={aria(target.llvm() == llvm)} {onclick}>{ llvm_name(llvm) }</button> }
    });
    let footer = html! {
        <>
            { halves }
            <div class="check" role="group" aria-label="Version of LLVM">
                <span class="spacer">{ "Spell and assemble as" }</span>
                <div class="segmented">{ Html::from_iter(versions) }</div>
            </div>
        </>
    };
    let detail = chosen_llvm(target).map_or_else(|| processor.generation().title().to_owned(), llvm_name);
    let wave_button = |wave: WaveSize| {
        let onclick = on_change.reform(move |_| target.with_wave(wave));
        html! { <button type="button" aria-pressed={aria(target.wave() == wave)} {onclick}>{ format!("wave{}", wave.lanes()) }</button> }
    };
    html! {
        <>
            <Picker
                name="GPU"
                placeholder="Search by gfx id, code name or product"
                search={|query: String| search(&query)}
                current={Processor::all().position(|other| other == processor)}
                {on_pick}
                {footer}
            >
                <span class="visually-hidden">{ "GPU: " }</span>
                <b class="mono">{ processor.name() }</b>{ " " }<span class="muted">{ detail }</span>
            </Picker>
            if has_two_sizes(processor) {
                <div class="segmented" role="group" aria-label="Wave size">{ wave_button(WaveSize::Wave32) }{ wave_button(WaveSize::Wave64) }</div>
            }
        </>
    }
}

fn has_two_sizes(processor: Processor) -> bool {
    processor.supports(WaveSize::Wave32) && processor.supports(WaveSize::Wave64)
}

fn has_halves(target: Target) -> bool {
    Target::new(target.processor()).true16()
}

/// Another processor, keeping what the user chose. What the old processor forced is not carried over.
pub fn retarget(old: Target, processor: Processor) -> Target {
    let mut target = Target::new(processor);
    if has_two_sizes(old.processor()) {
        target = target.with_wave(old.wave());
    }
    if has_halves(old) && has_halves(target) {
        target = target.with_true16(old.true16());
    }
    keeping_llvm(old, target)
}

/// The version of LLVM, if it is not the processor's usual one.
pub fn chosen_llvm(target: Target) -> Option<Llvm> {
    Some(target.llvm()).filter(|&llvm| llvm != Target::new(target.processor()).llvm())
}

/// A new target with the version of LLVM that the user chose, unless it comes with a choice of its own.
pub fn keeping_llvm(old: Target, new: Target) -> Target {
    chosen_llvm(new).or(chosen_llvm(old)).map_or(new, |llvm| new.with_llvm(llvm))
}

pub fn llvm_name(llvm: Llvm) -> String {
    format!("LLVM {}", llvm.number())
}

/// Judges a processor by its names, of which its gfx id is the first.
type NameTest<'a> = &'a dyn Fn(&[&str]) -> bool;

/// The processors that fit a query, by generation. A whole phrase in one name wins over scattered words.
fn search(query: &str) -> Vec<Choice> {
    // A triple stands before a target id's processor.
    let query = query.rsplit("--").next().unwrap_or(query);
    let searches: [fn(&str) -> Vec<Choice>; 3] =
        [search_words, |query| search_words(&known_words(query)), search_within];
    searches.into_iter().map(|search| search(query)).find(|found| !found.is_empty()).unwrap_or_default()
}

/// The processors with a model's whole name somewhere in a long line, as `lspci` prints it. The longest name wins.
fn search_within(query: &str) -> Vec<Choice> {
    let words: Vec<_> = query.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let phrases = (1..=4).rev().flat_map(|length| words.windows(length)).map(|words| squeeze(&words.concat()));
    let models = phrases.filter(|phrase| phrase.contains(|c: char| c.is_ascii_digit()));
    let mut found = models.map(|model| choices(&|names| names.iter().any(|name| squeeze(name) == model)));
    found.find(|found| !found.is_empty()).unwrap_or_default()
}

/// A query without the words that no processor has, such as those that `lspci` and `vulkaninfo` put round a name.
/// A word with a digit stays: without it, the rest would find some other model.
fn known_words(query: &str) -> String {
    let is_known = |word: &&str| word.contains(|c: char| c.is_ascii_digit()) || !search_words(word).is_empty();
    let is_brand =
        |word: &&str| ["amd", "ati", "tm", "r", "gpu", "graphics"].iter().any(|brand| brand.eq_ignore_ascii_case(word));
    let words: Vec<_> = query
        .split([' ', '(', ')', '[', ']', ',', '™', '®'])
        .filter(|word| !word.is_empty() && !is_brand(word))
        .filter(is_known)
        .collect();
    if words.is_empty() { query.to_owned() } else { words.join(" ") }
}

fn search_words(query: &str) -> Vec<Choice> {
    // A target id's features are no part of a name.
    let query = query.split(':').next().unwrap_or(query);
    let phrase = squeeze(query);
    let tests: [NameTest; 3] = [
        &|names| squeeze(names[0]) == phrase,
        &|names| names.iter().any(|name| squeeze(name).contains(&phrase)),
        &|names| matches(query, &names.join(" ")),
    ];
    tests.into_iter().map(choices).find(|found| !found.is_empty()).unwrap_or_default()
}

/// "RDNA 2 · gfx10.3". A generation that AMD has not named has only LLVM's name.
fn generation_name(generation: Generation) -> String {
    let (title, name) = (generation.title(), generation.name());
    if title.eq_ignore_ascii_case(name) { name.to_owned() } else { format!("{title} · {name}") }
}

fn choices(fits: NameTest) -> Vec<Choice> {
    let mut found = Vec::new();
    for generation in Generation::all() {
        for (id, processor) in Processor::all().enumerate().filter(|(_, other)| other.generation() == generation) {
            let mut names = vec![processor.name(), generation.title(), generation.name()];
            names.extend(processor.products());
            for alias in processor.aliases() {
                if !names.iter().any(|name| squeeze(name) == squeeze(alias)) {
                    names.push(alias);
                }
            }
            // A console's name finds its nearest processor, with a word on how far that holds.
            let is_meant = |relative: &Relative| relative.names().any(|name| fits(&[name]));
            let relative = processor.relatives().find(is_meant).filter(|_| !fits(&names));
            if relative.is_some() || fits(&names) {
                let own = match names[3..].join(", ") {
                    _ if processor.is_generic() => "Generic target".to_owned(),
                    own if own.is_empty() && !processor.has_manual() => "Known only from LLVM".to_owned(),
                    own => own,
                };
                let detail = relative.map_or(own, |relative| relative.to_string());
                let group = generation_name(generation);
                found.push(Choice { id, group, name: processor.name().to_owned(), detail });
            }
        }
    }
    found
}
