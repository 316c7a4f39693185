//! Which parts a message has, and what they are called.

use crate::isa::processor::Processor;
use crate::isa::values::{NamedValue, Values};

/// A message whose parts all have a meaning.
pub(crate) struct MessageNames {
    pub message: &'static NamedValue,
    pub operation: Option<&'static NamedValue>,
    pub has_stream: bool,
}

impl MessageNames {
    pub fn of(messages: Values, processor: Processor, [message, operation, stream]: [u32; 3]) -> Option<Self> {
        let has_stream = Values::STREAM_OP.get(processor, message << 4 | operation).is_some();
        let named =
            Self::operations(processor, message).find(|(number, _)| *number == operation).map(|(_, named)| named);
        let has_none = || operation == 0 && Self::operations(processor, message).next().is_none();
        let is_valid = (named.is_some() || has_none()) && (has_stream || stream == 0);
        Some(Self { message: messages.get(processor, message).filter(|_| is_valid)?, operation: named, has_stream })
    }

    /// The operations of a message, with their numbers. Their table has the message's number above each one's.
    pub fn operations(processor: Processor, message: u32) -> impl Iterator<Item = (u32, &'static NamedValue)> {
        let own = Values::MESSAGE_OP.on(processor).filter(move |named| u32::from(named.value >> 4) == message);
        own.map(|named| (u32::from(named.value & 15), named))
    }
}
