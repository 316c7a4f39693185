//! Slots as typed values, in both directions, and what an instruction does with them.

mod address;
mod effects;
mod list;
mod message;
mod parts;
mod quiet;
mod read;
mod site;
mod swizzle;
mod value;
mod write;

pub(crate) use address::{AddressShape, image_data_size};
pub use effects::{Banked, Modifier, UsedOperand};
pub use list::RegisterList;
pub(crate) use message::MessageNames;
pub(crate) use parts::Part;
pub(crate) use read::USUAL_FORMAT;
pub(crate) use site::Site;
pub use swizzle::Swizzle;
pub use value::{Address, Constant, Half, InputModifiers, Operand};
pub(crate) use write::{Draft, Misfit, write_default};
