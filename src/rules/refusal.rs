use crate::content::{Ap, Round, Sanity};

/// Why an order cannot be given, in words for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("It is not their turn")]
    OutOfTurn,
    #[error("The order does nothing")]
    Idle,
    #[error("There is no way there")]
    NoWay,
    #[error("Needs {0} AP")]
    NeedsAp(Ap),
    #[error("Needs {0} sanity")]
    NeedsSanity(Sanity),
    #[error("Out of ammunition")]
    NoAmmo,
    #[error("No uses left")]
    NoCharges,
    #[error("Ready in round {0}")]
    Recharging(Round),
    #[error("They cannot do that")]
    NotTheirs,
    #[error("A captive can only struggle")]
    Captive,
    #[error("They cannot move")]
    Immobile,
    #[error("Not a target for this")]
    WrongTarget,
    #[error("Out of range")]
    OutOfRange,
    #[error("No line of sight")]
    OutOfSight,
    #[error("Nothing can be pulled that way")]
    NoPull,
    #[error("There is a captive already")]
    AlreadyHeld,
    #[error("No more will answer")]
    AtCap,
    #[error("The clip is full")]
    ClipFull,
    #[error("It is locked")]
    Locked,
    #[error("It was opened this turn")]
    JustOpened,
    #[error("Someone is in the way")]
    Occupied,
    #[error("Not while travelling")]
    Travelling,
    #[error("Not in the middle of a fight")]
    Fighting,
    #[error("It would do nothing")]
    NoEffect,
    #[error("No such bargain is on offer")]
    NotOffered,
    #[error("The trail does not fork here")]
    NoFork,
    #[error("Nothing sleeps across the trail here")]
    NothingAsleep,
    #[error("Choose a way first")]
    Undecided,
}
