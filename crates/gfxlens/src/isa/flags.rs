//! Sets of named flags that the generated tables can build in constants.

macro_rules! flag_set {
    ($(#[$doc:meta])* $name:ident($bits:ty) { $($(#[$flag_doc:meta])* $flag:ident,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) struct $name($bits);

        const _: () = {
            #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
            enum Bit { $($flag,)* }

            impl $name {
                pub const NONE: Self = Self(0);
                $($(#[$flag_doc])* pub const $flag: Self = Self(1 << Bit::$flag as u32);)*

                pub const fn with(self, other: Self) -> Self {
                    Self(self.0 | other.0)
                }

                /// Whether the two share a flag.
                #[inline]
                pub fn any(self, other: Self) -> bool {
                    self.0 & other.0 != 0
                }
            }
        };
    };
}
