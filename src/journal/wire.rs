//! Declares the saved twin of a runtime type, with its conversions and its canonical bytes. In `name = "name"`, the
//! first is Rust's and may change; the second is in players' files and hashes, and may not.

/// A field that is left out of a line, and out of the hash, while it holds nothing. Such a field can be added to
/// a format without changing any file that is already written in it.
pub trait Sparse: Default {
    fn is_absent(&self) -> bool;
}

impl Sparse for bool {
    fn is_absent(&self) -> bool {
        !self
    }
}

impl Sparse for i32 {
    fn is_absent(&self) -> bool {
        *self == 0
    }
}

impl<T> Sparse for Option<T> {
    fn is_absent(&self) -> bool {
        self.is_none()
    }
}

impl<T> Sparse for Vec<T> {
    fn is_absent(&self) -> bool {
        self.is_empty()
    }
}

/// Declares the saved twin of each struct, field for field. Those after a semicolon are [`Sparse`].
macro_rules! saved_structs {
    ($($saved:ident for $runtime:ident { $($field:ident = $name:literal: $type:ty),* $(,)? $(; $($sparse:ident = $sparse_name:literal: $sparse_type:ty),* $(,)?)? })*) => {$(
        #[derive(Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $saved {
            $(#[serde(rename = $name)] $field: <$type as Stored>::Saved,)*
            $($(
                #[serde(rename = $sparse_name, default, skip_serializing_if = "Sparse::is_absent")]
                $sparse: <$sparse_type as Stored>::Saved,
            )*)?
        }

        impl Stored for $runtime {
            type Saved = $saved;

            fn save(&self, content: &Content) -> $saved {
                $saved { $($field: self.$field.save(content),)* $($($sparse: self.$sparse.save(content),)*)? }
            }

            fn load(saved: $saved, scope: &Scope) -> Result<Self, String> {
                Ok(Self {
                    $($field: <$type>::load(saved.$field, scope)?,)*
                    $($($sparse: <$sparse_type>::load(saved.$sparse, scope)?,)*)?
                })
            }
        }

        impl Canonical for $saved {
            fn encode(&self, out: &mut Vec<u8>) {
                $(self.$field.encode(out);)*
                $($(if !self.$sparse.is_absent() {
                    $sparse_name.encode(out);
                    self.$sparse.encode(out);
                })*)?
            }
        }
    )*};
}

/// Declares the saved twin of each enum, variant for variant.
macro_rules! saved_enums {
    ($($saved:ident for $runtime:ident {
        $(
            $variant:ident = $name:literal
            $({ $($field:ident = $field_name:literal: $type:ty),* })?
            $(($inner:ident: $inner_type:ty))?
        ),* $(,)?
    })*) => {$(
        #[derive(Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        #[allow(clippy::large_enum_variant, reason = "a saved value lives only until it is written or loaded")]
        pub enum $saved {
            $(
                #[serde(rename = $name)]
                $variant
                $({ $(#[serde(rename = $field_name)] $field: <$type as Stored>::Saved),* })?
                $((<$inner_type as Stored>::Saved))?
            ),*
        }

        #[allow(unused_variables, reason = "an enum without fields needs neither content nor scope")]
        impl Stored for $runtime {
            type Saved = $saved;

            fn save(&self, content: &Content) -> $saved {
                match self {$(
                    Self::$variant $({ $($field),* })? $(($inner))? =>
                        $saved::$variant $({ $($field: $field.save(content)),* })? $(($inner.save(content)))?,
                )*}
            }

            fn load(saved: $saved, scope: &Scope) -> Result<Self, String> {
                Ok(match saved {$(
                    $saved::$variant $({ $($field),* })? $(($inner))? =>
                        Self::$variant $({ $($field: <$type>::load($field, scope)?),* })? $((<$inner_type>::load($inner, scope)?))?,
                )*})
            }
        }

        impl Canonical for $saved {
            fn encode(&self, out: &mut Vec<u8>) {
                match self {$(
                    Self::$variant $({ $($field),* })? $(($inner))? => {
                        $name.encode(out);
                        $($($field.encode(out);)*)?
                        $($inner.encode(out);)?
                    }
                )*}
            }
        }
    )*};
}

pub(super) use {saved_enums, saved_structs};
