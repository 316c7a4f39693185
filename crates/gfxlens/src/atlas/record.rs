//! An example of each record.

use super::example::preferred;
use crate::Target;
use crate::record::{Record, Value};

/// A value as a driver or a compiler might make it. `None` if the target lacks the record.
pub fn record_example(record: Record, target: Target) -> Option<Value> {
    let mut bytes = alloc::vec![0; record.size()];
    let blank = Value::new(record, &bytes, target)?;
    for field in blank.fields() {
        let settings = preferred(record.name()).filter_map(|setting| setting.split_once('='));
        let value = |text: &str| {
            let named =
                blank.choices(&field).into_iter().find(|choice| choice.label == text).map(|choice| choice.value);
            named.or_else(|| u64::from_str_radix(text.strip_prefix("0x")?, 16).ok())
        };
        let mut own = settings.filter(|(name, _)| *name == field.name);
        own.find_map(|(_, text)| value(text)).inspect(|value| field.bits.write(&mut bytes, *value));
    }
    Value::new(record, &bytes, target)
}
