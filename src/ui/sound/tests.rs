use std::convert::Infallible;

use kira::Frame;
use kira::backend::{Backend, Renderer};
use rayon::prelude::*;

use super::library::Library;
use super::mixer::{Mixer, Volumes};
use super::synth::{RATE, render};
use super::*;
use crate::content::{Content, Side, Sources};

/// A backend that is listened to by the test.
struct Ear(Option<Renderer>);

impl Backend for Ear {
    type Settings = ();
    type Error = Infallible;

    fn setup((): (), _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}

fn listen(mixer: &mut Mixer<Ear>, seconds: u32) -> Vec<Frame> {
    let (renderer, mut samples) =
        (mixer.manager.backend_mut().0.as_mut().unwrap(), vec![0.0; (2 * RATE * seconds) as usize]);
    renderer.on_start_processing();
    renderer.process(&mut samples, 2);
    samples.chunks(2).map(|pair| Frame::new(pair[0], pair[1])).collect()
}

fn peak(frames: &[Frame]) -> f32 {
    assert!(frames.iter().all(|frame| frame.left.is_finite() && frame.right.is_finite()));
    frames.iter().map(|frame| frame.left.abs().max(frame.right.abs())).fold(0.0, f32::max)
}

fn power(frames: &[Frame]) -> f32 {
    (frames.iter().map(|frame| frame.left * frame.left).sum::<f32>() / frames.len() as f32).sqrt()
}

/// How its energy is shared among octaves and eighths of a second, as a unit vector.
fn print(frames: &[Frame]) -> Vec<f32> {
    let (mut energies, mut lows) = (vec![0.0_f32; 8 * 16], [[0.0_f32; 2]; 8]);
    for (index, frame) in frames.iter().enumerate().take(2 * RATE as usize) {
        let mut above = frame.left;
        for (octave, [first, second]) in lows.iter_mut().enumerate() {
            let share = 0.8 / (1 << octave) as f32;
            *first += share * (frame.left - *first);
            *second += share * (*first - *second);
            energies[index * 8 / RATE as usize * 8 + octave] +=
                (std::mem::replace(&mut above, *second) - *second).powi(2);
        }
    }
    let whole = energies.iter().sum::<f32>();
    energies.into_iter().map(|energy| (energy / whole).sqrt()).collect()
}

/// Checks each sound, and then that no two are alike.
fn assert_sound_and_distinct(sounds: &[Sound]) {
    let library = Library::built_in().unwrap();
    let check = |sound: &Sound| {
        let frames = render(&library.recipe(sound).unwrap());
        let loudest = frames.chunks(RATE as usize / 50).map(power).fold(0.0, f32::max);
        assert!(loudest > 0.01 && peak(&frames) < 0.9, "{sound:?} is silent or clips");
        assert!(peak(&[frames[0], frames[frames.len() - 1]]) < 0.002, "{sound:?} starts or ends with a click");
        print(&frames)
    };
    let prints: Vec<_> = sounds.par_iter().map(check).collect();
    for (a, b) in (0..sounds.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
        let gap = prints[a].iter().zip(&prints[b]).map(|(a, b)| (a - b).powi(2)).sum::<f32>().sqrt();
        assert!(gap > 0.1, "{:?} and {:?} are alike: {gap}", sounds[a], sounds[b]);
    }
}

fn voice(id: &str, hp: i32, cry: Cry) -> Sound {
    Sound::Voice { id: id.to_owned(), hp, cry }
}

#[test]
fn every_kind_of_action_has_a_clean_sound_of_its_own() {
    let library = Library::built_in().unwrap();
    assert_eq!(library.effects.len(), Sfx::Defeat as usize + 1);
    let abilities = library.abilities.keys().map(|id| Sound::Ability { id: id.clone(), kind: Sfx::Blow });
    assert_sound_and_distinct(&library.effects.keys().map(|&it| it.into()).chain(abilities).collect::<Vec<_>>());
}

#[test]
fn every_monster_has_a_clean_voice_of_its_own_and_so_has_one_from_a_mod() {
    let content = Content::load(Sources::built_in()).unwrap();
    let monsters = content.archetypes.iter().filter(|(_, kind)| kind.side == Side::Monsters);
    let mut voices: Vec<_> =
        monsters.map(|(id, kind)| voice(content.archetypes.name(id), kind.hp.0, Cry::Threat)).collect();
    voices
        .extend([("ghoul", 8), ("ghast", 8), ("", 0), ("海坊主", i32::MAX)].map(|(id, hp)| voice(id, hp, Cry::Threat)));
    voices.extend([Cry::Pain, Cry::Death].map(|cry| voice("ghoul", 8, cry)));
    assert_sound_and_distinct(&voices);
}

#[test]
fn a_bed_never_falls_silent_and_has_no_click_where_it_loops() {
    let beds = Library::built_in().unwrap().beds;
    [beds.night, beds.dread, beds.combat].par_iter().for_each(|recipe| {
        let frames = render(recipe);
        assert!(frames.chunks(RATE as usize).all(|second| power(second) > 0.005) && peak(&frames) < 0.5);
        // The seam bends the wave no more than its neighbours do.
        let around = [&frames[frames.len() - 200..], &frames[..200]].concat();
        let kinks: Vec<_> = around.windows(3).map(|it| it[0] + it[2] - it[1] * 2.0).collect();
        assert!(peak(&kinks[198..200]) <= 1.5 * peak(&kinks[..198]).max(peak(&kinks[200..])));
    });
}

#[test]
fn the_bed_follows_dread_and_combat_and_each_volume_is_its_own() {
    let heard = |effects, ambience, dread, combat| {
        let mut mixer = Mixer::<Ear>::new(()).unwrap();
        mixer.set(Volumes { effects, ambience, mood: Mood { dread, combat } });
        listen(&mut mixer, 2);
        mixer.play(&Sfx::Shot.into(), 0.0);
        power(&listen(&mut mixer, 2))
    };
    let calm = heard(0.0, 1.0, 0.0, 0.0);
    assert!(calm > 0.005 && heard(0.0, 0.5, 0.0, 0.0) < calm / 2.0);
    assert!(heard(0.0, 1.0, 1.0, 0.0) > 1.2 * calm && heard(0.0, 1.0, 0.0, 1.0) > 1.2 * calm);
    assert!(heard(1.0, 0.0, 1.0, 1.0) > 0.005 && heard(0.0, 0.0, 1.0, 1.0) < f32::EPSILON);
}

#[test]
fn a_volley_does_not_clip_and_a_sound_comes_from_its_side() {
    let mut mixer = Mixer::<Ear>::new(()).unwrap();
    mixer.set(Volumes { effects: 1.0, ..Volumes::default() });
    mixer.play(&Sfx::Hit.into(), -1.0);
    let frames = listen(&mut mixer, 1);
    assert!(frames.iter().map(|it| it.left.abs() - 1.3 * it.right.abs()).sum::<f32>() > 0.0);
    for effect in [Sfx::Shot, Sfx::Smash, Sfx::Bell, Sfx::Hit].repeat(3) {
        mixer.play(&effect.into(), 0.0);
    }
    let loudest = peak(&listen(&mut mixer, 1));
    assert!((0.3..0.99).contains(&loudest), "{loudest}");
}
