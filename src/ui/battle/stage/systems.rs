//! What moves the stage's entities. Each system does one thing to whatever has the components that it asks for.

use hecs::{CommandBuffer, Entity, World};
use macroquad::math::Vec2;

use super::Pose;
use super::components::{Decal, Facing, Figure, Flight, Gesture, Leaving, Position, Slide, Target, Timer};
use crate::content::Side;

pub(super) fn age(world: &mut World, seconds: f32) {
    for timer in world.query_mut::<&mut Timer>() {
        timer.age += seconds;
    }
}

/// Removes whatever has run its time. A decal stays, and loses only its timer.
pub(super) fn expire(world: &mut World) {
    let mut commands = CommandBuffer::new();
    for (entity, timer, decal) in world.query_mut::<(Entity, &Timer, Option<&Decal>)>() {
        if timer.age >= timer.seconds && decal.is_some() {
            commands.remove_one::<Timer>(entity);
        } else if timer.age >= timer.seconds {
            commands.despawn(entity);
        }
    }
    commands.run_on(world);
}

/// Puts each figure at rest, for the tweens to start from.
pub(super) fn rest(world: &mut World) {
    for (figure, position, pose) in world.query_mut::<(&Figure, &mut Position, &mut Pose)>() {
        position.0 = figure.home;
        *pose = Pose::REST;
    }
}

pub(super) fn slide(world: &mut World) {
    let mut positions = world.view::<&mut Position>();
    for (timer, target, slide) in &mut world.query::<(&Timer, &Target, &Slide)>() {
        if let (Some(t), Some(position)) = (timer.progress(), positions.get_mut(target.0)) {
            position.0 = slide.from.lerp(slide.to, slide.ease.at(t));
        }
    }
}

pub(super) fn gesture(world: &mut World) {
    let mut poses = world.view::<&mut Pose>();
    for (timer, target, gesture) in &mut world.query::<(&Timer, &Target, &Gesture)>() {
        if let (Some(t), Some(pose)) = (timer.progress(), poses.get_mut(target.0)) {
            *pose = *pose + gesture.from.lerp(gesture.to, gesture.ease.at(t));
        }
    }
}

pub(super) fn fly(world: &mut World) {
    for (timer, flight, position) in world.query_mut::<(&Timer, &Flight, &mut Position)>() {
        let age = timer.age.max(0.0);
        position.0 = flight.from + flight.velocity * age + Vec2::Y * flight.gravity * age * age / 2.0;
        position.0.y = position.0.y.min(flight.floor);
    }
}

pub(super) fn watch_foes(world: &mut World) {
    let everyone: Vec<(Side, Vec2)> =
        world.query_mut::<&Figure>().without::<&Leaving>().into_iter().map(|it| (it.side, it.home)).collect();
    for (figure, facing) in world.query_mut::<(&Figure, &mut Facing)>().without::<&Leaving>() {
        if !facing.has_turned {
            let ways = everyone.iter().filter(|(side, _)| *side != figure.side).map(|(_, at)| *at - figure.home);
            let nearest = ways.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
            facing.is_left = nearest.is_some_and(|way| way.x < 0.0);
        }
    }
}
