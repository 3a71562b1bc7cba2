//! The numbers in the shipped data that examples rest on, and that balancing must leave alone.

use std::sync::LazyLock;

use super::*;

static SHIPPED: LazyLock<Content> = LazyLock::new(|| Content::load(Sources::built_in()).unwrap());

fn kind(id: &str) -> &'static Archetype {
    &SHIPPED.archetypes[SHIPPED.archetypes.find(id).unwrap()]
}

fn ability(owner: &str, id: &str) -> &'static Ability {
    &SHIPPED.abilities[kind(owner).abilities.iter().find(|own| own.name == id).unwrap().id]
}

#[test]
fn the_monsters() {
    assert_eq!(["creeper", "deep_one", "maniac", "priestess"].map(|id| kind(id).ap.0), [5, 3, 4, 4]);
    assert_eq!(kind("cultist").movement.doors, Doors::Smashes);
    assert_eq!(kind("creeper").movement.leap.map(|leap| (leap.ap, leap.range)), Some((Ap(2), 3)));
    assert!(kind("deep_one").movement.swims && kind("deep_one").hide.is_some());
}

#[test]
fn their_abilities_which_always_land() {
    let [bite, roar, chain, summon] =
        [("creeper", "bite"), ("deep_one", "roar"), ("maniac", "chain"), ("priestess", "summon")]
            .map(|(owner, id)| ability(owner, id));
    assert_eq!([bite, roar, chain, summon].map(|ability| (ability.ap.0, ability.aim.is_none())), [(2, true); 4]);
    assert_eq!((bite.range, chain.range), (1, 3));
    assert_eq!((roar.target, roar.radius, roar.affects), (Targets::User, Some(2), Affects::Foes));
    assert!(matches!(roar.effects[..], [Effect::Dread(_)]));
    assert!(matches!(chain.effects[..], [Effect::Pull, Effect::Hold { grip: 2, .. }]));
    assert!(matches!(&summon.effects[..], [Effect::Summon { kinds, .. }] if kinds.len() >= 2));
}

#[test]
fn the_investigators() {
    for (_, one) in SHIPPED.archetypes.iter().filter(|(_, kind)| kind.side == Side::Squad) {
        assert!(one.hp >= Hp(8) && one.sanity >= Some(Sanity(8)) && one.sight >= 8, "{}", one.name);
    }
    assert_eq!(ability("detective", "reload").ap, Ap(1));
    let balefire = ability("occultist", "balefire");
    assert_eq!((balefire.ap, balefire.range, balefire.radius, balefire.is_spell()), (Ap(2), 6, Some(1), true));
    assert!(matches!(&balefire.effects[..], [Effect::Hazard(_, Round(2))]));
}

#[test]
fn the_rules() {
    let rules = &SHIPPED.tuning;
    assert_eq!([rules.water_ap.0, rules.bleed_rounds.0, rules.rout_rounds.0, rules.touched_dread.0], [2, 3, 2, 1]);
}

#[test]
fn every_battle_has_a_clock() {
    // A hunt's clock is its dread.
    let battles =
        SHIPPED.scenes.iter().filter(|(_, scene)| scene.listed && !scene.has_hunt_marks() && scene.hunt.is_none());
    assert_eq!(battles.filter(|(_, scene)| scene.clock.is_empty()).count(), 0);
}
