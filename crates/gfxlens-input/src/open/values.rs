//! An input that is descriptors or registers, and not code.

use gfxlens::Target;
use gfxlens::record::{Record, Value};

use super::error::OpenError;
use crate::wave::absence;

const MOST_VALUES: usize = 1 << 16;
const ADVICE: &str = " Try --as=";

/// What to say of a few dwords that look like a descriptor.
pub(super) fn guess(bytes: &[u8], target: Target) -> Option<String> {
    let record = Value::guess(bytes, target)?.record();
    let title = record.title().to_ascii_lowercase();
    let article = if title.starts_with('i') { "an" } else { "a" };
    Some(format!("These dwords look like {article} {title}, and may not be code.{ADVICE}{}.", record.name()))
}

/// Bytes as values of a record, one after another.
///
/// # Errors
/// If the processor lacks the record, or if the bytes are not a whole number of values.
pub fn values(bytes: &[u8], record: Record, target: Target) -> Result<Vec<Value>, OpenError> {
    if !record.exists_on(target.processor()) {
        return Err(OpenError::NoValues(absence(record, target.processor())));
    }
    let size = if bytes.len() == record.least_size() { bytes.len() } else { record.size() };
    if !bytes.len().is_multiple_of(size) {
        let amount = |bytes: usize| match bytes {
            1 => "1 byte".into(),
            4 => "1 dword".into(),
            _ if bytes.is_multiple_of(4) => format!("{} dwords", bytes / 4),
            _ => format!("{bytes} bytes"),
        };
        let (name, wanted, given) = (record.name(), amount(size), amount(bytes.len()));
        return Err(OpenError::NoValues(format!("Each `{name}` has {wanted}, but the input has {given}.")));
    }
    if bytes.len() / size > MOST_VALUES {
        return Err(OpenError::NoValues(format!("The input has more than {MOST_VALUES} values, which is the limit.")));
    }
    Ok(bytes.chunks(size).filter_map(|bytes| Value::new(record, bytes, target)).collect())
}

/// A remark without its closing "Try --as=…", and the record that this names.
pub fn split_record(remark: &str) -> (&str, Option<Record>) {
    let parts = remark.strip_suffix('.').and_then(|rest| rest.rsplit_once(ADVICE));
    parts.and_then(|(sentence, name)| Some((sentence, Some(Record::find(name)?)))).unwrap_or((remark, None))
}
