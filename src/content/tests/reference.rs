//! The manual names everything that a data file can hold, and the tests name every fact.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use serde::de::value::Error;
use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, IntoDeserializer, Visitor};

use super::*;

/// Poses as a file, and notes each name that serde asks it for.
#[derive(Default)]
struct Probe {
    /// Each type's fields or variants.
    names: BTreeSet<(&'static str, &'static str)>,
    /// Taking an enum's variants in turn reaches them all, and ends every recursion.
    visits: BTreeMap<&'static str, usize>,
}

/// This many parts of a list, tuple or struct; or the variant with this index.
struct Parts<'a>(&'a mut Probe, usize);

macro_rules! answer {
    ($($method:ident($($ignored:ty)?) => |$probe:pat_param, $visitor:ident| $answer:expr;)*) => {$(
        fn $method<V: Visitor<'de>>(self, $(_: $ignored,)? $visitor: V) -> Result<V::Value, Error> {
            let $probe = self;
            $answer
        }
    )*};
}

type Names = &'static [&'static str];

impl<'de> Deserializer<'de> for &mut Probe {
    type Error = Error;

    answer! {
        deserialize_any() => |_, visitor| visitor.visit_u8(1);
        deserialize_bool() => |_, visitor| visitor.visit_bool(true);
        deserialize_string() => |_, visitor| visitor.visit_str("");
        deserialize_option() => |probe, visitor| visitor.visit_some(probe);
        deserialize_seq() => |probe, visitor| visitor.visit_seq(Parts(probe, 1));
        deserialize_newtype_struct(&'static str) => |probe, visitor| visitor.visit_newtype_struct(probe);
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_seq(Parts(self, length))
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(self, _: &str, length: usize, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_seq(Parts(self, length))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        of: &'static str,
        names: Names,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.names.extend(names.iter().map(|name| (of, *name)));
        visitor.visit_seq(Parts(self, names.len()))
    }

    fn deserialize_enum<V: Visitor<'de>>(self, of: &'static str, names: Names, visitor: V) -> Result<V::Value, Error> {
        self.names.extend(names.iter().map(|name| (of, *name)));
        let visit = *self.visits.entry(of).and_modify(|visits| *visits += 1).or_default();
        visitor.visit_enum(Parts(self, visit % names.len()))
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str bytes byte_buf unit unit_struct map identifier ignored_any
    }
}

impl<'de> de::SeqAccess<'de> for Parts<'_> {
    type Error = Error;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>, Error> {
        let Some(left) = self.1.checked_sub(1) else { return Ok(None) };
        self.1 = left;
        seed.deserialize(&mut *self.0).map(Some)
    }
}

impl<'de> de::EnumAccess<'de> for Parts<'_> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Result<(T::Value, Self), Error> {
        Ok((seed.deserialize(IntoDeserializer::<Error>::into_deserializer(self.1 as u64))?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Parts<'_> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        Ok(())
    }

    fn newtype_variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Result<T::Value, Error> {
        seed.deserialize(self.0)
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Error> {
        self.0.deserialize_tuple(length, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, names: Names, visitor: V) -> Result<V::Value, Error> {
        self.0.deserialize_struct("a variant", names, visitor)
    }
}

fn names<T: DeserializeOwned>() -> BTreeSet<(&'static str, &'static str)> {
    let mut probe = Probe::default();
    for _ in 0..200 {
        T::deserialize(&mut probe).unwrap();
    }
    probe.names
}

/// The compiler cannot tell that a new fact is never worked out, so each must have its number in the planner's tests.
#[test]
fn every_fact_has_its_value_tested() {
    let tests = include_str!("../../ai/tests/facts.rs");
    let is_tested = |name| ['"', '('].iter().any(|end| tests.contains(&format!("\"{name}{end}")));
    let untested: Vec<_> = names::<Fact>().into_iter().filter(|&(of, name)| of == "Fact" && !is_tested(name)).collect();
    assert_eq!(untested, []);
}

/// The words that these pages set as code.
fn code_words(pages: &[&str]) -> BTreeSet<String> {
    let read = |page| fs::read_to_string(format!("{}/docs/{page}.md", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let text = pages.iter().map(read).collect::<String>().replace("```", "`");
    let code = text.split('`').skip(1).step_by(2);
    code.flat_map(|code| code.split(|c: char| !c.is_alphanumeric() && c != '_')).map(str::to_owned).collect()
}

#[test]
fn every_field_and_variant_is_on_its_page() {
    let battles = names::<(load::Draft, Ability, Status, HazardKind, Affliction, Routine, Tuning)>();
    assert!([("Fact", "ApLeft"), ("Who", "Tagged"), ("Query", "filters")].iter().all(|deep| battles.contains(deep)));
    let parts = [
        (battles, &["data", "abilities", "triggers", "brains", "chronicle-data"][..]),
        (names::<Scene>(), &["data", "hunt-data", "chronicle-data"]),
        (names::<(ChronicleRules, Case, Muster, Portent, Recruit, Sleeper, Dilemma)>(), &["chronicle-data"]),
        (names::<(HuntRules, Site)>(), &["hunt-data"]),
        (names::<ExpertRules>(), &["expert", "brains"]),
        (names::<(Generator, SetPiece, LevelRules, Trails)>(), &["trails"]),
    ];
    let mut missing = Vec::new();
    for (names, pages) in parts {
        let words = code_words(pages);
        missing
            .extend(names.iter().filter(|(_, name)| !words.contains(*name)).map(|(of, name)| format!("{of}.{name}")));
    }
    assert!(missing.is_empty(), "the manual leaves out {missing:?}");
}
